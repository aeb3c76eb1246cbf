"""Judges each change of a program's position and heading, under one reading of them."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import permutations
from typing import NamedTuple

from grader.exercises.maze.diagnosis.lines.tracks import Track, true_steps
from grader.exercises.maze.diagnosis.lines.weights import Cost
from grader.exercises.maze.diagnosis.tracing import TracedWalk
from grader.exercises.maze.diagnosis.trail import HEADINGS, OFFSETS
from grader.languages.tracing import SHARED
from reference.direction import START_HEADING, Cell, Direction, Heading

Compass = dict[Hashable, Heading]
"""What each value of the program's heading stands for."""

_MAX_VALUES = 5
_SPELLINGS = (
    "n north nord norden",
    "e o east ost osten",
    "s south sued sueden süd süden",
    "w west westen",
)


class Update(NamedTuple):
    """What one walk did to the program's variables."""

    before: Hashable
    direction: Direction
    after: Hashable
    move: Cell | None


@dataclass(frozen=True)
class Reckoning:
    executions: Sequence[TracedWalk]
    position: Track | None
    heading: Track | None = None
    compass: Compass | None = None

    @cached_property
    def updates(self) -> dict[tuple[int, int], Update]:
        """By run and walk."""
        changes = self.position.changes if self.position else ()
        moves = {(run, step): (b[0] - a[0], b[1] - a[1]) for run, step, a, b in changes}
        turns = self.heading.changes if self.heading else ((*key, None, None) for key in moves)
        return {
            (run, step): Update(
                before,
                Direction(self.executions[run].steps[step - 1].argument),
                after,
                moves.get((run, step)),
            )
            for run, step, before, after in turns
        }

    @property
    def names(self) -> set[str]:
        found = filter(None, (self.position, self.heading))
        return {
            name for t in found for part in range(len(t.names)) for name in t.names_behind(part)
        }

    @cached_property
    def start(self) -> Hashable:
        return (
            next((v[0] for v in self.heading.values if v and v[0] is not None), None)
            if self.heading
            else None
        )

    def update(self, execution: TracedWalk, step: int) -> Update | None:
        return self.updates.get((self.executions.index(execution), step))

    def stray_after(self, execution: TracedWalk, step: int) -> Hashable:
        """The heading's value after that walk, if it stands for no compass direction."""
        update = self.update(execution, step)
        return update.after if update and update.after not in (self.compass or ()) else None

    def judged(self) -> Iterator[tuple[int, int, str, bool]]:
        """The run, the walk, `turn` or `move`, and whether that was right."""
        truth = list(map(true_steps, self.executions))
        lost: set[int] = set()
        for (run, step), update in self.updates.items():
            verdicts = _verdicts(update, self.compass) if self.compass else {}
            if not self.compass and run not in lost:
                # Without the heading, whatever follows a wrong move may just follow from it.
                verdicts = {"move": update.move == truth[run][step]}
                lost |= set() if verdicts["move"] else {run}
            if not self.executions[run].calls[step] and update.move == (0, 0):
                # It crashed, maybe before it came to these lines.
                verdicts = (
                    {"turn": verdicts.get("turn", True)} if update.before != update.after else {}
                )
            yield from ((run, step, kind, is_right) for kind, is_right in verdicts.items())

    def faults(self, compass: Compass) -> float:
        """How many different things would have to be wrong."""
        costs: dict[Hashable, float] = {}
        errors: dict[Hashable, Hashable] = {}
        for update in self._distinct:
            verdicts = _verdicts(update, compass)
            if not verdicts:
                costs[update[:3]] = Cost.UNKNOWN_VALUE
            elif not verdicts["turn"]:
                # If the move is right all the same, the value may well mean what it should.
                due = compass[update.before].turned(update.direction)
                works = update.after not in compass and update.move == OFFSETS[due]
                # The same error from several headings is likely to be one wrong formula.
                error = (compass[update.after] - due) % 4 if update.after in compass else None
                is_new = errors.setdefault((update.direction, error), update[:3]) == update[:3]
                costs[update[:3]] = Cost.WORKS if works else 1 if is_new else Cost.SAME_ERROR
            elif not verdicts.get("move", True):
                costs[update.after] = Cost.WRONG_MOVE
        # A wrong start can seem to explain part of almost any fault, so it has to explain more.
        starts_wrong = compass.get(self.start) != START_HEADING
        cost = sum(costs.values())
        if self.start is None:
            cost += Cost.NO_START
        elif starts_wrong:
            cost += (
                Cost.START_ALONE
                if not cost
                else Cost.START_AND_ONE
                if cost < 2 or self._moves_bear_out(compass)
                else Cost.START_AND_MORE
            )
        opposite = {value: heading.turned(Direction.BACK) for value, heading in compass.items()}
        cost += Cost.ALL_BACKWARDS * self._moves_bear_out(opposite)
        cost += Cost.IRREGULAR * self._is_irregular(compass)
        return cost + Cost.MISNAMED * sum(spelled(v) not in (None, h) for v, h in compass.items())

    def _moves_bear_out(self, compass: Compass) -> bool:
        """With three of its values or more the position goes that way, and never another."""
        moves = {
            (u.after, u.move) for u in self._distinct if u.after in compass and u.move in OFFSETS
        }
        return len(moves) > 2 and all(OFFSETS[compass[value]] == move for value, move in moves)

    def _is_irregular(self, compass: Compass) -> bool:
        """The numbers 0 to 3 usually go round the compass, one way or the other."""
        numbers = {u.after for u in self._distinct if u.move in OFFSETS}
        if not numbers or not all(type(n) is int and n in range(len(HEADINGS)) for n in numbers):
            return False
        return not numbers <= compass.keys() or all(
            len({(compass[n] + sense * n) % 4 for n in range(4) if n in numbers}) > 1
            for sense in (1, -1)
        )

    def compasses(self) -> Iterator[Compass]:
        # A value with which the program has moved by one cell is likelier to be a real one.
        counts = Counter(update.before for update in self._distinct)
        counts.update(u.after for u in self._distinct for _ in range(5 if u.move in OFFSETS else 1))
        # Of a vector or of four flags, exactly one part is set.
        values = [
            v for v, _ in counts.most_common() if not isinstance(v, tuple) or sum(map(abs, v)) == 1
        ]
        del values[_MAX_VALUES:]
        values += [(..., never_seen) for never_seen in range(len(HEADINGS) - len(values))]
        return (dict(zip(each, HEADINGS, strict=True)) for each in permutations(values, 4))

    @cached_property
    def _distinct(self) -> list[Update]:
        return list(dict.fromkeys(self.updates.values()))

    def is_the_step(self, order: int) -> bool:
        """A vector that is added to the position is the heading, however badly it turns."""
        moved = [u for u in self._distinct if u.move and any(u.move)]
        is_added = bool(moved) and all(u.move and u.after == u.move[::order] for u in moved)
        return is_added and (self.starts_south or (self.start in OFFSETS and not self.is_derived))

    @property
    def starts_south(self) -> bool:
        return (self.compass or {}).get(self.start) == START_HEADING

    @property
    def is_flawless(self) -> bool:
        return self.starts_south and all(is_right for *_, is_right in self.judged())

    @property
    def is_derived(self) -> bool:
        """The heading is a local that is worked out anew each time, from the real one."""
        names = self.heading.names if self.heading else []
        builds_on_itself = self.executions[0].program.builds_on_itself
        return not any(name.startswith(SHARED) or builds_on_itself(name) for name in names)

    @property
    def has_evidence(self) -> bool:
        """A few turns fit almost any variable."""
        turns = {u[:3] for u in self._distinct if u.direction is not Direction.AHEAD}
        fitting = [t for t in turns if _verdicts(Update(*t, None), self.compass or {}).get("turn")]
        return len(fitting) >= 3 or len(fitting) == len(turns) >= 2

    @property
    def misfit(self) -> float:
        """The share of the different turns that do not fit the compass."""
        turns = {u[:3]: _verdicts(u, self.compass or {}).get("turn") for u in self._distinct}
        counts = Counter(turns.values())
        return 1 - counts[True] / (len(turns) - (1 - Cost.UNKNOWN_VALUE) * counts[None])


@cache
def spelled(value: Hashable) -> Heading | None:
    word = value.lower() if isinstance(value, str) else ""
    return next(
        (h for h, words in zip(HEADINGS, _SPELLINGS, strict=True) if word in words.split()), None
    )


def _verdicts(update: Update, compass: Compass) -> dict[str, bool]:
    if (before := compass.get(update.before)) is None:
        return {}
    after = before.turned(update.direction)
    if compass.get(update.after) != after:
        return {"turn": False}
    return {"turn": True} | ({"move": update.move == OFFSETS[after]} if update.move else {})
