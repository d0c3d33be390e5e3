"""The prose of a Word document."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from kbuild.errors import InputError
from kbuild.readers.archives import DAMAGED, open_archive
from kbuild.readers.markup import is_prose_cell
from kbuild.readers.plain import paragraphs

_NOT_PROSE_STYLE = re.compile(r"toc|tableoffigures|code|source|verbatim|htmlpre|macro|bibliography", re.IGNORECASE)
_BODY = re.compile(r"word/document\d*\.xml")
_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def docx_lines(data: bytes) -> list[str]:
    with open_archive(data) as archive:
        names = archive.namelist()
        bodies = [name for name in names if _BODY.fullmatch(name)]
        if not bodies:
            raise InputError("it is a ZIP archive but not a Word document. Unpack it, or save it as DOCX.")
        try:
            parts = [bodies[0], *(name for name in _NOTES if name in names)]
            return [line for part in parts for line in _lines(archive.open(part))]
        except etree.XMLSyntaxError as error:
            raise InputError(DAMAGED) from error


def _lines(part: Any) -> Iterator[str]:
    for _, paragraph in etree.iterparse(part, tag="{*}p", resolve_entities=False, huge_tree=True):
        above = {_name(element) for element in paragraph.iterancestors()}
        style = paragraph.find("{*}pPr/{*}pStyle")
        is_prose = style is None or not any(map(_NOT_PROSE_STYLE.match, style.values()))
        # A text box is stored twice, once as a fallback for older versions of Word.
        if is_prose and "Fallback" not in above:
            lines = paragraphs("".join(map(_text, paragraph.iter("{*}r"))))
            yield from filter(is_prose_cell, lines) if "tc" in above else lines
        paragraph.clear()


def _text(run: Any) -> str:
    if _name(run.getparent()) == "moveFrom" or run.find("{*}rPr/{*}vanish") is not None or "math" in run.tag:
        return ""
    return "".join((child.text or "") if _name(child) == "t" else _CHARACTERS.get(_name(child), "") for child in run)


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]
