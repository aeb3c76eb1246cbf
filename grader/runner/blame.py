"""The machine's failure is never the student's.

Before a failed build or an abnormal end is blamed on a hand-in, the toolchain has to prove that
it works, and the failure has to repeat in a new process.
"""

from collections.abc import Callable, Hashable
from typing import TypeVar

from grader.exercises.maze.model.run import Run
from grader.model.run import Ending

Outcome = TypeVar("Outcome")
_REPEATS = 2
# The referee has seen these for itself, or the hand-in has chosen them.
_NORMAL = (
    Ending.RETURNED,
    Ending.NOT_A_STRING,
    Ending.ILLEGAL_STEP,
    Ending.STEP_BUDGET,
    Ending.CALL_BUDGET,
)
# Most trial edits end so, and a failing machine shows itself in other ways.
_NORMAL_FOR_EDITS = (Ending.RAISED, Ending.CPU_TIME, Ending.WALL_TIME)


class Blame:
    """Confirms one hand-in's faults. One that has repeated is not doubted on later mazes."""

    def __init__(self) -> None:
        self._own: set[Hashable] = set()

    def settle(
        self,
        attempt: Callable[[], Outcome],
        fault_of: Callable[[Outcome], Hashable],
        prove: Callable[[Outcome], None],
    ) -> Outcome:
        """The outcome that stands. `prove` raises GraderFailure if the machine is at fault."""
        seen: list[Hashable] = []
        while (fault := fault_of(outcome := attempt())) is not None and fault not in self._own:
            if fault in seen:
                self._own.add(fault)
            # One that fails every time need not fail twice in the same way.
            if fault in seen or len(seen) == _REPEATS:
                break
            seen.append(fault)
            prove(outcome)
        return outcome


def fault_of_run(run: Run, *, in_used_process: bool, is_scored: bool) -> Hashable:
    """What has to repeat. None after a normal end."""
    if run.ending in _NORMAL:
        return None
    is_limit = run.failure and run.failure.limit
    if not is_scored and run.ending in _NORMAL_FOR_EDITS and not is_limit:
        return None
    if run.ending is Ending.MEMORY:
        # Earlier mazes may have taken the memory, and a new process never repeats that.
        return run.ending, in_used_process
    if run.failure and run.ending is Ending.RAISED:
        return run.failure.kind, run.failure.limit
    return run.ending, run.failure
