"""The peer, scispaCy's HyponymDetector, and the scorers that come with the benchmark data."""

import gzip
import json
import runpy
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from kbuild.runtime.resources import spacy_model
from kbuild.runtime.workers import SINGLE_THREADED

Row = dict[str, Any]


def records(*paths: Path) -> Iterator[Row]:
    for path in paths:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
            yield from map(json.loads, lines)


def write_records(path: Path, rows: Iterable[Row]) -> Path:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def run_peer(shared: Path, documents: Iterable[Row], *options: str) -> tuple[list[Row], float]:
    """Its pairs, and its words per CPU second without start-up."""
    with tempfile.TemporaryDirectory() as folder:
        file = write_records(Path(folder, "documents.jsonl"), documents)
        command = [sys.executable, shared / "tools/peer_scispacy.py", file, "--model", spacy_model(), *options]
        done = subprocess.run(command, capture_output=True, text=True, check=True, env=SINGLE_THREADED)
    return list(map(json.loads, done.stdout.splitlines())), float(done.stderr.splitlines()[-1].split()[0])


def scorer(shared: Path, name: str) -> Any:
    return runpy.run_path(str(shared / f"tools/score_{name}.py"))["score"]
