"""Plain text as paragraphs: hard wraps joined, headings and list items kept apart."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from kbuild.readers.characters import plain_line

_WIDEST_WRAP = 160
_ITEM = re.compile(r"(?:[-*+•◦▪▫■□●○‣·–—>]|#{1,6}|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})\)|\d{1,2}\.) +|[•◦▪●‣]")
_RULE = re.compile(r"[\W_]*")
_OPEN_ENDED = re.compile(r"(?:,|\b(?:a|an|the|of|and|or|as|in|on|to|by|for|with|from|is|are|other|such|including))$")
_SENTENCE_END = (".", "!", "?", ":", '."', '?"', '!"', ".'", ".)")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_CELL_BREAK = re.compile(r"\S(?: {3,}|\t)|\|")
_HYPHENATED_FIRST = frozenset(
    {"self", "well", "non", "half", "ill", "cross", "so", "x", "long", "short", "high", "low"}
)
_HYPHENATED_LAST = frozenset({"based", "known", "related", "free", "like", "shaped", "soluble", "specific", "rich"})
_FIGURE_ENDINGS = frozenset("0123456789%|")


def paragraphs(text: str, hyphenated: bool = False) -> list[str]:
    """Each paragraph, heading and list item. `hyphenated` is for typeset text, whose words may break anywhere."""
    if "\xad" in text:
        text = re.sub(r"\xad\r?\n *", "", text)
    lines = [
        plain_line(line) if line and not (line[-1] in _FIGURE_ENDINGS and is_figures(line)) else ""
        for line in text.splitlines()
    ]
    runs_on = [(line, after) for line, after in pairwise(lines) if line and after]
    if not runs_on:
        return [line for line in map(_without_marker, filter(None, lines)) if line]
    return [line for line in _Unwrapper(text, runs_on, hyphenated).join(lines) if line]


def is_figures(line: str) -> bool:
    """Whether the line is a row of a table: mostly numbers, or in columns."""
    if len(line) > _WIDEST_WRAP:
        return False
    words = line.split()
    numbers = sum(word.strip("$£€%()+-.,|")[-1:].isdigit() and not word.endswith(",") for word in words)
    return numbers > 0.6 * len(words) or len(_CELL_BREAK.findall(line)) >= 2


def _without_marker(line: str) -> str:
    if line[0].isalpha() and line[1:2] != ")":
        return line
    if item := _ITEM.match(line):
        line = line[item.end() :]
    return "" if _RULE.fullmatch(line) else line


class _Unwrapper:
    def __init__(self, text: str, runs_on: list[tuple[str, str]], hyphenated: bool) -> None:
        self._text, self._hyphenated = text, hyphenated
        sample = runs_on[:: len(runs_on) // 200 + 1]
        broken = sorted(len(line) for line, after in sample if breaks_a_sentence(line, after))
        # Lines that are paragraphs seldom stop in mid-sentence, and then at no particular width.
        is_wrapped = len(broken) * 5 >= len(sample) and broken[len(broken) // 2] <= _WIDEST_WRAP
        self._full = 0.85 * broken[len(broken) // 2] if is_wrapped else None

    def join(self, lines: list[str]) -> Iterator[str]:
        parts: list[str] = []
        last = ""
        for line in lines:
            if last and line and self._continues(last, line):
                if last[-1] == "-" and last[-2:-1].isalnum():
                    parts[-1] = self._mend(parts[-1], line)
                else:
                    parts.append(" ")
                parts.append(line)
            else:
                if parts:
                    yield _without_marker("".join(parts))
                parts = [line] if line else []
            last = line
        if parts:
            yield _without_marker("".join(parts))

    def _continues(self, line: str, after: str) -> bool:
        if line[0] == "#" or (self._full is None and not after[0].islower()):
            return False
        if not (after[0].isalpha() and after[1:2] != ")") and (_ITEM.match(after) or _RULE.fullmatch(after)):
            # A sentence may count its own parts, and be wrapped just before "(2)".
            return after[0] == "(" and len(line) >= (self._full or _WIDEST_WRAP) and line[-1] not in ".;"
        if self._full is None:
            return _OPEN_ENDED.search(line[-12:]) is not None
        if len(line) >= self._full:
            return len(line) <= _WIDEST_WRAP or breaks_a_sentence(line, after)
        next_word_fits = len(line) + len(after.partition(" ")[0]) < self._full
        return not next_word_fits or breaks_a_sentence(line, after)

    def _mend(self, line: str, after: str) -> str:
        """The line that ends in a hyphen, ready to be joined. The document's own spelling decides where it can."""
        first, second = _WORD.findall(line[-40:])[-1:], _WORD.match(after)
        if second and second[0] in ("and", "or", "to"):
            return line + " "
        if not (self._hyphenated or self._breaks_words):
            return line
        if not first or not second or not line[-2].isalpha() or second[0][0].isupper() != line[-2].isupper():
            return line
        left, right = first[0].lower(), second[0].lower()
        if left + right in self._words:
            return line[:-1]
        is_compound = (
            f"{left}-{right}" in self._words
            or "-" in left + right
            or left in _HYPHENATED_FIRST
            or right in _HYPHENATED_LAST
            or (min(len(left), len(right)) > 2 and left in self._words and right in self._words)
        )
        return line if is_compound else line[:-1]

    @cached_property
    def _words(self) -> set[str]:
        unbroken = re.sub(r"-[ \t]*\r?\n\s*", "0", self._text)
        return {word.strip(".,;:!?()\"'“”‘’").lower() for word in set(unbroken.split())}

    @cached_property
    def _breaks_words(self) -> bool:
        """Editors wrap only at hyphens that were there; text copied from print breaks words far more often."""
        breaks = self._text.count("-\n") + self._text.count("-\r")
        return breaks * 5 > self._text.count("-")


def breaks_a_sentence(line: str, after: str) -> bool:
    if line.endswith(_SENTENCE_END):
        return False
    if after[0].islower() and after[1:2] != ")" and (len(line) >= 30 or line[-1] == "-"):
        return True
    return _OPEN_ENDED.search(line[-12:]) is not None
