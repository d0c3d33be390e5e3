"""Finding a field or column by the names that people give it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from kbuild.errors import InputError
from kbuild.readers.characters import plain_line

_NOT_PART_OF_NAME = re.compile(r"^(?:skos|dc|dcterms|rdfs):|\(.*\)|\[.*\]|@en\b.*|[\W_]+")


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    """A name without its case, spaces, punctuation, prefix or remark: "Parent ID (optional)" is parentid."""
    return _NOT_PART_OF_NAME.sub("", plain_line(name[:200]).casefold())


def find_field(fields: Iterable[str], names: Sequence[str]) -> str | None:
    """The field that has the earliest of `names`."""
    alike: dict[str, list[str]] = {}
    for field in fields:
        alike.setdefault(plain_name(field), []).append(field)
    alike.pop("", None)
    for name in names:
        if matches := alike.get(plain_name(name)):
            return next((field for field in matches if field.strip().casefold() == name.casefold()), matches[0])
    return None


def value_at(row: Mapping[str, Any], field: str | None) -> Any:
    """A field's value, whatever the case of its name. Dots lead into nested objects."""
    if field is None:
        return None
    if field in row:
        return row[field]
    if (found := find_field(row, [field])) is not None:
        return row[found]
    outer, _, inner = field.partition(".")
    nested = value_at(row, outer) if inner else None
    return value_at(nested, inner) if isinstance(nested, dict) else None


def leaves(row: Mapping[str, Any], depth: int = 3) -> dict[str, Any]:
    """The values of an object and of those nested in it, by dotted name."""
    found: dict[str, Any] = {}
    for name, value in row.items():
        if isinstance(value, dict) and depth:
            found.update({f"{name}.{inner}": leaf for inner, leaf in leaves(value, depth - 1).items()})
        else:
            found[name] = value
    return found


def scalar_text(value: Any) -> str:
    """A cell or identifier as it is displayed: a spreadsheet's 7.0 is 7. Anything but a scalar is empty."""
    if value is None or isinstance(value, dict | list):
        return ""
    if isinstance(value, float) and not value % 1 > 0:
        return f"{value:.0f}" if value % 1 == 0 else ""
    return str(value).strip()


def unclear(problem: str, fields: Iterable[str], remedy: str) -> InputError:
    names = [repr(field[:40]) for field in fields if field]
    listed = ", ".join(names[:20]) + (", ..." if len(names) > 20 else "")
    return InputError(f"{problem}. Its fields are: {listed or 'none'}. {remedy}.")
