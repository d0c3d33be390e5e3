"""The prose of a PDF. Paragraphs are told apart by spacing and type size, since the file holds only lines."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_high
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from kbuild.errors import InputError
from kbuild.readers.plain import breaks_a_sentence, paragraphs

# PDFium joins a line that ends in a hyphen to the next, and puts one of these in the hyphen's place.
_LINE = re.compile("[^\r\n\x02\ufffe]+[\x02\ufffe]?")
_WORD = re.compile(r"\w\w+")
_OUTER_NUMBER = re.compile(r"^\d{1,4}\b|\b\d{1,4}$")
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
    lines = [line for line in _footnotes_last(list(_without_margins(pages))) if not _CONTENTS_ENTRY.search(line.text)]
    if not lines:
        raise InputError("it has no text, so it is probably a scan. Run OCR on it first, with ocrmypdf for instance.")
    return paragraphs("\n".join(_spaced(lines)), hyphenated=True)


def _page_lines(page: Any) -> Iterator[_Line]:
    characters = page.get_textpage()
    for found in _LINE.finditer(characters.get_text_range()):
        text = found[0].replace("\x02", "-").replace("\ufffe", "-").strip()
        if not text:
            continue
        # The middle of several words' sizes escapes bullets, drop capitals, footnote marks and a word of code.
        words = [word.start() for word in _WORD.finditer(found[0])] or [0]
        boxes = []
        for word in words[:: len(words) // 5 + 1]:
            index = pdfium.FPDFText_GetCharIndexFromTextIndex(characters, found.start() + word)
            _, bottom, _, top = characters.get_charbox(max(index, 0), loose=True)
            boxes.append((top - bottom, bottom))
        height, bottom = sorted(boxes)[len(boxes) // 2]
        yield _Line(text, bottom, height)
    page.close()


def _without_margins(pages: list[list[_Line]]) -> Iterator[list[_Line]]:
    """Drop running heads and feet: lines that recur at one height, with the same words or the page's number."""

    def looks(number: int, page: list[_Line]) -> Iterator[tuple[_Line, tuple[int, str | int]]]:
        ordered = sorted(page, key=lambda line: line.bottom)
        for line in ordered[:_MARGIN_LINES] + ordered[-_MARGIN_LINES:]:
            if not line.text.endswith("."):
                yield line, (round(line.bottom), _DIGITS.sub("#", line.text))
                if len(pages) > 4 and (printed := _OUTER_NUMBER.search(line.text)):
                    yield line, (round(line.bottom), int(printed[0]) - number)

    margins = [set(looks(number, page)) for number, page in enumerate(pages)]
    seen = Counter(look for margin in margins for _, look in margin)
    often = 2 if len(pages) <= 4 else 3
    for page, margin in zip(pages, margins, strict=True):
        running = {line for line, look in margin if seen[look] >= often or _PAGE_NUMBER.fullmatch(line.text)}
        yield [line for line in page if line not in running]


def _footnotes_last(pages: list[list[_Line]]) -> list[_Line]:
    """Small type at the foot of a page would otherwise split the sentence that runs on to the next."""
    heights = [line.height for page in pages for line in page]
    small = 0.92 * median_high(heights or [0])
    body, notes = [], []
    for page in pages:
        end = len(page)
        while end and page[end - 1].height < small:
            end -= 1
        body += page[: end or None]
        notes += page[end or len(page) :]
    return body + notes


def _spaced(lines: list[_Line]) -> Iterator[str]:
    """The lines, with an empty one wherever the gap is wider than usual or the type size changes."""
    gaps = Counter(round(line.bottom - after.bottom) for line, after in pairwise(lines))
    usual = max((gap for gap in gaps if gap > 0), key=lambda gap: (gaps[gap], -gap), default=0)
    yield lines[0].text
    for line, after in pairwise(lines):
        is_apart = line.bottom - after.bottom > min(1.25 * usual, 2.6 * after.height)
        is_resized = abs(line.height - after.height) > 0.12 * max(line.height, after.height)
        if (is_apart or is_resized) and not breaks_a_sentence(line.text, after.text):
            yield ""
        yield after.text
