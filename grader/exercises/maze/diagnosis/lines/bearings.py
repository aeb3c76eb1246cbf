"""Names a fault in position or heading, says what its variables hold, and finds it elsewhere."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice, pairwise
from typing import Any

from grader.exercises.maze.diagnosis.lines.position import Faults
from grader.exercises.maze.diagnosis.lines.reckoning import Reckoning
from grader.exercises.maze.diagnosis.lines.tracks import Track, true_steps
from grader.exercises.maze.diagnosis.lines.weights import Book
from grader.exercises.maze.diagnosis.mistake import Mistake, Params, place
from grader.exercises.maze.diagnosis.tracing import Area, TracedSlip, TracedWalk, WalkSpan
from grader.exercises.maze.diagnosis.trail import cells_stood_on, headings
from grader.exercises.maze.model.attempt import Attempt
from grader.messages import Message, message
from reference.direction import Direction, Heading

Turn = tuple[Heading, Direction]


def turns_of(attempt: Attempt) -> Iterator[Turn]:
    return ((old, old.direction_to(new)) for old, new in pairwise(headings(attempt)))


class Bearings:
    def __init__(self, faults: Faults) -> None:
        self._faults, self._reckoning = faults, faults.reckoning
        self._traced = {m.execution.attempt.maze.grid: m for m in reversed(faults.wrong)}

    def first_step(self, attempt: Attempt) -> int | None:
        """None if it does not show on this maze, or if there is no telling."""
        if self._faults.kind.startswith("start"):
            return 0
        if span := self._traced.get(attempt.maze.grid):
            return span.step
        wrong, right = self._turns
        for step, turn in enumerate(turns_of(attempt), start=1):
            if turn not in right or turn in wrong:
                return step if turn in wrong and turn not in right else None
        return None

    def is_sure(self, attempt: Attempt, step: int) -> bool:
        """Whether all steps before that one are known to be free of it."""
        if (first := self.first_step(attempt)) is not None:
            return first >= step
        wrong, right = self._turns
        return (right - wrong).issuperset(islice(turns_of(attempt), max(0, step - 1)))

    @cached_property
    def _turns(self) -> tuple[set[Turn], set[Turn]]:
        """Those that were booked wrongly and rightly, while the program knew its heading."""
        executions, compass = self._reckoning.executions, self._reckoning.compass
        turns = [list(zip(turns_of(e.attempt), e.steps, strict=False)) for e in executions]
        seen: tuple[set[Turn], set[Turn]] = set(), set()
        for run, step, kind, is_right in self._reckoning.judged():
            turn = turns[run][step - 1][0]
            before = self._reckoning.updates[run, step].before
            if kind == self._faults.kind and (not compass or compass.get(before) == turn[0]):
                seen[is_right].add(turn)
        return seen

    def mistake(self, attempt: Attempt) -> Mistake | None:
        if attempt.map_correct or (step := self.first_step(attempt)) is None:
            return None
        params: Params = {}
        if step:
            heading, direction = list(turns_of(attempt))[step - 1]
            params = {
                "direction": direction.name,
                "facing_key": compass_word(heading),
                "towards_key": compass_word(heading.turned(direction)),
                "cell": place(cells_stood_on(attempt, step)[-1]),
            }
        code, variant = self.name
        return Mistake(code, attempt, variant, params, step)

    @cached_property
    def name(self) -> tuple[str, str]:
        """The code and the variant of its finding."""
        faults, reckoning = self._faults, self._reckoning
        if code := {"start_heading": "rotated", "start_position": "shifted"}.get(faults.kind):
            return code, "traced"
        truth = list(map(true_steps, reckoning.executions))
        moves = [(u, truth[run][step]) for (run, step), u in reckoning.updates.items() if u.move]
        axes, turns = {true for _, true in moves}, {update.direction for update, _ in moves}
        if len(moves) > 2 and all(update.move == (0, 0) for update, _ in moves):
            return "sheared", "never"
        # East and west are also exchanged if left and right are, but not if one of them is wrong.
        may_be_mirrored = faults.kind == "move" or {Direction.LEFT, Direction.RIGHT} <= turns
        is_mirrored = {(1, 0), (-1, 0)} <= axes and all(u.move == (-x, y) for u, (x, y) in moves)
        if may_be_mirrored and is_mirrored:
            return "mirrored", "east_west"
        if faults.kind == "turn":
            return "wrong_heading", "traced"
        if {(0, 1), (0, -1)} <= axes and all(u.move == (x, -y) for u, (x, y) in moves):
            return "mirrored", "north_south"
        by_direction = {(update.direction, update.move) for update, _ in moves}
        is_fixed = len(by_direction) == len({direction for direction, _ in by_direction})
        is_fixed &= len({move for _, move in by_direction}) > 1
        if is_fixed and len({(u.direction, true) for u, true in moves}) > len(by_direction) + 1:
            return "relative_as_absolute", "traced"
        return "sheared", "traced"


def compass_word(heading: Heading) -> str:
    return f"findings.{heading.name.lower()}"


def position_slip(faults: Faults) -> TracedSlip:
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
    scores = faults.scores.copy()
    if Bearings(faults).name[0] == "relative_as_absolute":
        # What it lacks is a turn with each walk, whatever its tables and first values are.
        execution, is_a_guess = first.execution, False
        for number in scores.keys() - {n.number for n in execution.nodes if n.step}:
            scores[number] *= Book.SET_UP
    return TracedSlip(Area.POSITION, first, scores, tuple(why), faults.right, is_a_guess=is_a_guess)


def _heading(reckoning: Reckoning, track: Track, span: WalkSpan) -> Iterator[Message]:
    run, compass = reckoning.executions.index(span.execution), reckoning.compass or {}
    due = headings(span.execution.attempt, span.step)[-1]
    seen = {v: e for e, run in zip(reckoning.executions, track.values, strict=True) for v in run}
    right = [_assignments(track, v, e) for v, e in seen.items() if compass.get(v) == due]
    yield message(
        "lines.heading" if right else "lines.heading_alone",
        when_key=_when(span),
        values=_assignments(track, track.values[run][span.step], span.execution),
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


def _assignments(track: Track, value: Any, execution: TracedWalk) -> str:
    """Of four flags, those that are set."""
    parts = list(zip(track.labels, value if len(track.labels) > 1 else [value], strict=True))
    parts = [part for part in parts if part[1] is not False] or parts
    return ", ".join(f"{label} = {execution.notation(each)}" for label, each in parts)


def _when(span: WalkSpan) -> str:
    return "lines.after_that_step" if span.step else "lines.at_the_start"
