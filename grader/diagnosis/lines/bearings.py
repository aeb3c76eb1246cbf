"""Words a fault in position or heading, and finds it again on mazes that were not traced."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any

from grader.diagnosis.clue import Clue, Params, place
from grader.diagnosis.lines.belief import Track, true_steps
from grader.diagnosis.lines.position import Faults
from grader.diagnosis.lines.replay import believed_position, show
from grader.diagnosis.lines.slip import Area, Slip
from grader.diagnosis.lines.suspicion import Moment
from grader.diagnosis.trail import HEADINGS, cells_stood_on
from grader.messages import Message, message
from grader.model.attempt import Attempt
from grader.model.run import WALK_EVENTS
from reference.direction import START_HEADING, Direction, Heading

Turn = tuple[Heading, Direction]


def turns_of(attempt: Attempt) -> Iterator[Turn]:
    heading = START_HEADING
    for move in attempt.run.moves:
        yield heading, heading.direction_to(after := HEADINGS[WALK_EVENTS.index(move)])
        heading = after


class Bearings:
    def __init__(self, faults: Faults) -> None:
        self._faults, self._reckoning = faults, faults.reckoning
        self._traced = {m.execution.attempt.maze.grid: m for m in reversed(faults.wrong)}

    def first_step(self, attempt: Attempt) -> int | None:
        """None if it does not show on this maze, or if there is no telling."""
        if self._faults.kind.startswith("start"):
            return 0
        if moment := self._traced.get(attempt.maze.grid):
            return moment.step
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
        turns = [list(zip(turns_of(e.attempt), e.walks, strict=False)) for e in executions]
        seen: tuple[set[Turn], set[Turn]] = set(), set()
        for run, step, kind, is_right in self._reckoning.judged():
            turn = turns[run][step - 1][0]
            before = self._reckoning.updates[run, step].before
            if kind == self._faults.kind and (not compass or compass.get(before) == turn[0]):
                seen[is_right].add(turn)
        return seen

    def clue(self, attempt: Attempt) -> Clue | None:
        if attempt.map_correct or (step := self.first_step(attempt)) is None:
            return None
        params: Params = {}
        if step:
            heading, direction = list(turns_of(attempt))[step - 1]
            params = {
                "direction": direction.name,
                "facing_key": _compass_word(heading),
                "towards_key": _compass_word(heading.turned(direction)),
                "cell": place(cells_stood_on(attempt, step)[-1]),
            }
        code, variant = self._name
        return Clue(code, attempt, variant, params, step)

    @cached_property
    def _name(self) -> tuple[str, str]:
        faults, reckoning = self._faults, self._reckoning
        if faults.kind != "move":
            codes = {"start_heading": "rotated", "start_position": "shifted"}
            return codes.get(faults.kind, "wrong_heading"), "traced"
        truth = list(map(true_steps, reckoning.executions))
        moves = [(u, truth[run][step]) for (run, step), u in reckoning.updates.items() if u.move]
        axes = {true for _, true in moves}
        if {(1, 0), (-1, 0)} <= axes and all(u.move == (-x, y) for u, (x, y) in moves):
            return "mirrored", "east_west"
        if {(0, 1), (0, -1)} <= axes and all(u.move == (x, -y) for u, (x, y) in moves):
            return "mirrored", "north_south"
        by_direction = {(update.direction, update.move) for update, _ in moves}
        is_fixed = len(by_direction) == len({direction for direction, _ in by_direction})
        if is_fixed and len({(u.direction, true) for u, true in moves}) > len(by_direction) + 1:
            return "relative_as_absolute", "traced"
        return "sheared", "traced"

    @property
    def slip(self) -> Slip:
        faults, first = self._faults, self._faults.wrong[0]
        why = (*self._values(first), *self._gap(first))
        return Slip(Area.POSITION, first, faults.scores, why, faults.right)

    def _values(self, moment: Moment) -> Iterator[Message]:
        reckoning, step = self._reckoning, moment.step
        run, attempt = reckoning.executions.index(moment.execution), moment.execution.attempt
        when = {"when_key": "lines.after_that_step" if step else "lines.at_the_start"}
        if self._faults.kind in ("turn", "start_heading") and reckoning.heading:
            true = (
                Heading(WALK_EVENTS.index(attempt.run.moves[step - 1])) if step else START_HEADING
            )
            if step and reckoning.compass:
                update = reckoning.updates[run, step]
                true = reckoning.compass[update.before].turned(update.direction)
            compass, value = reckoning.compass or {}, reckoning.heading.values[run][step]
            seen = {
                each for *_, before, after in reckoning.heading.changes for each in (before, after)
            }
            due = [each for each in seen if compass.get(each) == true]
            values = _assignments(reckoning.heading, value, moment)
            if due:
                right = _assignments(reckoning.heading, due[0], moment)
                yield message(
                    "lines.heading", values=values, due=right, true_key=_compass_word(true), **when
                )
            else:
                yield message(
                    "lines.heading_alone", values=values, true_key=_compass_word(true), **when
                )
        elif reckoning.position and (believed := believed_position(reckoning, run, step, raw=True)):
            labels, cell = reckoning.position.labels, cells_stood_on(attempt, step)[-1]
            if labels[0] == labels[1] or (
                reckoning.position.values[run][0] != cells_stood_on(attempt, 0)[0] and step
            ):
                before = reckoning.position.values[run][step - 1] if step else believed
                yield message(
                    "lines.moved",
                    name=reckoning.position.label,
                    before=str(before),
                    after=str(believed),
                )
                return
            wrong = [axis for axis in (0, 1) if believed[axis] != cell[axis]]
            if wrong:
                values = ", ".join(f"{labels[axis]} = {believed[axis]}" for axis in wrong)
                yield message("lines.position", values=values, cell=place(cell), **when)

    def _gap(self, moment: Moment) -> tuple[Message, ...]:
        """If nothing has written the variable, something is missing near the walk."""
        track = self._reckoning.heading if self._faults.kind == "turn" else self._reckoning.position
        written = {write.name for node in moment.nodes for write in node.statement.writes}
        if not moment.step or not track or not written.isdisjoint(track.names):
            return ()
        return (message("lines.nothing_writes", name=track.label),)


def _compass_word(heading: Heading) -> str:
    return f"findings.{heading.name.lower()}"


def _assignments(track: Track, value: Any, moment: Moment) -> str:
    """Of four flags, those that are set."""
    parts = list(zip(track.labels, value if len(track.labels) > 1 else [value], strict=True))
    parts = [part for part in parts if part[1] is not False] or parts
    return ", ".join(f"{label} = {show(each, moment.execution.program)}" for label, each in parts)
