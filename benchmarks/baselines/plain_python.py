"""Evaluates checks after each of many programs, with no sandbox, and prints a line for each."""

import json
import os
import resource
import signal
import sys
from pathlib import Path
from typing import Any

_SECONDS = 0.1
_MEMORY = 450 << 20


class _TimeOut(BaseException):
    pass


def _time_out(*_: object) -> None:
    raise _TimeOut


def _holds(code: str, names: dict[str, Any], run: Any) -> bool:
    signal.setitimer(signal.ITIMER_PROF, _SECONDS, _SECONDS)
    try:
        return bool(run(code, names)) or run is exec
    except BaseException:
        return False
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def main() -> None:
    job = json.load(sys.stdin)
    resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    signal.signal(signal.SIGPROF, _time_out)
    for program in job["programs"]:
        if not (child := os.fork()):
            resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
            names, sys.stdout = {"__name__": "task"}, Path(os.devnull).open("w")  # noqa: SIM115
            is_loaded = _holds(program, names, exec)
            held = [_holds(check, names, eval) for check in job["checks"]] if is_loaded else None
            os.write(1, f"{json.dumps(held)}\n".encode())
            os._exit(0)
        if os.waitpid(child, 0)[1]:
            os.write(1, b"null\n")


if __name__ == "__main__":
    main()
