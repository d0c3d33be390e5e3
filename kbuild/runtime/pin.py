"""Write the list of jars for one Maven artifact into pins/. For maintainers; it needs `mvn`.

python -m kbuild.runtime.pin org.neo4j:neo4j:5.26.30
python -m kbuild.runtime.pin --alone org.neo4j.client:neo4j-browser:5.24.0
"""

import argparse
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from kbuild.runtime.maven import PINS, sha256_of

_POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>kbuild</groupId><artifactId>pins</artifactId><version>1</version>
<dependencies><dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version>{}</dependency>
</dependencies></project>"""
_EXCLUDE_ALL = "<exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>"
_LISTED_JAR = re.compile(r"^\s*([^:\s]+):([^:]+):jar:(?:([^:]+):)?([^:]+):(?:compile|runtime):(.+?\.jar)", re.MULTILINE)


def pin(coordinates: str, *, alone: bool) -> None:
    """Maven resolves the artifact and checks the repository's own checksums; the list records what it got."""
    group, artifact, version = coordinates.split(":")
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "pom.xml").write_text(_POM.format(group, artifact, version, _EXCLUDE_ALL if alone else ""))
        options = ["-DincludeScope=runtime", "-DoutputAbsoluteArtifactFilename=true", "-DoutputFile=jars.txt"]
        command = [shutil.which("mvn") or "mvn", "-q", "-B", "--strict-checksums", "dependency:list", *options]
        subprocess.run(command, cwd=scratch, check=True)
        listed = _LISTED_JAR.findall(Path(scratch, "jars.txt").read_text())
    lines = sorted(
        f"{':'.join(filter(None, (*name, release, classifier)))}\t{Path(jar).stat().st_size}\t{sha256_of(Path(jar))}\n"
        for *name, classifier, release, jar in listed
    )
    (PINS / f"{artifact}-{version}.tsv").write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("coordinates", help="group:artifact:version")
    parser.add_argument("--alone", action="store_true", help="leave out its dependencies")
    arguments = parser.parse_args()
    pin(arguments.coordinates, alone=arguments.alone)
