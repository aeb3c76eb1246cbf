"""Takes variants and inputs, and answers with one line of observations for each variant."""

from __future__ import annotations

import builtins
import gc
import io
import json
import sys
import warnings

from grader.languages.python.guest import clock, link, runtime, starting
from grader.languages.python.guest.stacks import trace_of

from .calling import lines_of, shortened
from .steps import TRACER, WATCHER, Steps, Stopped
from .variant import Variant

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_WATCHDOG_SECONDS = 0.5
_LOADING_STEPS = 50_000
_MAX_OUTPUT, _MAX_ERROR, _MAX_LINES = 20_000, 400, 2000
_input = builtins.input
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Run:
    """One variant on one input."""

    def __init__(self, variant: Variant, job: dict[str, Any]) -> None:
        self._variant, self._job, self._in_detail = variant, job, job["in_detail"]
        self._steps = Steps(job["max_steps"], self._in_detail)
        self._answers: list[tuple[str, ...]] = []
        self._errors: list[object] = []
        self._printed = sys.stdout = sys.stderr = io.StringIO()
        runtime.reseed(0)

    def of_program(self, given: str) -> list[object]:
        sys.stdin = io.TextIOWrapper(io.BytesIO(given.encode()), "utf-8", newline="\n")
        error = None
        self._steps.start()
        try:
            self._variant.load()
        except SystemExit:
            pass
        except BaseException as raised:
            error = raised
        sys.settrace(None)
        self._note(error, self._take_printed(_MAX_OUTPUT))
        return self._observation()

    def of_calls(self, script: str) -> list[object]:
        own: dict[str, Any] = {}
        lines = lines_of(script)
        Steps(_LOADING_STEPS, False).start()
        try:
            names = self._variant.load()
        except BaseException as error:
            sys.settrace(None)
            self._note(error)
            return self._observation()
        self._take_printed()
        if WATCHER in sys.modules:
            sys.modules[WATCHER].forget_calls(sys.modules[TRACER]._tracer_)
        for line in lines:
            self._steps.start()
            try:
                value, changed = line.run(names, own)
            except BaseException as error:
                sys.settrace(None)
                if self._note(error):
                    break
            else:
                sys.settrace(None)
                printed = self._take_printed()
                self._note(None, value, printed and repr(printed), changed)
        return self._observation()

    def _note(self, error: BaseException | None, value: str = "", *rest: str) -> bool:
        """Whether it was stopped."""
        is_stopped = isinstance(error, Stopped | MemoryError) or type(error).__name__ == "Enough"
        kind = "" if error is None else "stopped" if is_stopped else type(error).__name__[:100]
        self._answers.append((value, kind, *rest))
        if self._in_detail:
            stack = [] if error is None else trace_of(error)
            places = [{"path": path, "line": line, "function": f} for path, line, f in stack]
            self._errors.append(("" if error is None else str(error)[:_MAX_ERROR], places))
        return is_stopped

    def _take_printed(self, *most: int) -> str:
        if self._printed.closed or not self._printed.tell():
            return ""
        text = self._printed.getvalue()
        self._printed.truncate(self._printed.seek(0))
        return shortened(text, *most)

    def _observation(self) -> list[object]:
        if not self._in_detail:
            return [self._answers, self._steps.count]
        lines = [{"path": path, "line": line} for path, line in self._steps.lines]
        return [self._answers, self._steps.count, lines[-_MAX_LINES:], self._errors]


def _observe(sources: dict[str, str], job: dict[str, Any]) -> list[object]:
    try:
        variant = Variant(sources, job["entries"], job["is_program"], job["in_detail"])
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
    try:
        run = Run.of_program if job["is_program"] else Run.of_calls
        observed: list[object] = [run(Run(variant, job), given) for given in job["inputs"]]
        return [sys.modules[TRACER]._tracer_.text()] if TRACER in sys.modules else observed
    finally:
        variant.close()


def _marking_input(prompt: object = "") -> str:
    sys.stdout.write(f"\0{prompt}\0")
    return _input()


def main() -> None:
    line = link.Link()

    def serve() -> NoReturn:
        warnings.simplefilter("ignore")
        gc.freeze()
        line.send("ready")
        texts: list[str] = []
        while True:
            job = json.loads(line.receive_line())
            if not texts:
                runtime.prepare_for(texts := list(job["sources"].values()))
                clock.CLOCK.install(texts)
                clock.CLOCK.begin_run()
                vars(builtins)["input"] = _marking_input if job["marks_prompts"] else _input
            for changed in job["variants"]:
                line.send(_to_json(_observe(job["sources"] | changed, job)))

    def watch() -> NoReturn:
        """Ends the process once nobody listens."""
        while True:
            clock.real_sleep(_WATCHDOG_SECONDS)
            line.send("")

    starting.start(serve, watch)
