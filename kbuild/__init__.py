"""Build a taxonomy in Neo4j from English documents and glossaries."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kbuild.errors import KbuildError

if TYPE_CHECKING:
    from kbuild.knowledge_base import KnowledgeBase
    from kbuild.pipeline.report import Report
    from kbuild.pipeline.stated import stated_pairs

__all__ = ["KbuildError", "KnowledgeBase", "Report", "stated_pairs"]
# Imported on first use, so that `kbuild --help` does not wait for the Neo4j driver.
_HOMES = {"KnowledgeBase": "knowledge_base", "Report": "pipeline.report", "stated_pairs": "pipeline.stated"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'kbuild' has no attribute {name!r}")
    return getattr(import_module(f"kbuild.{_HOMES[name]}"), name)
