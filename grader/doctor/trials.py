"""Runs a probe, written like a hand-in, that tries to get past each limit."""

import socket
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.config.settings import Settings
from grader.exercises.registry import KINDS
from grader.model.run import Ending
from grader.runner.probe import TrialResult, Trials, prove
from grader.runner.sandboxes.base import Sandbox
from grader.runner.workbench import Workbench

_MEMORY_MB, _STACK_MB = 64, 128


@dataclass(frozen=True)
class Trial:
    method: str
    """Of the probe."""
    subject: str
    breach: str = ""
    ending: Ending = Ending.RETURNED
    returned: str | None = "refused"
    seconds: float = 20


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
    probe = next(filter(None, (kind.probe() for kind in KINDS.values())))
    # The probe aims only at a folder and a listener that exist for its sake.
    with TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as listener:
        Path(folder, "secret").touch()
        seconds = {trial.method: trial.seconds for trial in TRIALS}
        trials = Trials(seconds, _MEMORY_MB, _STACK_MB, folder, listener.getsockname()[1])
        with closing(Workbench(settings, sandbox)) as bench:
            prove(probe, bench, language, (_MEMORY_MB, _STACK_MB))
            results = probe(bench, language, trials)
    return [
        _describe(trial, result)
        for trial, result in zip(TRIALS, results, strict=True)
        if result[:2] != (trial.ending, trial.returned)
    ]


def _describe(trial: Trial, result: TrialResult) -> str:
    if result.said == "allowed":
        return f"A hand-in {trial.breach}."
    failure = f" ({result.failure.kind}: {result.failure.text})" if result.failure else ""
    return f"The trial of {trial.subject} ended unexpectedly: {result.ending}{failure}."
