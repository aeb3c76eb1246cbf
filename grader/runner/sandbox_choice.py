"""Picks the sandbox for an invocation, by really starting the guests in it."""

import sys
from collections.abc import Collection
from contextlib import closing, suppress
from pathlib import Path

from grader.errors import GraderFailure, InputError, MissingVersion
from grader.languages.registry import SUFFIXES
from grader.languages.toolchains import ANY_VERSIONS, Guests, Versions
from grader.model.command import Command
from grader.model.run import RunEnded
from grader.runner.line import START_SECONDS, Line, await_ready
from grader.runner.sandboxes.base import Sandbox

_TRIAL_MB, _TRIAL_STACK_MB = 64, 8
_REMEDIES = {
    "landlock": "Counting threads takes a seccomp listener, which WSL2's mirrored networking "
    "and some containers keep for themselves, or else a user namespace and a user other than root.",
    "chroot": "This kernel ignores resource limits.",
    "docker": "Boot Linux with cgroup v2; for a rootless engine also set "
    "'Delegate=cpu memory pids' in user@.service.",
}


def choose_sandbox(
    name: str,
    languages: Collection[str],
    private: Collection[Path] = (),
    versions: Versions = ANY_VERSIONS,
    guests: Collection[Guests] = (),
) -> Sandbox:
    """The first that runs all `languages`, else the one that runs most. `auto` never is `none`.

    `private` names files that hand-ins must not read, wherever they lie. No other version
    ever stands in for one of `versions`. `guests` are those of the tasks.
    """
    usable: list[tuple[int, Sandbox]] = []
    problems, lacks_version = [], False
    for candidate in candidates_for(name):
        if candidate == "chroot" and (usable or lacks_version):
            continue  # It has the same toolchains as `landlock`.
        try:
            with closing(make_sandbox(candidate, private, versions)) as sandbox:
                missing = _missing(sandbox, languages, guests)
        except GraderFailure as failure:
            problems.append(f"\n  {candidate}: {failure}")
            lacks_version |= isinstance(failure, MissingVersion)
            continue
        if not missing:
            return sandbox
        usable.append((len(missing), sandbox))
    if usable:
        return min(usable, key=lambda pair: pair[0])[1]
    if lacks_version:
        wanted = " and ".join(f"{each.title()} {versions[each]}" for each in versions)
        raise InputError(
            f"this course is graded with {wanted}, so nothing was run.{''.join(problems)}\n"
            f"To change the course's version, which can change grades, set `version` under "
            f"[{', '.join(versions)}] in grade.toml."
        )
    raise InputError(
        f"no usable sandbox, so nothing was run.{''.join(problems)}\n"
        "Grade on Linux 5.13 or newer, or install and start Docker. `grade doctor` tries each. "
        "For code that you trust, there is `--sandbox none`."
    )


def candidates_for(name: str) -> tuple[str, ...]:
    return ("landlock", "chroot", "docker") if name == "auto" else (name,)


def make_sandbox(
    name: str, private: Collection[Path] = (), versions: Versions = ANY_VERSIONS
) -> Sandbox:
    """Imports only that back end: the embedded ones exist on Linux alone."""
    if name == "docker":
        from grader.runner.sandboxes.docker.sandbox import DockerSandbox

        return DockerSandbox(versions)
    if name == "none":
        from grader.runner.sandboxes.bare import BareSandbox

        return BareSandbox(versions)
    if sys.platform != "linux":
        raise GraderFailure("it needs Linux.")
    if name == "chroot":
        from grader.runner.sandboxes.embedded.chroot import ChrootSandbox

        return ChrootSandbox(private, versions)
    from grader.runner.sandboxes.embedded.sandbox import LandlockSandbox

    return LandlockSandbox(private, versions)


def _missing(sandbox: Sandbox, languages: Collection[str], guests: Collection[Guests]) -> list[str]:
    """The languages that fail to start. Raises GraderFailure if the sandbox is unusable."""
    missing = []
    for language in sorted(languages):
        if isinstance(trouble := trouble_starting(sandbox, language, guests), MissingVersion):
            raise trouble
        missing += [language] if trouble else []
    prove_limits(sandbox)
    # Any language that starts tells a missing toolchain from a broken sandbox.
    if missing and len(missing) == len(languages):
        troubles = [trouble_starting(sandbox, language, guests) for language in SUFFIXES]
        if all(troubles):
            raise GraderFailure(troubles[-1])
    return missing


def prove_limits(sandbox: Sandbox) -> None:
    """Tries the limits on memory and threads, which a kernel or an engine may silently ignore."""
    if sandbox.name == "none":
        return
    process, said = sandbox.start(Command((), _TRIAL_MB)), b""
    try:
        (line := Line(process)).allow(START_SECONDS, 100)
        with suppress(RunEnded):
            said = line.receive()
    finally:
        ended = process.stop()
    if not said:
        raise GraderFailure(f"a confined process does not start: {ended.stderr.strip()}")
    if said != b".":
        ignored = " and ".join(said.decode().split()[:-1])
        raise GraderFailure(f"the limit on {ignored} does not hold. {_REMEDIES[sandbox.name]}")


def trouble_starting(
    sandbox: Sandbox, language: str, guests: Collection[Guests]
) -> GraderFailure | None:
    """Why the language, or one of these guests in it, does not start there, or None."""
    try:
        runtime = sandbox.toolchain(language)
        for guest in dict.fromkeys(each[language] for each in guests if language in each):
            toolchain = sandbox.provide(runtime, guest.guest_recipe(runtime))
            process = sandbox.start(guest.guest_command(toolchain, "", _TRIAL_MB, _TRIAL_STACK_MB))
            await_ready(process, Line(process))
            process.stop()
    except GraderFailure as failure:
        return failure
    return None
