"""What can be checked of docker/ without a Docker engine."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from kbuild.runtime.server import LocalServer

ROOT = Path(__file__).parent.parent
COMPOSE = yaml.safe_load((ROOT / "docker" / "compose.yaml").read_text())
NEO4J, KBUILD = COMPOSE["services"]["neo4j"], COMPOSE["services"]["kbuild"]
DOCKERFILE = (ROOT / "docker" / "Dockerfile").read_text()


def test_ports_are_published_on_loopback_only():
    ports = [port for service in COMPOSE["services"].values() for port in service.get("ports", [])]
    assert {port.split(":")[0] for port in ports} == {"127.0.0.1"}


def test_the_password_has_no_default_and_is_in_no_command():
    assert NEO4J["environment"]["NEO4J_AUTH"].startswith("neo4j/${NEO4J_PASSWORD:?")
    assert KBUILD["environment"]["NEO4J_PASSWORD"].startswith("${NEO4J_PASSWORD:?")
    assert "PASSWORD" not in " ".join(NEO4J["healthcheck"]["test"]) + DOCKERFILE


def test_kbuild_waits_for_neo4j_and_both_keep_their_data():
    assert KBUILD["depends_on"]["neo4j"]["condition"] == "service_healthy"
    for service in (NEO4J, KBUILD):
        [data] = [volume for volume in service["volumes"] if str(volume).endswith(":/data")]
        assert data.split(":")[0] in COMPOSE["volumes"]


def test_neo4j_knows_every_setting(database):
    """The image turns each NEO4J_ variable into a setting, and an unknown one stops the start."""
    variables = NEO4J["environment"].keys() - {"NEO4J_AUTH"}
    settings = {name.removeprefix("NEO4J_").replace("_", ".").replace("..", "_") for name in variables}
    assert settings <= {row["name"] for row in database.read("SHOW SETTINGS YIELD name")}


def test_the_image_gets_exactly_the_files_that_it_copies():
    copied = {source for line in re.findall(r"(?m)^COPY (?!--)(.+)$", DOCKERFILE) for source in line.split()[:-1]}
    assert copied == set(re.findall(r"(?m)^!(.+)$", (ROOT / ".dockerignore").read_text()))
    assert all((ROOT / source).exists() for source in copied)


@pytest.fixture(params=["5.26.30", "2026.08.1"])
def connection(request, tmp_path, monkeypatch):
    """An empty server of each version, in place of the one in Neo4j's container."""
    if request.param.startswith("5."):
        yield request.getfixturevalue("database").connection
        return
    monkeypatch.setenv("KBUILD_NEO4J_VERSION", request.param)
    monkeypatch.delenv("KBUILD_NEO4J_JARS", raising=False)
    newer = LocalServer(tmp_path / "server")
    yield newer.start()
    newer.stop()


def test_kbuild_works_with_the_variables_that_its_container_gets(connection, tmp_path):
    variables = KBUILD["environment"] | {"KBUILD_URI": connection.uri, "NEO4J_PASSWORD": connection.password}
    assert variables.keys() == KBUILD["environment"].keys()

    def kbuild(*arguments):
        command, environment = [sys.executable, "-m", "kbuild", *arguments], os.environ | variables
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    (tmp_path / "notes.txt").write_text("The shop sells spices such as cloves, nutmeg and cinnamon.")
    kbuild("build", "notes.txt")
    kinds = json.loads(kbuild("hyponyms", "spice", "--format", "json"))
    assert {row["name"] for row in kinds} == {"clove", "nutmeg", "cinnamon"}
    kbuild("export", "skos", "spices.ttl")
    assert '"clove"@en' in (tmp_path / "spices.ttl").read_text(encoding="utf-8")
    assert (tmp_path / "kb").is_dir()
    assert not (tmp_path / "kb" / "neo4j").exists()
