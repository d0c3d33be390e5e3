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
