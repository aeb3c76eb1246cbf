"""A progress bar on a terminal, and plain log lines elsewhere. Both go to standard error."""

import sys
from contextlib import ExitStack

from grader.cli.terminal import printable, score_text
from grader.course.batch.worker import Done


class Progress(ExitStack):
    """Counts the hand-ins that are graded, which an unchanged one is not."""

    def __init__(self) -> None:
        super().__init__()
        self.graded = 0
        self._bar = None
        if sys.stderr.isatty():
            from rich import progress as rich
            from rich.console import Console

            columns = "Grading", rich.BarColumn(), rich.MofNCompleteColumn()
            # Without a thread that refreshes, workers can be forked safely at any time.
            bar = rich.Progress(
                *columns,
                rich.TimeRemainingColumn(),
                console=Console(stderr=True),
                auto_refresh=False,
                transient=True,
            )
            self._bar, self._task = bar, bar.add_task("")

    def report(self, done: Done, total: int) -> None:
        self.graded += 1
        if self._bar:
            self._bar.update(self._task, completed=self.graded, total=total, refresh=True)
            if self.graded == 1:  # Not earlier: it would cover a question.
                self.enter_context(self._bar)
            return
        runs = f"{done.runs} new run{'' if done.runs == 1 else 's'}"
        line = f"[{self.graded}/{total}] {printable(done.latest.id)}: {score_text(done.earned)}"
        print(f"{line} ({runs})", file=sys.stderr, flush=True)
