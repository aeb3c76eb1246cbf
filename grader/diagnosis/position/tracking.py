"""The ways in which beginners keep track of heading and position, right and wrong.

Given the turns of a real walk, each reckoning says where such a program believes it is.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from itertools import product

from grader.diagnosis.map.shape import SYMMETRIES
from grader.diagnosis.trail import OFFSETS
from reference.direction import START, START_HEADING, Cell, Direction, Heading

Move = tuple[int, int, int]
"""The new heading, in the program's own numbering, and the change of x and y."""

Rule = Callable[[int, int], Move | None]
"""From a heading and a `Direction`. None where the program would throw."""

Wrap = Callable[[int, int], int]
"""From a heading that has just had a turn added, and that turn."""

_TURNS = (-1, 0, 1, 2)


class _Table(dict[int, tuple[Move | None, ...]]):
    """By heading, then by `Direction`. A heading that does not wrap round can be any number."""

    def __init__(self, rule: Rule) -> None:
        self._rule = rule

    def __missing__(self, heading: int) -> tuple[Move | None, ...]:
        moves = self[heading] = tuple(self._rule(heading, direction) for direction in range(4))
        return moves


@dataclass(frozen=True)
class Reckoning:
    code: str
    variant: str
    rule: Rule
    params: dict[str, str | int] = field(default_factory=dict)
    start: Cell = START
    heading: int = START_HEADING

    @cached_property
    def moves(self) -> _Table:
        return _Table(self.rule)


def _with_offsets(offsets: tuple[Cell, ...], heading: int, direction: int) -> Move:
    turned = (heading + _TURNS[direction]) % 4
    return turned, *offsets[turned]


def _headless(offsets: tuple[Cell, ...], heading: int, direction: int) -> Move:
    return heading, *_with_offsets(offsets, heading, direction)[1:]


def _lagging(heading: int, direction: int) -> Move:
    return (heading + _TURNS[direction]) % 4, *OFFSETS[heading]


def _steps_without_turning(wrong: int, heading: int, direction: int) -> Move:
    return (_headless if direction == wrong else _with_offsets)(OFFSETS, heading, direction)


def _misturning(wrong: int, at: int | None, error: int, heading: int, direction: int) -> Move:
    slips = direction == wrong and at in (None, heading)
    return _with_offsets(OFFSETS, heading + error * slips, direction)


def _adding_the_number(sense: int, heading: int, direction: int) -> Move:
    return _with_offsets(OFFSETS, heading + sense * direction, Direction.AHEAD)


def _unwrapped(
    compass: tuple[int, ...], wrap: Wrap, beyond: str, heading: int, direction: int
) -> Move | None:
    """`beyond` says what a heading outside 0 to 3 meets: an array, a list, a switch or an else."""
    clockwise = (compass[1] - compass[0]) % 4 == 1
    turn = _TURNS[direction] if clockwise or direction == Direction.BACK else 1 - direction
    turned = wrap(heading + turn, turn)
    if (-4 if beyond == "list" else 0) <= turned < 4:
        return turned, *OFFSETS[compass[turned]]
    if beyond == "switch":
        return turned, 0, 0
    return (turned, *OFFSETS[compass[-1]]) if beyond == "else" else None


def _java_remainder(heading: int) -> int:
    return heading % 4 if heading >= 0 else -(-heading % 4)


_BAD_WRAPS: tuple[Wrap, ...] = (
    lambda heading, turn: _java_remainder(heading),
    lambda heading, turn: heading if turn == -1 else heading % 4,
    lambda heading, turn: heading if turn == -1 else _java_remainder(heading) if turn else heading,
    lambda heading, turn: heading if turn in (-1, 0) else heading % 4,
    lambda heading, turn: heading if turn == 1 else heading % 4,
    lambda heading, turn: heading if turn in (0, 1) else heading % 4,
    lambda heading, turn: heading % 4 if heading < 0 else heading,
    lambda heading, turn: heading,
    lambda heading, turn: abs(heading) % 4,
    lambda heading, turn: max(heading, 0) % 4,
)
_COMPASSES = ((0, 1, 2, 3), (2, 3, 0, 1), (2, 1, 0, 3), (1, 2, 3, 0))

CORRECT = Reckoning("", "", partial(_with_offsets, OFFSETS))


@cache
def faulty_reckonings() -> tuple[Reckoning, ...]:
    """The likelier first, for that decides between two that fit equally well."""
    return (*_wrong_frames(), *_wrong_steps(), *_wrong_turns())


def _wrong_frames() -> Iterator[Reckoning]:
    yield Reckoning("relative_as_absolute", "", partial(_headless, OFFSETS))
    turned = [(c, v, tuple(mapping(*step) for step in OFFSETS)) for c, v, mapping in SYMMETRIES]
    for code, variant, offsets in turned:
        yield Reckoning(code, variant, partial(_with_offsets, offsets))
    for _, _, offsets in turned:
        yield Reckoning("relative_as_absolute", "", partial(_headless, offsets))
    for start in ((0, 0), (1, 0), (0, 1), (2, 2)):
        yield Reckoning("shifted", "", CORRECT.rule, start=start)


def _wrong_steps() -> Iterator[Reckoning]:
    for heading in Heading:
        params: dict[str, str | int] = {"towards_key": f"findings.{heading.name.lower()}"}
        for offset in product((0, 1, -1), repeat=2):
            if offset != OFFSETS[heading]:
                offsets = (*OFFSETS[:heading], (offset[0], offset[1]), *OFFSETS[heading + 1 :])
                yield Reckoning("sheared", "", partial(_with_offsets, offsets), params)
        exchanged = list(OFFSETS)
        exchanged[heading - 1], exchanged[heading] = OFFSETS[heading], OFFSETS[heading - 1]
        yield Reckoning("sheared", "", partial(_with_offsets, tuple(exchanged)), params)
    for order in ((0, 1, 2, 3), (0, 2, 1, 3)):
        yield Reckoning("sheared", "fall_through", partial(_with_offsets, _falling_through(order)))
    doubled = tuple((2 * dx, 2 * dy) for dx, dy in OFFSETS)
    yield Reckoning("sheared", "double", partial(_with_offsets, doubled))


def _falling_through(order: tuple[int, ...]) -> tuple[Cell, ...]:
    """The steps of a switch without breaks, whose cases stand in `order`."""
    cases = [[OFFSETS[case] for case in order[order.index(heading) :]] for heading in Heading]
    return tuple((sum(dx for dx, _ in steps), sum(dy for _, dy in steps)) for steps in cases)


def _wrong_turns() -> Iterator[Reckoning]:
    yield Reckoning("wrong_heading", "late", _lagging)
    for sense in (1, -1):
        yield Reckoning("wrong_heading", "number", partial(_adding_the_number, sense))
    for compass, wrap in product(_COMPASSES, _BAD_WRAPS):
        for beyond in ("array", "switch", "else", "list"):
            rule = partial(_unwrapped, compass, wrap, beyond)
            yield Reckoning("wrong_heading", "wrap", rule, heading=compass.index(START_HEADING))
    for direction in (Direction.BACK, Direction.LEFT, Direction.RIGHT):
        params: dict[str, str | int] = {"direction": direction.name}
        yield Reckoning("wrong_heading", "", partial(_steps_without_turning, direction), params)
        for at, error in product((None, *Heading), (1, 2, 3)):
            yield Reckoning("wrong_heading", "", partial(_misturning, direction, at, error), params)
