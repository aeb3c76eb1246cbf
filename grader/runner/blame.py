"""Repeats a failure, to rule out the machine.

Before a failed build or an abnormal end is blamed on a hand-in, the toolchain has to prove that
it works, and the failure has to repeat in a new process.
"""

from collections.abc import Callable, Hashable
from typing import TypeVar

from grader.model.run import Ending, Failure

Outcome = TypeVar("Outcome")
_REPEATS = 2
# Most trial edits end so, and a failing machine shows itself in other ways.
_NORMAL_FOR_EDITS = (Ending.RAISED, Ending.CPU_TIME, Ending.WALL_TIME)


class Blame:
    """Confirms one hand-in's faults. One that has repeated is not doubted in later runs."""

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


def fault_of_run(
    ending: str, failure: Failure | None, *, in_used_process: bool, is_scored: bool
) -> Hashable:
    """What has to repeat. None after a normal end, or one that the referee has seen for itself."""
    if ending == Ending.RETURNED or ending not in tuple(Ending):
        return None
    if not is_scored and ending in _NORMAL_FOR_EDITS and not (failure and failure.limit):
        return None
    if ending == Ending.MEMORY:
        # Earlier runs may have taken the memory, and a new process never repeats that.
        return ending, in_used_process
    if failure and ending == Ending.RAISED:
        return failure.kind, failure.limit
    return ending, failure
