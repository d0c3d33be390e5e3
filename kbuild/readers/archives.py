"""The ZIP container of DOCX and XLSX files."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from kbuild.errors import InputError
from kbuild.readers import limits

DAMAGED = "it is damaged, password-protected or in an older format. Open it and save it again."


@contextmanager
def open_archive(data: bytes) -> Iterator[zipfile.ZipFile]:
    """Open it, unless its XML would unpack to more than the limit."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist() if part.filename.endswith(".xml")) > limits.MAX_RECORD:
                raise limits.too_large("its unpacked content")
            yield archive
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError) as error:
        raise InputError(DAMAGED) from error
