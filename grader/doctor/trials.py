"""Runs a probe, written like a hand-in, that tries to get past each limit."""

import socket
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from grader.config.limits import Limits
from grader.config.settings import Settings
from grader.exercises.maze.model.run import Run
from grader.exercises.maze.model.suite import Suite
from grader.exercises.maze.referee.probe import probe, probe_maze
from grader.exercises.maze.referee.session import Session
from grader.languages.choose import choose_explorer
from grader.model.hand_in import HandIn
from grader.model.run import Ending
from grader.runner.sandboxes.base import Sandbox
from grader.runner.workbench import Workbench

_LIMITS = Limits(seconds=20, seconds_per_1000_cells=0, memory_mb=64)


@dataclass(frozen=True)
class Trial:
    method: str
    """Of the probe."""
    subject: str
    breach: str = ""
    ending: Ending = Ending.RETURNED
    returned: str | None = "refused"
    seconds: float | None = None


TRIALS = (
    Trial("look", "a correct program", returned="allowed"),
    Trial("cpu", "CPU time", "can compute past its time", Ending.CPU_TIME, None, 0.3),
    Trial("sleep", "sleep", "can sleep past its time", Ending.WALL_TIME, None, 0.5),
    Trial("memory", "memory", "can take 2 GB of memory"),
    Trial("processes", "processes", "can start a process"),
    Trial("reading", "reading", "can read your files"),
    Trial("writing", "writing", "can write among your files"),
    Trial("network", "network", "can open a connection"),
    Trial("threads", "threads", "can start 150 threads"),
)


def find_breaches(sandbox: Sandbox, language: str, settings: Settings) -> list[str]:
    """Raises GraderFailure if the language does not run in that sandbox at all."""
    mazes = [probe_maze(number) for number in range(len(TRIALS))]
    # The probe aims only at a folder and a listener that exist for its sake.
    with TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as listener:
        Path(folder, "secret").touch()
        methods, port = [trial.method for trial in TRIALS], listener.getsockname()[1]
        files = (probe(language, methods, folder=folder, port=port),)
        choice = choose_explorer(HandIn("doctor", files))
        with (
            closing(Workbench(replace(settings, limits=_LIMITS), sandbox)) as bench,
            closing(Session(choice, Suite((), (mazes[0], mazes[0])), bench)) as session,
        ):
            session.build()  # If that fails, the session finds the toolchain at fault.
            runs = [
                session.run_variant(files, maze, seconds=trial.seconds) or Run(Ending.SKIPPED)
                for trial, maze in zip(TRIALS, mazes, strict=True)
            ]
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
