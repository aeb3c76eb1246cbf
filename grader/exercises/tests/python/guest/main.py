"""Starts the guest: takes the hand-in's sources, and then serves the tests."""

from __future__ import annotations

import datetime  # noqa: F401  # So that its classes are remembered before the clock changes one.
import gc
import io
import sys
from _thread import get_ident

from grader.languages.python.guest import clock, files, link, runtime, stacks, starting

from ..wire.folders import Folders, own_folders
from ..wire.peer import from_json, to_json
from ..wire.unpatched import *  # noqa: F403
from ..wire.values import STANDARD_MODULES, remember_plain_classes
from .hand_in import HandIn
from .serving import Serving

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_TICK_SECONDS = 0.15


class Guest:
    def __init__(self) -> None:
        self._line = link.Link()
        self._serving: Serving | None = None
        self._thread = 0

    def serve(self) -> NoReturn:
        self._thread = get_ident()
        work, temp = own_folders()
        self._line.send("ready", to_json([work, temp, files.root]))
        job = from_json(self._line.receive_line())
        _prepare_interpreter(job)
        hand_in = HandIn(job["sources"], job["paths"], self._line)
        if job["without_trials"]:
            hand_in.leave_out_trials()
        self._serving = Serving(self._line, hand_in, Folders(work, temp), job["is_model"])
        gc.freeze()
        self._serving.serve_for_ever()

    def watch(self) -> NoReturn:
        """Tells the grader where a slow call is, and ends the process once nobody listens."""
        while True:
            clock.real_sleep(_TICK_SECONDS)
            if (serving := self._serving) and serving.is_busy:
                serving.ticks += 1
                remark = {}
                if serving.ticks > 1 and serving.ticks.bit_count() == 1:
                    stack = stacks.stack_of(sys._current_frames().get(self._thread))
                    remark = {"stack": stack, "printed": serving.printing.ends()}
                self._line.send(to_json(remark))


def _prepare_interpreter(job: dict[str, Any]) -> None:
    STANDARD_MODULES.difference_update(job["modules"])
    remember_plain_classes()
    runtime.prepare_for(texts := job["sources"].values())
    if job["skips_pauses"]:
        clock.CLOCK.install(texts)
        clock.CLOCK.begin_run()
    sys.stdin = io.TextIOWrapper(io.BytesIO(), "utf-8")
    sys.argv = ["pytest"]


def main() -> None:
    guest = Guest()
    starting.start(guest.serve, guest.watch)
