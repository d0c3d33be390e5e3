import hashlib
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from kbuild.errors import DownloadError, InputError
from kbuild.progress import SILENT, Reporter
from kbuild.runtime import maven, resources
from kbuild.runtime.browser import browser_resources
from kbuild.runtime.cache import cached
from kbuild.runtime.distribution import distribution

CONTENTS = {"a": b"first jar", "b": b"second"}
JARS = [maven.Jar(f"org.x:{name}:1", len(data), hashlib.sha256(data).hexdigest()) for name, data in CONTENTS.items()]


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """An empty cache, and a repository on loopback that stands in for Maven's and conda-forge."""
    files = {f"/org/x/{name}/1/{name}-1.jar": data for name, data in CONTENTS.items()}
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(200 if self.path in files else 404)
            self.end_headers()
            self.wfile.write(files.get(self.path, b""))

        do_HEAD = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        host = f"127.0.0.1:{http.server_port}"
        for setting in ("KBUILD_SPACY_MODEL", "KBUILD_WORDNET", "KBUILD_NEO4J_JARS", "KBUILD_BROWSER_JAR"):
            monkeypatch.delenv(setting, raising=False)
        monkeypatch.setenv("KBUILD_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("KBUILD_MAVEN_REPOSITORY", f"http://me:s3cret@{host}")
        monkeypatch.setenv("KBUILD_CONDA_CHANNEL", f"http://me:s3cret@{host}/channel")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield SimpleNamespace(files=files, asked=asked, host=host, cache=tmp_path / "cache")
        http.shutdown()


def fetch():
    return cached("jars", lambda folder: maven.download(JARS, folder, "the jars", "KBUILD_X", SILENT), SILENT)


def test_callers_at_once_share_one_download(mirror):
    with ThreadPoolExecutor(4) as pool:
        [folder] = set(pool.map(lambda _: fetch(), range(4)))
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == {
        "a-1.jar": b"first jar",
        "b-1.jar": b"second",
    }
    assert len(mirror.asked) == 2


def test_a_wrong_checksum_is_refused_and_the_next_try_resumes(mirror):
    mirror.files["/org/x/b/1/b-1.jar"] = b"secont"
    with pytest.raises(DownloadError, match=r"org\.x:b:1.*wrong checksum.*KBUILD_X"):
        fetch()
    assert not (mirror.cache / "jars").exists()
    mirror.files["/org/x/b/1/b-1.jar"] = b"second"
    assert (fetch() / "b-1.jar").read_bytes() == b"second"
    assert mirror.asked.count("/org/x/a/1/a-1.jar") == 1


def test_the_users_proxy_is_used(mirror, monkeypatch):
    monkeypatch.delenv("no_proxy")
    monkeypatch.delenv("NO_PROXY", raising=False)
    monkeypatch.setenv("http_proxy", f"http://{mirror.host}")
    monkeypatch.setenv("KBUILD_MAVEN_REPOSITORY", f"http://{mirror.host}/behind")
    # A proxy is asked for the whole address, not just its path.
    mirror.files.update({f"http://{mirror.host}/behind{path}": data for path, data in mirror.files.items()})
    assert (fetch() / "a-1.jar").read_bytes() == b"first jar"


@pytest.mark.parametrize(
    ("resource", "setting"),
    [
        (resources.wordnet, "KBUILD_WORDNET"),
        (resources.spacy_model, "KBUILD_SPACY_MODEL"),
        (distribution, "KBUILD_NEO4J_JARS"),
    ],
)
def test_a_failed_download_names_the_way_round_and_no_password(mirror, resource, setting):
    with pytest.raises(DownloadError, match=setting) as failure:
        resource(SILENT)
    assert mirror.asked
    assert "s3cret" not in str(failure.value)


def test_a_missing_browser_is_only_a_warning(mirror):
    warnings = []
    reporter = Reporter()
    reporter.warn = warnings.append
    assert browser_resources(reporter) is None
    [warning] = warnings
    assert "404" in warning
    assert "KBUILD_BROWSER_JAR" in warning


def test_a_cache_that_cannot_be_written_is_named(mirror):
    mirror.cache.write_text("a file in the way")
    with pytest.raises(DownloadError, match="KBUILD_CACHE"):
        fetch()


def test_the_users_own_copy_needs_no_network(mirror, tmp_path, monkeypatch):
    monkeypatch.setenv("KBUILD_WORDNET", str(tmp_path))
    with pytest.raises(InputError, match=r"KBUILD_WORDNET.*data\.noun"):
        resources.wordnet()
    (tmp_path / "data.noun").touch()
    assert resources.wordnet() == tmp_path
    assert not mirror.asked


def test_the_real_language_data_is_whole():
    assert "WordNet 3.0" in (resources.wordnet() / "data.noun").read_text()[:2000]
    assert {"index.sense", "index.verb", "noun.exc"} <= {path.name for path in resources.wordnet().iterdir()}
    assert (resources.spacy_model() / "parser" / "model").exists()
