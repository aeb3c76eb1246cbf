"""The traced copy of a Java hand-in among its other files, and the lines that a trace has run."""

from collections.abc import Collection
from contextlib import suppress

from grader.diagnosis.execution import FORGED, unpack_events
from grader.exercises.tests.feedback.lab import Trace
from grader.languages.java.tracing import traced_copy
from grader.languages.tracing import TracedCopy, Watcher
from grader.model.hand_in import Files
from grader.model.run import Location


def traced(
    files: Files, used: Collection[str], watcher: Watcher | None = None
) -> tuple[TracedCopy, Files] | None:
    with suppress(RecursionError):
        if copy := traced_copy([file for file in files if file.path in used], watcher):
            return copy, tuple({file.path: file for file in (*files, *copy.files)}.values())
    return None


def lines_in(trace: Trace) -> tuple[Location, ...]:
    """By the time at which each last ran."""
    with suppress(*FORGED):
        events = reversed(unpack_events(trace.events))
        begun = dict.fromkeys(each[0] for each in events if each[0] != "end" and len(each) == 2)
        lines = (
            Location(statement.path, line)
            for statement in map(trace.copy.statements.__getitem__, begun)
            for line in range(statement.last_line, statement.line - 1, -1)
        )
        return tuple(dict.fromkeys(lines))[::-1]
    return ()
