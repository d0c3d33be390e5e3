"""Fetch packages from conda-forge, which checks each against the SHA-256 in the channel's index.

py-rattler can crash an interpreter as it exits, so it runs in a child process: this file, as a script.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from kbuild.errors import DownloadError
from kbuild.progress import Reporter
from kbuild.runtime.cache import NETWORK_REMEDY, certificate_file, empty, without_credentials


def install(spec: str, folder: Path, title: str, setting: str, reporter: Reporter, *, dependencies: bool) -> None:
    """Put one package in `folder`: unpacked alone, or as an environment with all that it needs."""
    empty(folder)
    with (
        reporter.stage(f"Downloading {title}"),
        tempfile.TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as scratch,
    ):
        environment = {**os.environ, "RATTLER_CACHE_DIR": scratch}
        if certificates := certificate_file():
            environment["SSL_CERT_FILE"] = certificates
        mode = "environment" if dependencies else "alone"
        child = subprocess.run(
            [sys.executable, "-P", "-m", __name__, mode, spec, str(folder), scratch],
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
    if child.returncode:
        cause = without_credentials(" ".join(child.stderr.split()))[-400:] or f"exit status {child.returncode}"
        raise DownloadError(
            f"Could not download {title} ({spec}) from conda-forge: {cause}. {NETWORK_REMEDY}, "
            f"or set KBUILD_CONDA_CHANNEL to a mirror, or {setting} to a copy that you have."
        )


async def _fetch(mode: str, spec: str, folder: Path, scratch: Path) -> None:
    import rattler
    from rattler.package_streaming import download_and_extract

    channels = [os.environ.get("KBUILD_CONDA_CHANNEL") or "conda-forge"]
    client = rattler.Client.default_client()
    gateway = rattler.Gateway(cache_dir=scratch / "index", client=client)
    if mode == "environment":
        records = await rattler.solve(channels, [spec], gateway, virtual_packages=rattler.VirtualPackage.detect())
        await rattler.install(records, folder, scratch / "packages", show_progress=False, client=client)
        return
    found = [record for part in await gateway.query(channels, ["noarch"], [spec], recursive=False) for record in part]
    if not found:
        raise LookupError("the channel has no such package")
    newest = max(found, key=lambda record: (record.version, record.build_number))
    await download_and_extract(client, newest.url, folder, newest.sha256)


if __name__ == "__main__":
    import asyncio

    try:
        asyncio.run(_fetch(sys.argv[1], sys.argv[2], Path(sys.argv[3]), Path(sys.argv[4])))
    except Exception as error:
        sys.stderr.write(f"{error}\n")
        sys.stderr.flush()
        os._exit(1)
    os._exit(0)
