"""Name a process so that a later one with the same pid is never mistaken for it."""

from dataclasses import dataclass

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
