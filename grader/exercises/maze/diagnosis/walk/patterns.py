"""Mistakes that show only in what an Explorer does every time, on maze after maze."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from grader.exercises.maze.conformance import Deviation, Rule, Visit, wrong_move
from grader.exercises.maze.diagnosis.facts import plain_fact, what_was_missed
from grader.exercises.maze.diagnosis.mistake import (
    SAMPLE_SIZE,
    Cause,
    Detector,
    Mistake,
    area,
    cause_of,
    has_failed,
    place,
)
from grader.exercises.maze.diagnosis.trail import (
    cells_stood_on,
    chosen_side,
    early_visits,
    last_cell,
    left_cells_out,
    sets_marks,
)
from grader.exercises.maze.diagnosis.walk.rule_slips import at_visit, walk_went_wrong
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.run import Ending
from reference.direction import Direction

_STEPS = 200
_HANDS = {
    "left": (Direction.LEFT, Direction.AHEAD, Direction.RIGHT, Direction.BACK),
    "right": (Direction.RIGHT, Direction.AHEAD, Direction.LEFT, Direction.BACK),
}
_ABOUT_TURNS = (b"NS", b"SN", b"EW", b"WE")

Shape = tuple[bool, ...]
"""Which of a junction's sides are open, by `Direction`."""
_MIN_CAP = 20

Cap = Callable[[Attempt], Fraction | int]
"""The number of walks after which an Explorer gives up on a maze."""


def fails_at_dead_ends(attempts: Sequence[Attempt]) -> Detector | None:
    failed = [attempt for attempt in attempts if has_failed(attempt)]
    ended_there = sum(map(_ends_at_dead_end, failed))
    if ended_there < min(2, len(attempts)) or ended_there < 0.7 * len(failed):
        return None
    return None if any(map(_has_left_a_dead_end, attempts)) else _dead_end


def _ends_at_dead_end(attempt: Attempt) -> bool:
    return attempt.walks > 0 and len(attempt.maze.grid.neighbours(last_cell(attempt))) == 1


def _has_left_a_dead_end(attempt: Attempt) -> bool:
    moves = attempt.run.moves
    if not any(turn in moves for turn in _ABOUT_TURNS):
        return False
    neighbours = attempt.maze.grid.neighbours
    return any(len(neighbours(cell)) == 1 for cell in set(cells_stood_on(attempt)[1:-1]))


def _dead_end(attempt: Attempt) -> Mistake | None:
    if not _ends_at_dead_end(attempt):
        return None
    variants = {Ending.RETURNED: "stops", Ending.ILLEGAL_STEP: "wall", Ending.RAISED: "crash"}
    return replace(
        plain_fact(attempt),
        code="dead_end",
        variant=variants.get(attempt.run.ending, ""),
        params={"cell": place(last_cell(attempt))},
        step=attempt.walks,
    )


def misses_the_end(attempt: Attempt) -> Mistake | None:
    """Where rule 3 applies, it keeps asking for an exit, or tries a wall."""
    variant = {Ending.CALL_BUDGET: "spins", Ending.ILLEGAL_STEP: "wall"}.get(attempt.run.ending)
    if variant is None or not attempt.explored or attempt.walks > _STEPS or not sets_marks(attempt):
        return None
    *_, visit = early_visits(attempt, _STEPS + 1)
    if visit.ruling(visit.due)[0] is not Rule.STOP or attempt.first_excess_walk:
        return None
    mistake = at_visit("never_stops", attempt, visit, variant)
    return replace(mistake, location=plain_fact(attempt).location)


def follows_a_wall(suspects: Sequence[Attempt]) -> Detector | None:
    # On a small maze, other methods can look the same by chance.
    sample = [*suspects[: SAMPLE_SIZE - 1], *suspects[SAMPLE_SIZE - 1 :][-1:]]
    for hand in _HANDS:
        if all(_keeps_hand_on_wall(attempt, hand) for attempt in sample):
            return partial(_wall_follower, hand) if any(map(_first_wrong_exit, sample)) else None
    return None


def _keeps_hand_on_wall(attempt: Attempt, hand: str) -> bool:
    for visit in early_visits(attempt, _STEPS):
        if visit.step and visit.taken is not None:
            sides = map(visit.heading.turned, _HANDS[hand])
            if visit.taken != next(side for side in sides if side in visit.exits):
                return False
    return True


def _first_wrong_exit(attempt: Attempt) -> Visit | None:
    visits = early_visits(attempt, _STEPS)
    return next((v for v in visits if wrong_move(v, attempt.run) is Deviation.WRONG_EXIT), None)


def _wall_follower(hand: str, attempt: Attempt) -> Mistake | None:
    if not walk_went_wrong(attempt) or not _keeps_hand_on_wall(attempt, hand):
        return None
    if left_cells_out(attempt):
        mistake = Mistake(
            "wall_follower", attempt, "misses", what_was_missed(attempt), attempt.walks
        )
    elif visit := _first_wrong_exit(attempt):
        mistake = at_visit("wall_follower", attempt, visit)
    else:
        return None
    mistake.params["hand_key"] = f"findings.hand_{hand}"
    return mistake


