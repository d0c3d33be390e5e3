"""The prose of a PDF. Paragraphs are told apart by spacing and type size, since the file holds only lines."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from kbuild.errors import InputError
from kbuild.readers.plain import paragraphs

# PDFium joins a line that ends in a hyphen to the next, and puts one of these in the hyphen's place.
_LINE = re.compile("[^\r\n\x02\ufffe]+[\x02\ufffe]?")
_DIGITS = re.compile(r"\d+")
_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:\d+|[ivx]+)(?: ?(?:of|/) ?\d+)?\W*", re.IGNORECASE)
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){5}\s*\w+$")
_MARGIN_LINES = 2


@dataclass(frozen=True, slots=True)
class _Line:
    text: str
    bottom: float
    height: float


def pdf_lines(data: bytes) -> list[str]:
    try:
        with pypdfium2.PdfDocument(data) as document:
            pages = [list(_page_lines(page)) for page in document]
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise InputError("it is protected by a password. Save a copy without one.") from error
        raise InputError("it is damaged or not a PDF. Copy or download it again.") from error
    lines = [line for page in _without_margins(pages) for line in page if not _CONTENTS_ENTRY.search(line.text)]
    if not lines:
        raise InputError("it has no text, so it is probably a scan. Run OCR on it first, with ocrmypdf for instance.")
    return paragraphs("\n".join(_spaced(lines)), hyphenated=True)


def _page_lines(page: Any) -> Iterator[_Line]:
    characters = page.get_textpage()
    for found in _LINE.finditer(characters.get_text_range()):
        text = found[0].replace("\x02", "-").replace("\ufffe", "-").strip()
        if not text:
            continue
        # The middle of the line escapes bullets, drop capitals and footnote marks.
        words = [word.start() for word in re.finditer(r"\w\w", found[0])] or [0]
        index = pdfium.FPDFText_GetCharIndexFromTextIndex(characters, found.start() + words[len(words) // 2])
        _, bottom, _, top = characters.get_charbox(max(index, 0), loose=True)
        yield _Line(text, bottom, top - bottom)
    page.close()


def _without_margins(pages: list[list[_Line]]) -> Iterator[list[_Line]]:
    """Drop page numbers, and the running heads that recur at the same height at the top or foot of pages."""

    def margins(page: list[_Line]) -> dict[_Line, tuple[str, int]]:
        ordered = sorted(page, key=lambda line: line.bottom)
        outer = ordered[:_MARGIN_LINES] + ordered[-_MARGIN_LINES:]
        return {line: (_DIGITS.sub("#", line.text), round(line.bottom)) for line in outer}

    seen = Counter(look for page in pages for look in set(margins(page).values()))
    often = 2 if len(pages) <= 4 else 3
    for page in pages:
        running = {
            line
            for line, look in margins(page).items()
            if _PAGE_NUMBER.fullmatch(line.text) or (seen[look] >= often and not line.text.endswith("."))
        }
        yield [line for line in page if line not in running]


def _spaced(lines: list[_Line]) -> Iterator[str]:
    """The lines, with an empty one wherever the gap is wider than usual or the type size changes."""
    gaps = Counter(round(line.bottom - after.bottom) for line, after in pairwise(lines))
    usual = max((gap for gap in gaps if gap > 0), key=lambda gap: (gaps[gap], -gap), default=0)
    yield lines[0].text
    for line, after in pairwise(lines):
        is_apart = line.bottom - after.bottom > min(1.25 * usual, 2.6 * after.height)
        is_resized = abs(line.height - after.height) > 0.12 * max(line.height, after.height)
        runs_on = after.text[0].islower() and not line.text.endswith(".") and len(line.text) > 30
        if (is_apart or is_resized) and not runs_on:
            yield ""
        yield after.text
