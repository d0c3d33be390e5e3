"""Make a database from tables with `neo4j-admin database import full`, which writes the store files directly."""

import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

import polars as pl

from kbuild.errors import InputError, ServerError
from kbuild.progress import Reporter
from kbuild.runtime import class_archive, configuration
from kbuild.runtime.distribution import distribution
from kbuild.runtime.java import java_environment, root_cause

Table = Path | pl.DataFrame | pl.LazyFrame

# A row group is the importer's unit of parallel work, and it holds a whole one in memory.
_ROW_GROUP_SIZE = 20_000
# A list needs a declared type. Declared as numbers, its items are printed and parsed again, which takes a third of
# the import. Declared as anything with no parser, such as `boolean`, they go through with the type that Parquet gives.
_LIST_OF_TEXT, _LIST_AS_STORED = ":string[]", ":boolean[]"


def import_tables(staging: Path, nodes: Mapping[str, Table], edges: Mapping[str, Table], reporter: Reporter) -> Path:
    """Return a new data folder, inside `staging`, that holds just these nodes and edges."""
    heap, off_heap = configuration.memory_megabytes()
    neo4j = distribution(reporter)
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir(exist_ok=True)
    # A folder of its own, as the importer of a kbuild that was killed may still be writing.
    home = Path(tempfile.mkdtemp(dir=staging))
    (home / "data").mkdir()
    configuration.write_settings(home, configuration.STORE_SETTINGS)
    with reporter.stage("Importing the graph"):
        inputs = _write_inputs(home, _with_rows(nodes), _with_rows(edges))
        if not inputs:
            return home / "data"
        command = [
            *neo4j.command(class_archive.IMPORTER, f"-Xmx{heap}m", f"-Xms{heap // 4}m", f"-Djava.io.tmpdir={home}"),
            *("org.neo4j.cli.AdminTool", "database", "import", "full", "--input-type=parquet", "--id-type=actual"),
            *("--verbose", "--bad-tolerance=0", f"--max-off-heap-memory={off_heap}m", *inputs, "--", "neo4j"),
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


def _with_rows(tables: Mapping[str, Table]) -> dict[str, pl.LazyFrame]:
    frames = {
        name: pl.scan_parquet(table, glob=False) if isinstance(table, Path) else table.lazy()
        for name, table in tables.items()
    }
    return {name: frame for name, frame in frames.items() if frame.select(pl.len()).collect().item()}


def _write_inputs(home: Path, nodes: Mapping[str, pl.LazyFrame], edges: Mapping[str, pl.LazyFrame]) -> list[str]:
    """Write the importer's files, and return the options that name them.

    Nodes are numbered here, because Polars matches edges to keys many times faster than the importer does.
    """
    options: list[str] = []
    keys = pl.Series("key", dtype=pl.String)

    def write(option: str, frame: pl.LazyFrame) -> None:
        file = f"{len(options)}.parquet"
        columns = [_column(name, dtype) for name, dtype in frame.collect_schema().items() if dtype != pl.Null]
        # Uncompressed, since each codec is a native library that Java would first have to unpack.
        frame.select(columns).sink_parquet(home / file, compression="uncompressed", row_group_size=_ROW_GROUP_SIZE)
        # Relative, because the importer splits paths at commas; with a folder, because 2026 releases insist.
        options.append(f"{option}=./{file}")

    for label, frame in nodes.items():
        write(f"--nodes={label}:Kbuild", frame.with_row_index(":ID", offset=len(keys)))
        keys.append(frame.select(pl.col("key").cast(pl.String)).collect().to_series())
    if len(repeated := keys.filter(keys.is_duplicated() | keys.is_null())):
        raise InputError(f"Cannot import the graph: every node needs a key of its own, and {repeated[0]!r} is not.")
    for edge_type, frame in edges.items():
        ends = frame.select(pl.col("start", "end").cast(pl.String)).collect()
        numbers = ends.select(pl.all().replace_strict(keys, pl.int_range(len(keys), eager=True), default=None))
        if len(loose := ends.filter(numbers["start"].is_null() | numbers["end"].is_null())):
            raise InputError(f"Cannot import the graph: the {edge_type} edge {loose.row(0)} lacks one of its nodes.")
        numbers.columns = [":START_ID", ":END_ID"]
        write(f"--relationships={edge_type}", frame.with_columns(numbers.get_columns()).drop("start", "end"))
    return options


def _column(name: str, dtype: pl.DataType) -> pl.Expr:
    if not isinstance(dtype, pl.List | pl.Array):
        return pl.col(name).cast(_storable(dtype))
    item = _storable(pl.Series(dtype=dtype.inner).dtype)
    return pl.col(name).cast(pl.List(item)).name.suffix(_LIST_OF_TEXT if item == pl.String else _LIST_AS_STORED)


def _storable(dtype: pl.DataType) -> pl.DataType:
    """The importer would take a large unsigned number for a negative one."""
    if isinstance(dtype, pl.Categorical | pl.Enum | pl.Null):
        return pl.String()
    return pl.Int64() if dtype.is_integer() else dtype
