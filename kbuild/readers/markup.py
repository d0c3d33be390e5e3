"""The prose of HTML, Markdown and XML. One walker serves them all, and keeps no tree."""

import html
import re
from collections.abc import Mapping
from functools import cache
from html.entities import html5
from typing import Any

from kbuild.errors import InputError
from kbuild.readers import limits
from kbuild.readers.characters import plain_line
from kbuild.readers.plain import paragraphs


def _names(text: str) -> frozenset[str]:
    return frozenset(text.lower().split())


_PARAGRAPHS = _names("p para simpara s head title h1 h2 h3 h4 h5 h6 li item dt dd l caption figcaption summary")
_CELLS = _names("td th cell entry")
_BLOCKS = _PARAGRAPHS | _CELLS | _names(
    "div section article main body blockquote ul ol dl list table tr row hr figure header footer aside address details"
    " center fieldset pre nav"
)  # fmt: skip
_INLINE = _names(
    "a abbr acronym b bdi big cite code dfn del em emph emphasis font hi i ins italic bold kbd link mark q small span"
    " strong sub sup time tt var wbr w c mw corr trunc"
)
_NOT_PROSE = _names("script style pre math svg nav programlisting screen del")
_NOT_PROSE_IN_HTML = _NOT_PROSE | _names(
    "head noscript template iframe object canvas video audio button select textarea label menu dialog footer rt rp"
)
_NOT_PROSE_IN_XML = _NOT_PROSE | _names(
    "teiHeader fw formula ref-list listBibl journal-meta contrib-group fn footnote indexterm tex-math metadata"
)
_CODE = _names("code kbd samp tt")
_FURNITURE_ROLES = _names("navigation banner contentinfo search menu menubar doc-noteref doc-toc")
_FURNITURE_CLASSES = _names(
    "nav navbar navigation navbox menu sidebar breadcrumb breadcrumbs toc footer site-header pagination cookie-banner"
    " headerlink sr-only visually-hidden mw-editsection reference reflist infobox footnote-ref katex"
)
_HIDDEN_STYLE = re.compile(r"display:\s*none")
_PLAIN_WORDS = re.compile(r"[^\W_]+(?:[ -][^\W_]+){0,2}[+#]*")
_FOOTNOTE_MARK = re.compile(r"\s*\[(?:\d{1,3}|[a-z]|citation needed)\]")
_PAGE_TURNER = re.compile(r"\s*(?:Next|Previous|Prev|Up): ")
_ADDRESS = re.compile(r"\bhttps?://[^\s<>]*[^\s<>.,;:)]")
_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+)[ \t]*\r?\n\s*[\w\"]+ *[:=].*?\n\1", re.DOTALL)
_MARKDOWN_EXTRAS = re.compile(r"\[\^[^\]\s]{1,30}\]:?|\{[#.:%{<][^{}\n]{1,200}\}\}?|\$\$[^$]{1,2000}\$\$")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]*\|)?([^\[\]\n]*)\]\]")
_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(\w+;)")
_XML_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_LEFT_EMPTY = re.compile(r" ?\((?:[ ,;:]|or\b|and\b)*\)| ?\[ ?\]|(?<=\()[ ,;:]+|[ ,;:]{1,20}(?=\))| (?=[,.;:](?: |$))")
_REPEATED_PAUSE = re.compile(r"[,;:](?: ?[,;:]){0,9}(?=\.(?: |$))|(?<=[,;])(?: ?[,;])+")
_LETTERS = re.compile(r"[^\W\d_]{2}")


def tidy(line: str) -> str:
    """A line without the brackets and commas that held something dropped. Empty if no word is left."""
    line = plain_line(line)
    if "  " in line or any(sign in line for sign in ("(", "[", " ,", " .", " ;", ",,")):
        line = _REPEATED_PAUSE.sub("", _LEFT_EMPTY.sub("", line)).lstrip(",;: ")
    return line if _LETTERS.search(line) else ""


