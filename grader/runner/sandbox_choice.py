"""Picks the sandbox for an invocation, by really starting each language in it."""

import sys
from collections.abc import Collection
from contextlib import closing
from pathlib import Path

from grader.config.limits import RunLimits
from grader.errors import GraderFailure, InputError
from grader.languages.registry import SUFFIXES
from grader.languages.toolchains import guest_command
from grader.runner.referee.line import Line
from grader.runner.referee.referee import await_ready
from grader.runner.sandboxes.base import Sandbox

_TRIAL_LIMITS = RunLimits(walks=0, calls_between_walks=0, seconds=0, memory_mb=64, stack_mb=8)


def choose_sandbox(
    name: str, languages: Collection[str], private: Collection[Path] = ()
) -> Sandbox:
    """The first that runs all `languages`, else the one that runs most. `auto` never is `none`.

    `private` names files that hand-ins must not read, wherever they lie.
    """
    usable: list[tuple[int, Sandbox]] = []
    problems = []
    for candidate in candidates_for(name):
        try:
            sandbox = make_sandbox(candidate, private)
            missing = [language for language in sorted(languages) if _trouble(sandbox, language)]
            # Any language that starts tells a missing toolchain from a broken sandbox.
            if len(missing) == len(languages):
                troubles = [_trouble(sandbox, language) for language in SUFFIXES]
                if all(troubles):
                    raise GraderFailure(troubles[-1])
        except GraderFailure as failure:
            problems.append(f"\n  {candidate}: {failure}")
            continue
        if not missing:
            return sandbox
        usable.append((len(missing), sandbox))
    if usable:
        return min(usable, key=lambda pair: pair[0])[1]
    raise InputError(
        f"no usable sandbox, so nothing was run.{''.join(problems)}\n"
        "Grade on Linux 5.13 or newer, or install and start Docker. `grade doctor` tries both. "
        "For code that you trust, there is `--sandbox none`."
    )


def candidates_for(name: str) -> tuple[str, ...]:
    return ("landlock", "docker") if name == "auto" else (name,)


def make_sandbox(name: str, private: Collection[Path] = ()) -> Sandbox:
    """Imports only that back end: the embedded one exists on Linux alone."""
    if name == "docker":
        from grader.runner.sandboxes.docker.sandbox import DockerSandbox

        return DockerSandbox()
    if name == "none":
        from grader.runner.sandboxes.bare import BareSandbox

        return BareSandbox()
    if sys.platform != "linux":
        raise GraderFailure("the embedded sandbox needs Linux.")
    from grader.runner.sandboxes.embedded.sandbox import EmbeddedSandbox

    return EmbeddedSandbox(private)


def _trouble(sandbox: Sandbox, language: str) -> GraderFailure | None:
    try:
        with closing(sandbox):
            command = guest_command(language, sandbox.toolchain(language), "", _TRIAL_LIMITS)
            process = sandbox.start(command)
            await_ready(process, Line(process))
            process.stop()
    except GraderFailure as failure:
        return failure
    return None
