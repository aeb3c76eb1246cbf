"""Recognises maps that do not come from the maze that was passed in."""

from collections import Counter
from collections.abc import Sequence

from grader.exercises.maze.diagnosis.clue import Cause, Clue, cause_of, has_failed
from grader.exercises.maze.diagnosis.map.cells import returned_text
from grader.exercises.maze.model.attempt import Attempt
from grader.exercises.maze.model.run import Ending
from reference.grid import OPEN, WALL

_SYMPTOMS = frozenset({"never_walks", "stopped_early", "wrong_map"})
_MIN_OPEN_CELLS = 5


def other_map_cause(attempts: Sequence[Attempt]) -> Cause | None:
    returned = [a for a in attempts if has_failed(a) and a.run.ending is Ending.RETURNED]
    known_maps = {a.maze.expected for a in attempts if _is_a_maze(a.maze.expected)}
    texts = Counter(returned_text(attempt) for attempt in returned if not attempt.map_correct)
    stands_still = not any(attempt.walks for attempt in attempts)

    def detector(attempt: Attempt) -> Clue | None:
        if stands_still and attempt.run.walked_example:
            return Clue("dummy_maze", attempt, "example")
        text = returned_text(attempt)
        if attempt.run.ending is not Ending.RETURNED or not _is_a_maze(text):
            return None
        if attempt.map_correct:
            return None if attempt.walks else Clue("hard_coded", attempt)
        if text in known_maps and texts[text] > 1:
            return Clue("hard_coded", attempt, "other")
        if stands_still:
            return (
                Clue("hard_coded", attempt, "other") if knows_maps else Clue("dummy_maze", attempt)
            )
        always = texts[text] > 2 and texts[text] >= 0.9 * len(attempts)
        return Clue("hard_coded", attempt, "other") if always else None

    knows_maps = any(a.map_correct and a.maze.expected in known_maps for a in returned)
    return cause_of(detector, filter(has_failed, attempts), _SYMPTOMS)


def _is_a_maze(text: str) -> bool:
    """More than an empty frame or a block of walls, which need no knowledge of any maze."""
    inside = "".join(row[1:-1] for row in text.split("\n")[1:-1])
    return WALL in inside and inside.count(OPEN) >= _MIN_OPEN_CELLS
