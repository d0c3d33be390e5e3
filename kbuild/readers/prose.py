"""A record as prose. This is the costly step of reading, and runs in the workers."""

import html
import re

from kbuild.errors import InputError
from kbuild.model import Record
from kbuild.readers.markup import html_lines, markdown_lines, xml_lines
from kbuild.readers.plain import paragraphs
from kbuild.readers.source import decode
from kbuild.readers.wikitext import wikitext_lines

READER_VERSION = 2  # raise it whenever the same file would give other prose, so that builds read it again

_BLOCK_TAG = re.compile(r"</(?:p|div|li|h[1-6]|td|body)>", re.IGNORECASE)
_INLINE_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span|sub|sup|font|code|doc)(?: [^<>\n]*=[^<>\n]*)?>", re.IGNORECASE)
_BREAK_TAG = re.compile(r"<(?:br|p) ?/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{2,6}|#x[\da-fA-F]{2,5});")
_MARKDOWN_LINK = re.compile(r"\[([^\[\]]{1,200})\]\((?:https?:|[#/.])[^()\s]{0,500}\)")
_STARRED = re.compile(r"\*(?<![\w*]\*)(\*?)(?=\w)([^*]{1,200})(?<=\S)\1\*(?![\w*])")
_UNDERSCORED = re.compile(r"_(?<!\w_)(?=[^\W_])([^_]{1,200})(?<=\S)_(?!\w)")
_FENCED = re.compile(r"^```[^`]*^```", re.MULTILINE)


def to_prose(record: Record) -> str:
    """NFC text with one paragraph, heading or list item a line, and no markup, code, figures or navigation."""
    if record.format in ("pdf", "docx"):
        if isinstance(record.content, str):
            raise InputError(f"a {record.format} record holds bytes, not text.")
        return "\n".join(_binary_lines(record.content, record.format))
    if record.format not in _READERS:
        raise InputError(f"{record.format!r} is not a format. Use one of: pdf, docx, {', '.join(_READERS)}.")
    return "\n".join(_READERS[record.format](decode(record.content)))


def _binary_lines(data: bytes, format: str) -> list[str]:
    if format == "pdf":
        from kbuild.readers.pdf import pdf_lines

        return pdf_lines(data)
    from kbuild.readers.docx import docx_lines

    return docx_lines(data)


def _text_lines(text: str) -> list[str]:
    """Text in records often carries some markup. A search for one character is nearly free, so it goes first."""
    if "<" in text:
        if len(_BLOCK_TAG.findall(text)) * 3 > text.count("\n\n"):
            return html_lines(text)
        text = _BREAK_TAG.sub("\n", _INLINE_TAG.sub("", text))
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if "[" in text and "](" in text:
        text = _MARKDOWN_LINK.sub(r"\1", text)
    if "*" in text:
        text = _STARRED.sub(r"\2", text)
    if "_" in text:
        text = _UNDERSCORED.sub(r"\1", text)
    if "`" in text:
        text = _FENCED.sub("", text)
    return paragraphs(text)


_READERS = {
    "text": _text_lines,
    "html": html_lines,
    "markdown": markdown_lines,
    "xml": xml_lines,
    "wikitext": wikitext_lines,
}
