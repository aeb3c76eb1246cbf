"""A progress bar on a terminal, and plain log lines elsewhere. Both go to standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from grader.cli.terminal import printable, score_text
from grader.course.batch.worker import Done

_SECONDS_BETWEEN_FRAMES = 0.1


class Progress:
    def __init__(self, show: Callable[[int, Done, bool], None]) -> None:
        self._show = show
        self._finished = 0
        self.unchanged = 0

    def report(self, done: Done, unchanged: bool) -> None:
        self._finished += 1
        self.unchanged += unchanged
        self._show(self._finished, done, unchanged)


@contextmanager
def open_progress(total: int) -> Iterator[Progress]:
    if sys.stderr.isatty():
        with _bar(total) as show:
            yield Progress(show)
        return

    def log(finished: int, done: Done, unchanged: bool) -> None:
        if not unchanged:
            result, runs = done.result, f"{done.runs} new run{'' if done.runs == 1 else 's'}"
            line = f"[{finished}/{total}] {printable(result.id)}: {score_text(result.score)}"
            print(f"{line} ({runs})", file=sys.stderr, flush=True)

    yield Progress(log)


@contextmanager
def _bar(total: int) -> Iterator[Callable[[int, Done, bool], None]]:
    from rich import progress
    from rich.console import Console

    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn()
    # Without a thread that refreshes, workers can be forked safely at any time.
    bar = progress.Progress(
        "Grading", *columns, console=Console(stderr=True), auto_refresh=False, transient=True
    )
    task = bar.add_task("", total=total)
    next_frame = 0.0

    def show(finished: int, done: Done, unchanged: bool) -> None:
        nonlocal next_frame
        if due := (not unchanged or monotonic() >= next_frame):
            next_frame = monotonic() + _SECONDS_BETWEEN_FRAMES
        bar.update(task, completed=finished, refresh=due)

    with bar:
        yield show
