"""The one KnowledgeBase node, which says whose graph this is and whether its load finished."""

from dataclasses import dataclass
from typing import Any

from kbuild.errors import StoreError
from kbuild.graph.database import Database, Row
from kbuild.graph.library import cypher
from kbuild.store.folder import refuse_newer


@dataclass(frozen=True, slots=True)
class Header:
    """`state` is a digest of all that the graph was made from."""

    id: str
    format: int
    complete: bool
    state: str
    evidence: bool
    min_lsa: float
    min_confidence: float


def header_from(properties: Row | None, where: str) -> Header | None:
    if properties is None:
        return None
    refuse_newer(properties["format"], f"The graph at {where}")
    return Header(**{name: properties[name] for name in Header.__slots__})


def read_header(database: Database) -> Header | None:
    rows = database.read(cypher("load/read_header"))
    return header_from(rows[0]["header"] if rows else None, database.connection.uri)


def require_own(database: Database, identity: str, where: str) -> Header | None:
    header = read_header(database)
    if header and header.id != identity:
        raise StoreError(
            f"{where} holds another knowledge base, and kbuild will not load over it. Use another database, or "
            "delete that graph: MATCH (n:Kbuild) CALL (n) { DETACH DELETE n } IN TRANSACTIONS"
        )
    return header


def write_header(database: Database, **changes: Any) -> None:
    database.write_batch(cypher("load/write_header"), changes=changes)


def require_complete(header: Header | None, where: str) -> Header:
    if header is None:
        raise StoreError(f"No knowledge base is loaded at {where}. Run `kbuild build PATH`, or `kbuild load`.")
    if not header.complete:
        raise StoreError(
            f"The graph at {where} is only partly loaded. If no other kbuild is at work on it, run `kbuild load`."
        )
    return header
