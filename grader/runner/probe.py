"""A correct program, written like a hand-in, that makes trials of a sandbox."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from grader.errors import GraderFailure
from grader.model.run import Ending, Failure
from grader.runner.workbench import Workbench

_PROOFS = {
    "look": "run",
    "room_for_threads": "start as many threads as a hand-in may",
    "room_for_memory": "take as much memory as a hand-in may",
}


@dataclass(frozen=True)
class Trials:
    seconds: dict[str, float]
    """By the name of each trial to make."""
    memory_mb: int
    stack_mb: int
    folder: str = "/"
    port: int = 0
    """With `folder`, what the trials of files and network aim at."""


class TrialResult(NamedTuple):
    ending: str
    said: str | None
    """`allowed` or `refused`."""
    failure: Failure | None


class Probe(Protocol):
    def __call__(self, bench: Workbench, language: str, trials: Trials) -> Sequence[TrialResult]:
        """Makes them in a kind's own guest. Raises GraderFailure if that is not possible."""


def prove(
    probe: Probe,
    bench: Workbench,
    language: str,
    sizes_mb: tuple[int, int],
    ending: str = "",
    failure: Failure | None = None,
) -> None:
    """Raises GraderFailure unless a correct program can do what a hand-in, which ended so, could
    not. Nothing else should be running: it would take the room that the proof needs."""
    bench.verify(language)
    trial = "look"
    if ending == Ending.MEMORY:
        trial = "room_for_memory"
    elif failure and failure.limit.startswith("thread"):
        trial = "room_for_threads"
    (result,) = probe(bench, language, Trials({trial: 20}, *sizes_mb))
    if result.said != "allowed":
        said = f"{result.failure.kind} {result.failure.text}" if result.failure else result.said
        raise GraderFailure(
            f"on this machine even a correct program cannot {_PROOFS[trial]} "
            f"({said or result.ending}). Is it short of memory, or is `ulimit -u` low?"
        )