def walks_the_count(suspects: Sequence[Attempt]) -> Detector | None:
    """Under rule 4, no mark means LEFT (0) and one mark means AHEAD (1), wall or not."""
    counts = []
    for attempt in suspects[: 2 * SAMPLE_SIZE]:
        for visit, fewest in _fewest_counts(attempt):
            if chosen_side(visit, attempt) != visit.heading.turned(Direction(fewest)):
                return None
            counts.append(fewest)
    hit_wall = any(attempt.run.ending is Ending.ILLEGAL_STEP for attempt in suspects)
    return _count_as_direction if counts[1:] and (hit_wall or len(set(counts)) > 1) else None


def _fewest_counts(attempt: Attempt) -> list[tuple[Visit, int]]:
    """Up to the first wrong move, after which the marks mean little."""
    found = []
    for visit in early_visits(attempt, _STEPS):
        if (
            visit.ruling(visit.due)[0] is Rule.FEWEST_MARKS
            and chosen_side(visit, attempt) is not None
        ):
            found.append((visit, min(visit.due[s] + (s == visit.entrance) for s in visit.exits)))
        if wrong_move(visit, attempt.run):
            break
    return found


def _count_as_direction(attempt: Attempt) -> Mistake | None:
    for visit, fewest in _fewest_counts(attempt):
        side = chosen_side(visit, attempt)
        if side == visit.heading.turned(Direction(fewest)) and (
            side not in visit.ruling(visit.due)[1]
        ):
            mistake = at_visit("count_as_direction", attempt, visit)
            mistake.params["count"] = fewest
            return replace(mistake, location=attempt.run.first_wall_hit)
    return None


def overlooks_junctions(marking: Sequence[Attempt]) -> Detector | None:
    """It always marks at junctions of some shapes, and never at those of the others."""
    marked: defaultdict[Shape, list[bool]] = defaultdict(list)
    for attempt in marking:
        for visit in early_visits(attempt, _STEPS):
            if visit.at_junction and visit.taken is not None:
                marked[_shape(visit)].append(any(visit.placed))
    never = {shape for shape, times in marked.items() if not any(times)}
    always = {shape for shape, times in marked.items() if all(times)}
    if never and always and len(never) + len(always) == len(marked):
        return partial(_missed_junction, never)
    return None


def _shape(visit: Visit) -> Shape:
    return tuple(visit.heading.turned(direction) in visit.exits for direction in Direction)


def _missed_junction(shapes: set[Shape], attempt: Attempt) -> Mistake | None:
    for visit in early_visits(attempt, _STEPS if walk_went_wrong(attempt) else 0):
        if visit.taken is not None and not any(visit.placed) and _shape(visit) in shapes:
            mistake = at_visit("missed_junction", attempt, visit)
            open_sides = (d.name for d in Direction if _shape(visit)[d])
            mistake.params["exits"] = ", ".join(open_sides)
            return mistake
    return None


def step_cap_cause(attempts: Sequence[Attempt]) -> Cause | None:
    """Every unfinished walk has the same length, or the same length per cell of the maze."""
    unfinished = list(filter(left_cells_out, attempts))
    if not unfinished or unfinished[0].walks < _MIN_CAP:
        return None
    walks = unfinished[0].walks
    per_cell = Fraction(walks, area(unfinished[0]))
    caps: list[Cap] = []
    if len(unfinished) > 1 or walks % 100 == 0:
        caps.append(lambda _: walks)
    if len(set(map(area, unfinished))) > 1:
        caps.append(lambda attempt: per_cell * area(attempt))
    for cap in caps:
        if all(a.walks == cap(a) for a in unfinished) and all(a.walks <= cap(a) for a in attempts):
            return _early_end(unfinished, cap)
    return None


def unfinished_cause(attempts: Sequence[Attempt]) -> Cause | None:
    """Its maps are wrong only because it stops too soon."""
    wrong = [a for a in attempts if a.run.ending is Ending.RETURNED and not a.map_correct]
    is_usual = 2 * len(wrong) > sum(map(has_failed, attempts))
    if not is_usual or not any(a.verdict is Verdict.UNEXPLORED and a.walks for a in wrong):
        return None
    return _early_end(wrong) if all(map(left_cells_out, wrong)) else None


def _early_end(attempts: Sequence[Attempt], cap: Cap | None = None) -> Cause | None:
    def detector(attempt: Attempt) -> Mistake | None:
        if (
            not attempt.walks
            or not left_cells_out(attempt)
            or (cap and attempt.walks != cap(attempt))
        ):
            return None
        params = what_was_missed(attempt) | {"cell": place(last_cell(attempt))}
        return Mistake("stopped_early", attempt, "cap" if cap else "", params, attempt.walks)

    return cause_of(detector, attempts, {"wrong_map"})
