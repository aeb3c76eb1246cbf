"""Names the mistake behind wrong maps."""

from collections import Counter
from collections.abc import Callable, Sequence

from grader.exercises.maze.diagnosis.map.cells import (
    gap_mistakes,
    returned_rows,
    returned_text,
    symbol_mistakes,
)
from grader.exercises.maze.diagnosis.map.shape import format_mistakes, shape_mistakes
from grader.exercises.maze.diagnosis.mistake import (
    SAMPLE_SIZE,
    Cause,
    Mistake,
    area,
    cause_of,
    has_failed,
    most_common,
)
from grader.exercises.maze.diagnosis.trail import cells_stood_on
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.run import Ending
from reference.grid import OPEN, WALL

_MAX_SAMPLE_AREA = 3000
_MAY_OVERRUN_AN_ARRAY = {
    "transposed",
    "mirrored",
    "rotated",
    "shifted",
    "size_swapped",
    "wrong_size",
}

Reader = Callable[[Attempt], list[Mistake]]
_SYMPTOMS = frozenset({"never_walks", "stopped_early", "wrong_map"})
_MIN_OPEN_CELLS = 5


def exact_map_cause(attempts: Sequence[Attempt]) -> Cause | None:
    """A single change would turn the returned maps into the right ones."""
    # A border that is added or left out is wrong on every maze.
    border_can_be_right = any(attempt.map_correct for attempt in attempts)

    def reader(attempt: Attempt) -> list[Mistake]:
        mistakes = format_mistakes(attempt) or symbol_mistakes(attempt) or shape_mistakes(attempt)
        return [
            mistake
            for mistake in mistakes
            if not (border_can_be_right and mistake.code == "border")
        ]

    return _agreed(reader, _wrong_maps(attempts))


def shared_row_cause(attempts: Sequence[Attempt]) -> Cause | None:
    """Every map has one row, or one column, over and over. A walk that goes by it ends early."""
    returned = [a for a in attempts if a.run.ending is Ending.RETURNED and a.walks > 1]
    is_usual = all(map(_repeated_line, returned[:SAMPLE_SIZE]))
    return cause_of(_repeated_line, returned, {"stopped_early", "hit_wall"}) if is_usual else None


def _repeated_line(attempt: Attempt) -> Mistake | None:
    rows = returned_rows(attempt)
    symbols = [set(row) for row in rows]
    if len(rows) != attempt.maze.grid.height or len(set().union(*symbols)) < 2:
        return None
    if len(set(rows)) == 1:
        return Mistake("wrong_map", attempt, "same_rows")
    is_striped = all(len(row) == 1 for row in symbols)
    return Mistake("wrong_map", attempt, "same_columns") if is_striped else None


def gap_cause(attempts: Sequence[Attempt], *, walk_is_faulty: bool) -> Cause | None:
    sample = _wrong_maps(attempts)
    if walk_is_faulty:
        # Cells that it never reached are the walk's fault and not the drawing's.
        sample = [a for a in sample if a.maze.grid.open_cells.issubset(cells_stood_on(a))]
    return _agreed(gap_mistakes, sample)


def _wrong_maps(attempts: Sequence[Attempt]) -> list[Attempt]:
    sample: list[Attempt] = []
    for attempt in attempts:
        if attempt.verdict is Verdict.WRONG_MAP:
            if len(sample) > SAMPLE_SIZE or sum(map(area, sample)) > _MAX_SAMPLE_AREA:
                break
            sample.append(attempt)
    return sample


def _agreed(reader: Reader, sample: list[Attempt]) -> Cause | None:
    readings = [reader(attempt) for attempt in sample]
    votes = Counter(
        code for mistakes in readings for code in dict.fromkeys(c.code for c in mistakes)
    )
    if not votes:
        return None
    code, count = votes.most_common(1)[0]
    mistake = most_common(
        [c for mistakes in readings for c in mistakes if c.code == code], quorum=1
    )
    if mistake is None or count < 0.6 * len(sample):
        return None

    def detector(attempt: Attempt) -> Mistake | None:
        mistakes = reader(attempt) if attempt.verdict is Verdict.WRONG_MAP else []
        return next((other for other in mistakes if other.entry == mistake.entry), None)

    explains = {"wrong_map", "crash"} if code in _MAY_OVERRUN_AN_ARRAY else {"wrong_map"}
    return Cause(mistake, detector, frozenset(explains))


def other_map_cause(attempts: Sequence[Attempt]) -> Cause | None:
    returned = [a for a in attempts if has_failed(a) and a.run.ending is Ending.RETURNED]
    known_maps = {a.maze.expected for a in attempts if _is_a_maze(a.maze.expected)}
    texts = Counter(returned_text(attempt) for attempt in returned if not attempt.map_correct)
    stands_still = not any(attempt.walks for attempt in attempts)

    def detector(attempt: Attempt) -> Mistake | None:
        if stands_still and attempt.run.walked_example:
            return Mistake("dummy_maze", attempt, "example")
        text = returned_text(attempt)
        if attempt.run.ending is not Ending.RETURNED or not _is_a_maze(text):
            return None
        if attempt.map_correct:
            return None if attempt.walks else Mistake("hard_coded", attempt)
        if text in known_maps and texts[text] > 1:
            return Mistake("hard_coded", attempt, "other")
        if stands_still:
            return (
                Mistake("hard_coded", attempt, "other")
                if knows_maps
                else Mistake("dummy_maze", attempt)
            )
        always = texts[text] > 2 and texts[text] >= 0.9 * len(attempts)
        return Mistake("hard_coded", attempt, "other") if always else None

    knows_maps = any(a.map_correct and a.maze.expected in known_maps for a in returned)
    return cause_of(detector, filter(has_failed, attempts), _SYMPTOMS)


def _is_a_maze(text: str) -> bool:
    """More than an empty frame or a block of walls, which need no knowledge of any maze."""
    inside = "".join(row[1:-1] for row in text.split("\n")[1:-1])
    return WALL in inside and inside.count(OPEN) >= _MIN_OPEN_CELLS
