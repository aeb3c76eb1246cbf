"""How much CPU time a process on this machine has used, and whether it is asleep."""

import os
import sys
from pathlib import Path

from grader.runner.sandboxes.base import Usage


class Meter:
    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._cpu_seconds = 0.0

    def read(self) -> Usage:
        return self._from_proc() if sys.platform == "linux" else self._from_psutil()

    def _from_proc(self) -> Usage:
        folder = Path("/proc", str(self._pid))
        if fields := _stat(folder):
            self._cpu_seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
        # Waiting for the disk (D) is the machine's doing, not the program's.
        busy = any(_stat(task)[:1] in ([b"R"], [b"D"]) for task in folder.glob("task/*"))
        return Usage(self._cpu_seconds, busy)

    def _from_psutil(self) -> Usage:
        """Other systems show no thread states, so any progress counts as being awake."""
        import psutil

        before = self._cpu_seconds
        try:
            self._cpu_seconds = sum(psutil.Process(self._pid).cpu_times()[:2])
        except psutil.Error:
            return Usage(before, runnable=False)
        return Usage(self._cpu_seconds, runnable=self._cpu_seconds - before > 0.005)


def _stat(folder: Path) -> list[bytes]:
    """The fields after the name, which the process chooses and may fill with brackets."""
    try:
        return (folder / "stat").read_bytes().rpartition(b")")[2].split()
    except OSError:
        return []
