"""Make a database from tables with `neo4j-admin database import full`, which writes the store files directly."""

import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

import polars as pl

from kbuild.errors import ServerError
from kbuild.progress import Reporter
from kbuild.runtime import class_archive, configuration
from kbuild.runtime.distribution import distribution
from kbuild.runtime.java import java_environment, root_cause

Table = Path | pl.DataFrame | pl.LazyFrame

# A row group is the importer's unit of parallel work, and it holds a whole one in memory.
_ROW_GROUP_SIZE = 20_000
_NODE_HEADERS = {"key": "key:ID"}
_ITEM_TYPES = {pl.String: "string", pl.Int64: "long", pl.Float32: "float", pl.Float64: "double", pl.Boolean: "boolean"}
_EDGE_HEADERS = {"start": ":START_ID", "end": ":END_ID"}


def import_tables(staging: Path, nodes: Mapping[str, Table], edges: Mapping[str, Table], reporter: Reporter) -> Path:
    """Return a new data folder, inside `staging`, that holds just these nodes and edges."""
    heap, off_heap = configuration.memory_megabytes()
    neo4j = distribution(reporter)
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir(exist_ok=True)
    # A folder of its own, as the importer of a kbuild that was killed may still be writing.
    home = Path(tempfile.mkdtemp(dir=staging))
    configuration.write_settings(home, configuration.STORE_SETTINGS)
    with reporter.stage("Importing the graph"):
        inputs = [
            f"--{option}={name}{suffix}={file}"
            for option, tables, headers, suffix in (
                ("nodes", nodes, _NODE_HEADERS, ":Kbuild"),
                ("relationships", edges, _EDGE_HEADERS, ""),
            )
            for number, (name, table) in enumerate(tables.items())
            if _write(table, headers, home / (file := f"{option}{number}.parquet"))
        ]
        if not inputs:
            (home / "data").mkdir()
            return home / "data"
        command = [
            *neo4j.command(class_archive.IMPORTER, f"-Xmx{heap}m", f"-Xms{heap // 4}m", "-Djava.io.tmpdir=."),
            *("org.neo4j.cli.AdminTool", "database", "import", "full", "--input-type=parquet", "--verbose"),
            *("--bad-tolerance=0", "--strict=true", f"--max-off-heap-memory={off_heap}m", *inputs, "--", "neo4j"),
        ]
        run = subprocess.run(
            command,
            cwd=home,
            env={**java_environment(), "NEO4J_HOME": str(home), "NEO4J_CONF": str(home / "conf")},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
    if run.returncode:
        raise ServerError(
            f"Neo4j's importer failed: {root_cause(run.stdout)}. The database is as it was. "
            "If disk or memory ran out, free some space or raise KBUILD_NEO4J_MEMORY."
        )
    return home / "data"


def _write(table: Table, headers: Mapping[str, str], path: Path) -> bool:
    """Write a table as the importer wants it, and say whether it has any rows."""
    frame = pl.scan_parquet(table, glob=False) if isinstance(table, Path) else table.lazy()
    if not frame.select(pl.len()).collect().item():
        return False
    columns = [
        pl.col(name).cast(_storable(dtype)).alias(headers.get(name) or name + _type_suffix(_storable(dtype)))
        for name, dtype in frame.collect_schema().items()
        if dtype != pl.Null
    ]
    # Uncompressed, since each codec is a native library that Java would first have to unpack.
    frame.select(columns).sink_parquet(
        path, compression="uncompressed", statistics=False, row_group_size=_ROW_GROUP_SIZE
    )
    return True


def _storable(dtype: pl.DataType) -> pl.DataType:
    """The importer reads no fixed-size arrays, and would take large unsigned numbers for negative ones."""
    if isinstance(dtype, pl.List | pl.Array):
        return pl.List(_storable(pl.Series(dtype=dtype.inner).dtype))
    if isinstance(dtype, pl.Categorical | pl.Enum | pl.Null):
        return pl.String()
    return pl.Int64() if dtype.is_integer() else dtype


def _type_suffix(dtype: pl.DataType) -> str:
    """The importer works out the type of any column but a list."""
    if not isinstance(dtype, pl.List):
        return ""
    return f":{_ITEM_TYPES[dtype.inner.base_type()]}[]"
