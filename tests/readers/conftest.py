import pytest

from kbuild.readers.prose import to_prose
from kbuild.readers.records import read_records


@pytest.fixture
def skipped():
    return []


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def read(save, skipped):
    """The id and prose of each record of a file with this name and content."""

    def read(name, content, text_field=None):
        records = read_records(save(name, content), skipped.append, text_field)
        return [(record.id, to_prose(record)) for record in records]

    return read
