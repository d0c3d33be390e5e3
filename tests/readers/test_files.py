from pathlib import Path

import pytest

from kbuild.errors import InputError
from kbuild.readers.files import find_files
from kbuild.readers.formats import GLOSSARY_FORMATS


def names(paths, root):
    return [path.relative_to(root).as_posix() for path in paths]


def test_folders_are_searched_in_order_and_each_file_comes_once(save, tmp_path, skipped):
    for name in ("b/deep/z.TXT", "a.jsonl.gz", "b/README", "c.pdf", "dump.xml-p1p9.bz2"):
        save(name, "text")
    found = find_files([tmp_path / "c.pdf", tmp_path, tmp_path / "b"], skipped.append)
    assert names(found, tmp_path) == ["a.jsonl.gz", "b/README", "b/deep/z.TXT", "c.pdf", "dump.xml-p1p9.bz2"]
    assert skipped == []


def test_hidden_files_and_knowledge_bases_are_not_input(save, tmp_path, skipped):
    for name in (".git/a.txt", ".a.txt", "~$open.docx", "kb/kbuild.json", "kb/store/a.parquet", "kept.txt"):
        save(name, "text")
    assert names(find_files([tmp_path], skipped.append), tmp_path) == ["kept.txt"]
    assert skipped == []
    assert find_files([tmp_path / "kb"], skipped.append) == []
    assert "knowledge base" in skipped[0].reason


def test_other_formats_are_reported_unless_named(save, tmp_path, skipped):
    log, glossary = save("notes.log", "text"), save("terms.yml", "a: b")
    assert find_files([tmp_path], skipped.append) == []
    assert [(item.where, item.is_fault) for item in skipped] == [(str(log), False), (str(glossary), False)]
    assert find_files([log, Path("-")], skipped.append) == [Path("-"), log]
    assert find_files([tmp_path], skipped.append, GLOSSARY_FORMATS) == [glossary]


def test_a_missing_path_is_named(tmp_path):
    with pytest.raises(InputError, match="nowhere does not exist"):
        find_files([tmp_path / "nowhere"], print)


def test_links_neither_loop_nor_repeat(save, tmp_path, skipped):
    save("real/a.txt", "text")
    (tmp_path / "real/up").symlink_to(tmp_path)
    (tmp_path / "alias").symlink_to(tmp_path / "real")
    (tmp_path / "broken.txt").symlink_to(tmp_path / "gone")
    assert names(find_files([tmp_path], skipped.append), tmp_path) == ["real/a.txt"]
    assert [item.reason for item in skipped] == ["it is a link that leads nowhere"]
