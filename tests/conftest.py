import socket
import subprocess
import sys

import pytest
from hypothesis import settings

from kbuild import KnowledgeBase
from kbuild.graph.database import Database
from kbuild.runtime.server import LocalServer
from tests.graphs import wipe

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real Neo4j for the whole run."""
    local = LocalServer(tmp_path_factory.mktemp("shared-server"))
    local.start()
    yield local
    local.stop()


@pytest.fixture
def database(server):
    with Database(server.start()) as connected:
        wipe(connected)
        yield connected


@pytest.fixture
def login(database):
    """The arguments that put a KnowledgeBase on the shared server, which starts empty."""
    return {"uri": database.connection.uri, "password": database.connection.password}


@pytest.fixture
def kb(login, tmp_path):
    with KnowledgeBase(tmp_path / "kb", **login) as base:
        yield base


@pytest.fixture
def cluster():
    """A scheduler and two workers, each a process of its own with no nanny to restart it."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address, local = f"tcp://127.0.0.1:{port}", ["--host", "127.0.0.1", "--no-dashboard"]
    local += ["--dashboard-address", "127.0.0.1:0"]
    worker = ["distributed.cli.dask_worker", address, "--no-nanny", "--nthreads", "1", *local]
    commands = [["distributed.cli.dask_scheduler", "--port", str(port), *local], worker, worker]
    processes = [subprocess.Popen([sys.executable, "-m", *command], stderr=subprocess.DEVNULL) for command in commands]
    from distributed import Client

    try:
        with Client(address, timeout=120, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, processes
    finally:
        for process in processes:
            process.kill()
            process.wait()
