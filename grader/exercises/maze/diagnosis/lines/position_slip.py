"""Says what a program's variables hold at a fault in its position or heading."""

from collections.abc import Iterator
from typing import Any

from grader.exercises.maze.diagnosis.clue import place
from grader.exercises.maze.diagnosis.lines.bearings import compass_word
from grader.exercises.maze.diagnosis.lines.position import Faults
from grader.exercises.maze.diagnosis.lines.reckoning import Reckoning
from grader.exercises.maze.diagnosis.lines.replay import show
from grader.exercises.maze.diagnosis.lines.slip import Area, Slip
from grader.exercises.maze.diagnosis.lines.tracks import Track, true_steps
from grader.exercises.maze.diagnosis.tracing import WalkSpan
from grader.exercises.maze.diagnosis.trail import cells_stood_on
from grader.messages import Message, message
from reference.direction import START_HEADING


def position_slip(faults: Faults) -> Slip:
    reckoning, first = faults.reckoning, faults.wrong[0]
    is_heading = faults.kind in ("turn", "start_heading")
    track = reckoning.heading if is_heading else reckoning.position
    assert track
    why = [*(_heading if is_heading else _position)(reckoning, track, first)]
    written = {write.name for node in first.nodes for write in node.statement.writes}
    names = {name for part in range(len(track.names)) for name in track.names_behind(part)}
    if first.step and written.isdisjoint(names):
        why.append(message("lines.nothing_writes", name=track.label))
    # Without the heading, a wrong move may as well come of a wrong turn long before.
    is_a_guess = faults.kind == "move" and not reckoning.heading and first.step > 1
    return Slip(
        Area.POSITION, first, faults.scores, tuple(why), faults.right, is_a_guess=is_a_guess
    )


def _heading(reckoning: Reckoning, track: Track, span: WalkSpan) -> Iterator[Message]:
    run, compass = reckoning.executions.index(span.execution), reckoning.compass or {}
    due = START_HEADING
    if update := reckoning.updates.get((run, span.step)):
        due = compass[update.before].turned(update.direction)
    seen = {value for of_run in track.values for value in of_run}
    right = [_assignments(track, each, span) for each in seen if compass.get(each) == due]
    yield message(
        "lines.heading" if right else "lines.heading_alone",
        when_key=_when(span),
        values=_assignments(track, track.values[run][span.step], span),
        due="".join(right),
        true_key=compass_word(due),
    )


def _position(reckoning: Reckoning, track: Track, span: WalkSpan) -> Iterator[Message]:
    run, step = reckoning.executions.index(span.execution), span.step
    values, cells = track.values[run], cells_stood_on(span.execution.attempt, step)
    if not step or (values[step - 1] == cells[-2] and len(set(track.labels)) > 1):
        parts = zip(track.labels, values[step], cells[-1], strict=True)
        if wrong := ", ".join(
            f"{label} = {value}" for label, value, true in parts if value != true
        ):
            yield message(
                "lines.position", when_key=_when(span), values=wrong, cell=place(cells[-1])
            )
    else:
        # It counts from another origin, or keeps one index for both.
        move, due = reckoning.updates[run, step].move, true_steps(span.execution)[step]
        yield message("lines.moved", name=track.label, move=str(move), due=str(due))


def _assignments(track: Track, value: Any, span: WalkSpan) -> str:
    """Of four flags, those that are set."""
    parts = list(zip(track.labels, value if len(track.labels) > 1 else [value], strict=True))
    parts = [part for part in parts if part[1] is not False] or parts
    return ", ".join(f"{label} = {show(each, span.execution.program)}" for label, each in parts)


def _when(span: WalkSpan) -> str:
    return "lines.after_that_step" if span.step else "lines.at_the_start"
