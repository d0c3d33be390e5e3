"""Start processes that outlive kbuild, and never mistake one for a later process with the same pid."""

import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import psutil


@dataclass(frozen=True, slots=True)
class ProcessId:
    """A pid, and when its process started."""

    pid: int
    started: float

    @classmethod
    def of(cls, pid: int) -> "ProcessId | None":
        """The living process with this pid, if there is one."""
        try:
            process = psutil.Process(pid)
            # A process that is still ending shows as a zombie while its other threads hold files open.
            if process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1:
                return None
            # Linux counts from boot, so taking the boot time off keeps this steady when the clock is set.
            return cls(pid, process.create_time() - (psutil.boot_time() if psutil.LINUX else 0))
        except psutil.Error:
            return None

    def is_alive(self) -> bool:
        now = self.of(self.pid)
        return now is not None and abs(now.started - self.started) < 0.005

    def end(self, patience: float) -> None:
        """Ask the process to end, kill it after `patience` seconds, and return once it is gone."""
        deadline = time.monotonic() + patience
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(self.pid)
            if patience and self.is_alive():
                process.terminate()
            while self.is_alive():
                if time.monotonic() >= deadline:
                    process.kill()
                time.sleep(0.02)


def start_detached(command: list[str], folder: Path, environment: dict[str, str], output: IO[bytes] | int) -> int:
    """Start a process that Ctrl-C and a closed terminal do not reach, and return its pid."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    child = subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        creationflags=flags,
    )
    # Collects the exit status, or a long-lived caller would gather zombies.
    threading.Thread(target=child.wait, daemon=True).start()
    return child.pid
