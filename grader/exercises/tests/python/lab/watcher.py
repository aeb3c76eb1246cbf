"""Goes into the traced copy of a hand-in, beside the tracer."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from grader.languages.python.tracer import Tracer


def forget_calls(tracer: Tracer) -> None:
    """Those of test code at the top level. The variables that were set there stay known."""
    tracer.catch_up()
    tracer.events[:] = [event for event in tracer.events if not event[1]]
    tracer.next_step()
