import pytest
from hypothesis import settings

from kbuild.graph.database import Database
from kbuild.runtime.server import LocalServer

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
        connected.write("MATCH (node) CALL (node) { DETACH DELETE node } IN TRANSACTIONS")
        yield connected
