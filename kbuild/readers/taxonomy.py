"""A taxonomy that the user already has, from a table or from SKOS."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

from kbuild.errors import InputError
from kbuild.model import Concept, Skipped
from kbuild.readers import limits
from kbuild.readers.characters import plain_line
from kbuild.readers.fields import find_field, plain_name, unclear
from kbuild.readers.formats import Skip, format_by_name
from kbuild.readers.glossary import DEFINITION_FIELDS, TERM_FIELDS, plain_term, without_markup
from kbuild.readers.sheets import Table, read_tables
from kbuild.readers.source import naming, open_source

_LABELS = (
    *("child", "child name", "child term", "child label", "hyponym", "narrower", "narrower term", "subclass"),
    *TERM_FIELDS,
    *("category name", "category", "class"),
)
_PARENTS = (
    *("parent", "parents", "parent name", "parent term", "parent label", "parent category", "parent concept"),
    *("hypernym", "broader", "broader term", "broader terms", "broader concept", "bt", "superclass", "is a"),
)
_IDS = ("id", "identifier", "uri", "iri", "code", "term id", "concept id", "category id", "child id", "notation", "key")
_PARENT_IDS = ("parent id", "parent ids", "parent identifier", "parent uri", "parent code", "broader id", "parent key")
_ALIASES = ("aliases", "alias", "synonyms", "synonym", "alt label", "alt labels", "alternative labels", "use for", "uf")
_LEVEL = re.compile(r"(?:level|lvl|l|tier|category|cat|categorylevel)(\d+)(?:name|label)?")
_RANKS = (
    ("category", "subcategory", "subsubcategory"),
    ("domain", "kingdom", "phylum", "class", "order", "family", "genus", "species"),
)
_SEVERAL = re.compile(r"[|;\n]")
_NO_PARENT = frozenset({"", "0", "-1", "-", "none", "null", "na", "root"})
_RDF_OPENING = re.compile(r"^\s*(?:@prefix|@base|prefix |<\?xml|<rdf:|<\w+:\S*> +<)", re.IGNORECASE | re.MULTILINE)


@dataclass(slots=True)
class _Draft:
    label: str
    identifier: str | None = None
    definition: str | None = None
    aliases: dict[str, None] = field(default_factory=dict)
    broader: dict[str, None] = field(default_factory=dict)


class _Drafts:
    """Concepts gathered from rows. Several rows may tell of one concept, and two with ids may share a label."""

    def __init__(self) -> None:
        self._by_label: dict[str, list[_Draft]] = {}
        self._by_id: dict[str, _Draft] = {}

    def get(self, label: str, identifier: str | None = None) -> _Draft:
        if identifier in self._by_id:
            return self._by_id[identifier]
        namesakes = self._by_label.setdefault(label, [])
        if not namesakes or (identifier and namesakes[0].identifier):
            namesakes.append(_Draft(label))
        draft = namesakes[-1 if identifier else 0]
        if identifier:
            draft.identifier, self._by_id[identifier] = identifier, draft
        return draft

    def label_of(self, identifier: str) -> str | None:
        return self._by_id[identifier].label if identifier in self._by_id else None

    def has(self, label: str) -> bool:
        return label in self._by_label

    def concepts(self) -> list[Concept]:
        return [
            Concept(draft.label, draft.identifier, tuple(draft.aliases), tuple(draft.broader), draft.definition)
            for namesakes in self._by_label.values()
            for draft in namesakes
        ]


def read_taxonomy(path: Path, skip: Skip) -> list[Concept]:
    """Every concept, parents included: each label in a `broader` is the label of one of them."""
    with naming(path), open_source(path) as source:
        format = format_by_name(path.name)
        if format in ("rdf", "xml") or (format in (None, "text") and _RDF_OPENING.search(source.opening())):
            from kbuild.readers.skos import read_skos

            concepts = read_skos(source, skip)
        elif format in (None, "text", "csv", "tsv", "workbook"):
            concepts = _from_tables(read_tables(source, format or "csv", _is_header, skip), skip)
        else:
            raise InputError("it is not a format for taxonomies. Save it as CSV, TSV, XLSX, Turtle or RDF/XML.")
        if not concepts:
            raise InputError("it holds no concepts.")
        return concepts


def _is_header(cells: Sequence[str]) -> bool:
    return bool(_levels(cells)) or bool(find_field(cells, _LABELS) and find_field(cells, _PARENTS + _PARENT_IDS))


def _levels(columns: Sequence[str]) -> list[str]:
    """The columns of a table that has one for each level, broadest first."""
    if find_field(columns, _PARENTS + _PARENT_IDS):
        return []
    numbered = sorted((int(level[1]), name) for name in columns if (level := _LEVEL.fullmatch(plain_name(name))))
    ranked = ([found for rank in ranks if (found := find_field(columns, [rank]))] for ranks in _RANKS)
    levels = max([name for _, name in numbered], *ranked, key=len)
    if levels and (leaf := find_field(columns, ["term", "concept"])):
        levels.append(leaf)
    return levels if len(levels) > 1 else []


def _from_tables(tables: Iterable[Table], skip: Skip) -> list[Concept]:
    drafts = _Drafts()
    links = [link for table in tables for link in _read_table(table, drafts, skip)]
    for where, draft, parent, by_id in links:
        label = drafts.label_of(parent) if by_id or not drafts.has(parent) else parent
        if label is None and parent.casefold() in _NO_PARENT:
            continue
        if label is None and by_id:
            skip(Skipped(where, f"no row has the parent's id {parent!r}, so {draft.label!r} is kept without it"))
        elif (label or parent) != draft.label:
            draft.broader[drafts.get(label or parent).label] = None
    return _with_one_spelling(drafts.concepts())


def _with_one_spelling(concepts: list[Concept]) -> list[Concept]:
    """A parent typed as "Spice" or "spice." is the spice of another row. Turkey and turkey have their own parents."""
    alike: dict[str, list[Concept]] = {}
    for concept in concepts:
        alike.setdefault(concept.label.casefold().rstrip("."), []).append(concept)
    respelled: dict[str, str] = {}
    merged = []
    for group in alike.values():
        best, *others = sorted(group, key=lambda c: (not c.identifier, c.label.isupper(), c.label.endswith(".")))
        for other in others:
            parents = [{label.casefold().rstrip(".") for label in concept.broader} for concept in (best, other)]
            if other.identifier or (all(parents) and parents[0] != parents[1]):
                merged.append(other)
                continue
            respelled[other.label] = best.label
            aliases, definition = (
                tuple(dict.fromkeys(best.aliases + other.aliases)),
                best.definition or other.definition,
            )
            best = Concept(best.label, best.identifier, aliases, best.broader or other.broader, definition)
        merged.append(best)
    if not respelled:
        return concepts
    return [
        replace(c, broader=tuple(dict.fromkeys(p for b in c.broader if (p := respelled.get(b, b)) != c.label)))
        for c in merged
    ]


def _read_table(table: Table, drafts: _Drafts, skip: Skip) -> Iterator[tuple[str, _Draft, str, bool]]:
    """Add the table's concepts, and give each link to a parent, which may be in a row still to come."""
    if not _is_header(table.columns):
        remedy = "Name the columns child and parent; or id, label and parent id; or level 1, level 2 and so on"
        raise unclear("it is not clear how its columns make a hierarchy", table.columns, remedy)
    levels = _levels(table.columns)
    label, parent, identifier, parent_id, aliases, definition = (
        find_field(table.columns, names) or ""
        for names in (_LABELS, _PARENTS, _IDS, _PARENT_IDS, _ALIASES, DEFINITION_FIELDS)
    )
    above: list[str] = []
    for where, row in table.rows:
        if levels:
            above = _lineage([_label(row[level]) for level in levels], above)
        lineage = list(filter(None, above if levels else [_label(row[label])]))
        parents = _parts(row.get(parent, ""))
        if not lineage or (levels and not any(row[level] for level in levels)):
            skip(Skipped(where, "it has no term"))
            continue
        if max(map(len, lineage + parents)) > limits.MAX_TERM:
            skip(Skipped(where, f"a term is longer than {limits.MAX_TERM} characters"))
            continue
        for broader, narrower in pairwise(lineage[:-1]):
            yield where, drafts.get(narrower), broader, False
        draft = drafts.get(lineage[-1], _identifier(row.get(identifier, "")) or None)
        others = [lineage[-1], *_parts(row.get(aliases, ""))]
        draft.aliases.update(dict.fromkeys(alias for alias in others if alias != draft.label))
        draft.definition = draft.definition or without_markup(row.get(definition, "")[: limits.MAX_DEFINITION]) or None
        parent_ids = [_identifier(part) for part in _parts(row.get(parent_id, ""))]
        by_id = bool(identifier and parent_ids) or not (parent or levels)
        for name in parent_ids if by_id else parents + lineage[-2:-1]:
            yield where, draft, name, by_id


def _lineage(cells: list[str], above: list[str]) -> list[str]:
    """In an outline, empty cells to the left repeat the row above."""
    first = next((index for index, cell in enumerate(cells) if cell), len(cells))
    return [*above, *[""] * first][:first] + cells[first:]


def _parts(cell: str) -> list[str]:
    return [part for part in map(_label, _SEVERAL.split(html.unescape(cell) if ";" in cell else cell)) if part]


def _label(cell: str) -> str:
    return plain_term(cell) if len(cell) <= limits.MAX_TERM else cell


def _identifier(cell: str) -> str:
    """Programs write a column of whole numbers with gaps in it as 1.0, 2.0."""
    return re.sub(r"^(\d+)\.0$", r"\1", plain_line(cell))
