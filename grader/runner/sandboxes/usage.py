"""How much CPU time a process on this machine has used, and whether it is asleep."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path


class ProcMeter:
    """On Linux. Until it is reaped, even a process that has ended can be measured."""

    def __init__(self, pid: int) -> None:
        self._folder = Path("/proc", str(pid))
        self._clock = ~pid << 3 | 2  # What clock_getcpuclockid() gives, which Python lacks.
        self._cpu_seconds = 0.0

    def cpu_seconds(self) -> float:
        if sys.platform != "win32":
            with suppress(OSError):
                self._cpu_seconds = time.clock_gettime(self._clock)
        return self._cpu_seconds

    def is_runnable(self) -> bool:
        # Waiting for the disk (D) is the machine's doing, not the program's.
        return not self._states().isdisjoint([b"R", b"D"])

    def has_ended(self) -> bool:
        return self._states() <= {b"Z", b"X"}

    def _states(self) -> set[bytes]:
        states = set()
        with suppress(OSError):
            for thread in os.listdir(self._folder / "task"):  # noqa: PTH208
                with suppress(OSError):
                    stat = (self._folder / "task" / thread / "stat").read_bytes()
                    # It follows the name, which the process chooses and may fill with brackets.
                    states.add(stat.rpartition(b") ")[2][:1])
        return states


class PortableMeter:
    """Other systems show no states of threads, so any progress counts as being awake."""

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._cpu_seconds = self._at_last_look = 0.0

    def cpu_seconds(self) -> float:
        import psutil

        with suppress(psutil.Error):
            self._cpu_seconds = sum(psutil.Process(self._pid).cpu_times()[:2])
        return self._cpu_seconds

    def is_runnable(self) -> bool:
        before, self._at_last_look = self._at_last_look, self.cpu_seconds()
        return self._at_last_look - before > 0.005