class _Walker:
    """A target for lxml's parsers. A `fragment` is all wanted, so its links, code and short cells stay."""

    def __init__(self, is_html: bool, fragment: bool = False) -> None:
        self._is_html, self._fragment = is_html, fragment
        self._not_prose = _NOT_PROSE_IN_HTML if is_html else _NOT_PROSE_IN_XML
        self._lines: list[tuple[str, bool]] = []  # with whether it is in the page's main part
        self._open: list[str] = []
        self._has_text: list[bool] = [False]
        self._parts: list[str] = []
        self._ignored = self._linked = self._links = self._paragraphs = self._cells = self._main = 0
        self._break_below: int | None = None  # text deeper than this starts a new line

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name = tag.rpartition("}")[2].lower()
        if len(self._open) + self._ignored >= limits.MAX_NESTING:
            raise limits.too_deep()
        if name == "s" and self._is_html:
            name = "del"  # struck out in HTML, though a sentence in TEI
        if self._ignored or name in self._not_prose or self._is_furniture(name, attributes):
            if not self._ignored and name in _BLOCKS:
                self._flush()
            self._ignored += 1
            return
        if name in ("br", "lb"):
            self._parts.append("\n")
        else:
            self._boundary(name)
        self._open.append(name)
        self._has_text.append(False)
        self._count(name, 1)

    def end(self, tag: str) -> None:
        if self._ignored:
            self._ignored -= 1
        elif self._open:
            if self._open[-1] in _BLOCKS:
                self._flush()
            name = self._open.pop()
            self._has_text.pop()
            self._count(name, -1)
            self._boundary(name)

    def data(self, text: str) -> None:
        if self._ignored:
            return
        if not text.isspace():
            if self._break_below is not None and len(self._open) > self._break_below:
                self._flush()
            self._break_below, self._has_text[-1] = None, True
            if self._open and self._open[-1] in _CODE and not self._fragment and not _PLAIN_WORDS.fullmatch(text):
                return
            self._linked += len(text) * bool(self._links)
        self._parts.append(text.replace("\n", " "))

    def close(self) -> list[str]:
        self._flush()
        return [line for line, in_main in self._lines if in_main] or [line for line, _ in self._lines]

    def _boundary(self, name: str) -> None:
        """An XML element that is not known is a block, unless there is text beside it."""
        if name in _BLOCKS:
            self._flush()
        elif not (self._is_html or name in _INLINE or self._paragraphs or self._has_text[-1]):
            self._break_below = len(self._open)

    def _count(self, name: str, step: int) -> None:
        self._links += step * (name == "a")
        self._paragraphs += step * (name in _PARAGRAPHS and name != "item")
        self._cells += step * (name in _CELLS and (name != "entry" or "row" in self._open))
        self._main += step * (name == "main" and self._is_html)

    def _is_furniture(self, name: str, attributes: Mapping[str, str]) -> bool:
        if not self._is_html:
            return name == "xref" and attributes.get("ref-type") in ("bibr", "fn")
        if name in ("header", "aside") and not self._main and "article" not in self._open:
            return True
        if not attributes or name in ("html", "body", "main", "article"):
            return False
        labels = attributes.get("class", "").lower().split()
        # Headings take their id from their words, so a section on menus is not a menu.
        if name in ("div", "ul", "table") and "section" not in labels:
            labels.append(attributes.get("id", "").lower())
        return (
            "hidden" in attributes
            or attributes.get("aria-hidden") == "true"
            or attributes.get("role") in _FURNITURE_ROLES
            or not _FURNITURE_CLASSES.isdisjoint(labels)
            or _HIDDEN_STYLE.search(attributes.get("style", "")) is not None
        )

    def _flush(self) -> None:
        if not self._parts:
            return
        text, linked = "".join(self._parts), self._linked
        self._parts, self._linked = [], 0
        if self._fragment:
            self._lines.append((plain_line(text), False))
            return
        is_heading = bool(self._open) and self._open[-1][0] == "h"
        if linked and not is_heading and linked >= 0.9 * len(re.sub(r"\s*[|·•»›/]\s*|\s(?=\s)", "", text.strip())):
            return
        if linked and _PAGE_TURNER.match(text):
            return
        if "[" in text or "://" in text:
            text = _ADDRESS.sub("", _FOOTNOTE_MARK.sub("", text))
        lines = paragraphs(re.sub(r" *\n *", "\n", text)) if "\n" in text else [text]
        for line in filter(None, map(tidy, lines)):
            if not self._cells or is_prose_cell(line):
                self._lines.append((line, bool(self._main)))


def is_prose_cell(text: str) -> bool:
    """Whether a table's cell holds a phrase worth reading, rather than a label or a figure."""
    return sum(word[0].isalpha() for word in text.split(maxsplit=20)) >= 5


def _parse(parser: Any, text: str) -> list[str]:
    text = _XML_DECLARATION.sub("", text)
    for start in range(0, len(text), limits.MEGABYTE):
        parser.feed(text[start : start + limits.MEGABYTE].replace("\0", "").encode(errors="ignore"))
    lines: list[str] = parser.close()
    return lines


def html_lines(text: str, fragment: bool = False) -> list[str]:
    from lxml import etree

    walker: Any = _Walker(is_html=True, fragment=fragment)
    parser = etree.HTMLParser(target=walker, encoding="utf-8", no_network=True, huge_tree=True)
    return [line for line in _parse(parser, text + "<p>") if line]


def xml_lines(text: str) -> list[str]:
    from lxml import etree

    walker: Any = _Walker(is_html=False)
    parser = etree.XMLParser(target=walker, encoding="utf-8", no_network=True, huge_tree=True)
    # Names such as &eacute; are declared in a DTD, which is never fetched.
    text = _ENTITY.sub(lambda entity: html.escape(html5[entity[1]]) if entity[1] in html5 else entity[0], text)
    try:
        return _parse(parser, text)
    except etree.XMLSyntaxError as error:
        raise InputError(f"it is not well-formed XML ({error.msg}). Mend it there.") from error


def markdown_lines(text: str, fragment: bool = False) -> list[str]:
    text = _WIKI_LINK.sub(r"\1", _MARKDOWN_EXTRAS.sub("", _FRONT_MATTER.sub("", text.replace("\0", ""))))
    return html_lines(_markdown().render(text), fragment)


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable(["table", "strikethrough"])
