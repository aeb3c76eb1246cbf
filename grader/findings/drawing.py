"""Names the mistake behind wrong maps."""

from collections import Counter
from collections.abc import Callable, Sequence

from grader.findings.clue import SAMPLE_SIZE, Cause, Clue, area, most_common
from grader.findings.map_cells import gap_clues, symbol_clues
from grader.findings.map_shape import shape_clues
from grader.findings.map_text import format_clues
from grader.findings.trail import cells_stood_on
from grader.model.attempt import Attempt, Verdict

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
