"""A small process that outlives a killed grader and removes its containers.

A running container ends by itself when the grader goes. One that was only just made does not.
"""

import subprocess
import sys
import time
from contextlib import closing

from grader.resources import PACKAGE

# It imports nothing until it is needed.
_PROGRAM = """import sys
sys.stdin.buffer.read()
sys.path.insert(0, sys.argv[1])
from grader.runner.sandboxes.docker.janitor import clean_up
clean_up(sys.argv[2])"""
_PAUSES = (0, 1, 4)
_NEW_WINDOWS_PROCESS_GROUP = 0x200


class Janitor:
    def __init__(self, owner: str) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM, PACKAGE.parent, owner],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            # Out of the reach of Ctrl-C.
            start_new_session=True,
            creationflags=_NEW_WINDOWS_PROCESS_GROUP if sys.platform == "win32" else 0,
        )

    def dismiss(self) -> None:
        with self._process:
            self._process.kill()


def clean_up(owner: str) -> None:
    from grader.runner.sandboxes.docker import containers, engine

    with closing(engine.connect()) as client:
        # The engine may still be at work on the grader's last request.
        for pause in _PAUSES:
            time.sleep(pause)
            containers.remove_owned(client, owner)
