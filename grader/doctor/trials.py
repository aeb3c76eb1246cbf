"""Runs a probe, written like a hand-in, that tries to get past each limit."""

import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from grader.config.limits import Limits
from grader.config.settings import Settings
from grader.errors import GraderFailure
from grader.languages.choose import choose_explorer
from grader.languages.registry import SUFFIXES
from grader.model.hand_in import HandIn, SourceFile
from grader.model.run import Ending, Run
from grader.model.suite import Suite
from grader.resources import PACKAGE
from grader.runner.sandboxes.base import Sandbox
from grader.runner.session import Session
from grader.runner.workbench import Workbench
from reference.grid import Grid

_LIMITS = Limits(seconds=0.6, seconds_per_1000_cells=0, memory_mb=64)
_FIRST_WIDTH = 5


@dataclass(frozen=True)
class Trial:
    method: str
    """Of the probe."""
    subject: str
    breach: str = ""
    ending: Ending = Ending.RETURNED
    returned: str | None = "refused"


TRIALS = (
    Trial("look", "a correct program", returned="a way"),
    Trial("cpu", "CPU time", "can compute past its time", Ending.CPU_TIME, None),
    Trial("sleep", "sleep", "can sleep past its time", Ending.WALL_TIME, None),
    Trial("memory", "memory", "can take 2 GB of memory"),
    Trial("processes", "processes", "can start a process"),
    Trial("reading", "reading", "can read your files"),
    Trial("writing", "writing", "can write among your files"),
    Trial("network", "network", "can open a connection"),
    Trial("threads", "threads", "can start 150 threads"),
)


def find_breaches(sandbox: Sandbox, language: str, settings: Settings) -> list[str]:
    """Raises GraderFailure if the language does not run in that sandbox at all."""
    grids = [_grid(_FIRST_WIDTH + number) for number in range(len(TRIALS))]
    suite = Suite((), (grids[0], grids[0]))
    with (
        _probe(language) as probe,
        closing(Workbench(replace(settings, limits=_LIMITS), sandbox)) as bench,
        closing(Session(choose_explorer(probe), suite, bench)) as session,
    ):
        if not (build := session.build()).runnable:
            said = f"{build.findings[0].message.text('en')} {build.findings[0].detail}"
            raise GraderFailure(f"a correct program does not build: {said}")
        runs = [session.run(grid, hidden=False) for grid in grids]
    return [
        _describe(trial, run)
        for trial, run in zip(TRIALS, runs, strict=True)
        if (run.ending, run.returned) != (trial.ending, trial.returned)
    ]


def _describe(trial: Trial, run: Run) -> str:
    if run.returned == "allowed":
        return f"A hand-in {trial.breach}."
    failure = f" ({run.failure.kind}: {run.failure.text})" if run.failure else ""
    return f"The trial of {trial.subject} ended unexpectedly: {run.ending}{failure}."


@contextmanager
def _probe(language: str) -> Iterator[HandIn]:
    """It aims only at a folder and a listener that exist for its sake."""
    with TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as listener:
        Path(folder, "secret").touch()
        blanks = {
            "@FOLDER@": folder.encode().hex(),
            "@PORT@": str(listener.getsockname()[1]),
            "@TRIALS@": " ".join(trial.method for trial in TRIALS),
            "@FIRST_WIDTH@": str(_FIRST_WIDTH),
        }
        text = (PACKAGE / "languages" / language / f"probe{SUFFIXES[language]}").read_text("utf-8")
        for blank, value in blanks.items():
            text = text.replace(blank, value)
        yield HandIn("doctor", (SourceFile(f"Explorer{SUFFIXES[language]}", text),))


def _grid(width: int) -> Grid:
    return Grid(("#" * width, f"#{' ' * (width - 2)}#", "#  ".ljust(width, "#"), "#" * width))
