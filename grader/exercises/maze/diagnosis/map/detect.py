"""Names the mistake behind wrong maps."""

from collections import Counter
from collections.abc import Callable, Sequence

from grader.exercises.maze.diagnosis.clue import (
    SAMPLE_SIZE,
    Cause,
    Clue,
    area,
    cause_of,
    most_common,
)
from grader.exercises.maze.diagnosis.map.cells import gap_clues, returned_rows, symbol_clues
from grader.exercises.maze.diagnosis.map.shape import shape_clues
from grader.exercises.maze.diagnosis.map.text import format_clues
from grader.exercises.maze.diagnosis.trail import cells_stood_on
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.run import Ending

_MAX_SAMPLE_AREA = 3000
_MAY_OVERRUN_AN_ARRAY = {
    "transposed",
    "mirrored",
    "rotated",
    "shifted",
    "size_swapped",
    "wrong_size",
}

Reader = Callable[[Attempt], list[Clue]]


def exact_map_cause(attempts: Sequence[Attempt]) -> Cause | None:
    """A single change would turn the returned maps into the right ones."""
    # A border that is added or left out is wrong on every maze.
    border_can_be_right = any(attempt.map_correct for attempt in attempts)

    def reader(attempt: Attempt) -> list[Clue]:
        clues = format_clues(attempt) or symbol_clues(attempt) or shape_clues(attempt)
        return [clue for clue in clues if not (border_can_be_right and clue.code == "border")]

    return _agreed(reader, _wrong_maps(attempts))


def shared_row_cause(attempts: Sequence[Attempt]) -> Cause | None:
    """Every map has one row, or one column, over and over. A walk that goes by it ends early."""
    returned = [a for a in attempts if a.run.ending is Ending.RETURNED and a.walks > 1]
    is_usual = all(map(_repeated_line, returned[:SAMPLE_SIZE]))
    return cause_of(_repeated_line, returned, {"stopped_early", "hit_wall"}) if is_usual else None


def _repeated_line(attempt: Attempt) -> Clue | None:
    rows = returned_rows(attempt)
    symbols = [set(row) for row in rows]
    if len(rows) != attempt.maze.grid.height or len(set().union(*symbols)) < 2:
        return None
    if len(set(rows)) == 1:
        return Clue("wrong_map", attempt, "same_rows")
    is_striped = all(len(row) == 1 for row in symbols)
    return Clue("wrong_map", attempt, "same_columns") if is_striped else None


def gap_cause(attempts: Sequence[Attempt], *, walk_is_faulty: bool) -> Cause | None:
    sample = _wrong_maps(attempts)
    if walk_is_faulty:
        # Cells that it never reached are the walk's fault and not the drawing's.
        sample = [a for a in sample if a.maze.grid.open_cells.issubset(cells_stood_on(a))]
    return _agreed(gap_clues, sample)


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
    votes = Counter(code for clues in readings for code in dict.fromkeys(c.code for c in clues))
    if not votes:
        return None
    code, count = votes.most_common(1)[0]
    clue = most_common([c for clues in readings for c in clues if c.code == code], quorum=1)
    if clue is None or count < 0.6 * len(sample):
        return None

    def detector(attempt: Attempt) -> Clue | None:
        clues = reader(attempt) if attempt.verdict is Verdict.WRONG_MAP else []
        return next((other for other in clues if other.entry == clue.entry), None)

    explains = {"wrong_map", "crash"} if code in _MAY_OVERRUN_AN_ARRAY else {"wrong_map"}
    return Cause(clue, detector, frozenset(explains))
