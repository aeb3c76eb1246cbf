"""`grade doctor`: in each sandbox, a probe tries to get past each limit."""

import socket
import textwrap
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from grader.config.settings import Settings
from grader.errors import GraderFailure, InputError
from grader.exercises.registry import KINDS
from grader.languages.registry import SUFFIXES
from grader.model.run import Ending
from grader.runner.probe import TrialResult, Trials, prove
from grader.runner.sandbox_choice import candidates_for, choose_sandbox, make_sandbox, prove_limits
from grader.runner.sandboxes.base import Sandbox
from grader.runner.workbench import Workbench

_MEMORY_MB, _STACK_MB = 64, 128
_WIDTH = 79
_INDENT = " " * 11
_REMEDIES = {
    "landlock": "Grade with `--sandbox docker`, or try a newer kernel.",
    "chroot": "Grade on a kernel with Landlock, or with `--sandbox docker`.",
    "docker": "Update Docker and use its default runtime, or grade on Linux with "
    "`--sandbox landlock`.",
    "none": "This is no sandbox. Use it only for code that you trust.",
}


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
_ALL_HELD = f"runs. Limits hold: {', '.join(trial.subject for trial in TRIALS if trial.breach)}."


@dataclass
class _Health:
    sandbox: str
    running: list[str] = field(default_factory=list)
    leaks: bool = False


def check_sandboxes(name: str, settings: Settings) -> bool:
    """True if the sandbox that `grade --sandbox NAME` would take holds every language."""
    healths: dict[str, _Health] = {}
    for each in candidates_for(name):
        # Where `landlock` runs, `chroot` would copy the toolchains for nothing.
        if not (each == "chroot" and name == "auto" and healths["landlock"].running):
            healths[each] = _examine(each, settings)
    guests = [kind.guests() for kind in KINDS.values()]
    try:
        chosen = healths.get(
            best := choose_sandbox(name, SUFFIXES, (), settings.versions, guests).name,
            _Health(best),
        )
    except InputError:
        chosen = _Health(name)
    click.echo(textwrap.fill(_conclusion(chosen), _WIDTH))
    return len(chosen.running) == len(SUFFIXES) and not chosen.leaks


def _examine(name: str, settings: Settings) -> _Health:
    click.echo(name)
    health, causes = _Health(name), set()
    sandbox = None
    for language in SUFFIXES:
        try:
            with closing(sandbox := sandbox or make_sandbox(name, (), settings.versions)):
                prove_limits(sandbox)
            breaches = find_breaches(sandbox, language, settings)
        except GraderFailure as failure:
            cause = "the same." if str(failure) in causes else str(failure)
            causes.add(str(failure))
            _line("MISSING", f"{language.title()}: {cause}")
            continue
        version = sandbox.toolchain(language).version
        health.running.append(language)
        health.leaks |= bool(breaches)
        if breaches:
            _line("FAILED", "\n".join([f"{version} runs, but:", *breaches, _REMEDIES[name]]))
        else:
            _line("ok", f"{version} {_ALL_HELD}")
    click.echo()
    return health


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


def _conclusion(chosen: _Health) -> str:
    if not chosen.running:
        return "No usable sandbox: `grade` would run nothing. Mend one of the above."
    if chosen.leaks:
        return f"Not safe: `grade` would use {chosen.sandbox}, which failed a trial."
    if missing := [language.title() for language in SUFFIXES if language not in chosen.running]:
        return (
            f"Partly ready: `grade` would use {chosen.sandbox}, and {' and '.join(missing)} "
            "hand-ins would not be graded."
        )
    return f"Ready: `grade` will use {chosen.sandbox}."


def _line(status: str, text: str) -> None:
    indent = f"  {status}".ljust(len(_INDENT))
    for paragraph in text.splitlines():
        # Paths and commands stay whole, so that they can be copied.
        wrapper = textwrap.TextWrapper(
            _WIDTH, indent, _INDENT, break_long_words=False, break_on_hyphens=False
        )
        click.echo(wrapper.fill(paragraph))
        indent = _INDENT
