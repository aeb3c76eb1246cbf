"""A still of a run at some step: paths, marks and agent. It needs no script and prints well."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice

from grader.exercises.maze.model.attempt import Attempt
from grader.exercises.maze.model.run import EventKind
from grader.exercises.maze.model.trace import Trace, TracedStep
from grader.exercises.maze.pages.drawing import IS_WALL, Window
from grader.exercises.maze.rules import WALKS_PER_PATH, walks_allowed
from reference.direction import START, START_HEADING, Cell, Heading
from reference.grid import Path, path_between

MAX_EVENTS = 60_000
MAX_COLUMNS, MAX_ROWS = 21, 15
"""Of a larger maze the still shows the part around the agent, so that marks stay readable."""
MAX_LABELS = 12
MAX_MARK_STROKES = 3


@dataclass(frozen=True)
class WalkPicture:
    window: Window
    cropped: bool
    step: int
    walls: str
    corridor: str
    heat: dict[str, str]
    """Path data for `once`, `twice` and `excess`."""
    marks: str
    labels: tuple[tuple[float, float, int, bool], ...]
    """Where to write how often a path was walked, and whether that was too often."""
    agent: Cell
    heading: Heading
    next_heading: Heading | None
    """Where it walks next, or tries to. None if the mistake is the step just made."""
    belief: tuple[int, int, Heading | None] | None = None
    """Where the program thinks it is and looks, if it is wrong about that."""

    @property
    def signs(self) -> tuple[str, ...]:
        """What it holds besides walls and agent, for the legend."""
        parts = {"belief": self.belief, "next": self.next_heading is not None, **self.heat}
        parts |= {"corridor": self.corridor, "marks": self.marks}
        return tuple(name for name, part in parts.items() if part)


class _State:
    """Agent, paths and marks after `step` walks, with the marks that were set before the next."""

    def __init__(self, attempt: Attempt, step: int) -> None:
        self.step, self.cell, self.heading = 0, START, START_HEADING
        self.next_heading: Heading | None = None
        self.walked: Counter[Path] = Counter()
        self.marks: Counter[tuple[Cell, Heading]] = Counter()
        for kind, _, cell, _, towards in islice(attempt.run.replay(), MAX_EVENTS):
            if kind is EventKind.MARK:
                self.marks[cell, towards] += 1
            elif self.step == step:
                self.next_heading = towards
                if kind is EventKind.WALK:
                    break
            elif kind is EventKind.WALK:
                self.step, self.cell, self.heading = self.step + 1, towards.step(cell), towards
                self.walked[path_between(cell, self.cell)] += 1


def draw_walk(attempt: Attempt, step: int, trace: Trace | None = None) -> WalkPicture | None:
    """The picture after `step` walks. None if that step lies too far into the run."""
    grid, state = attempt.maze.grid, _State(attempt, step)
    if state.step < step:
        return None
    window = Window.around(state.cell, grid.width, grid.height, MAX_COLUMNS, MAX_ROWS)
    heat = {"once": "", "twice": "", "excess": ""}
    excess_labels = []
    corridor_labels = {}  # One for each number is enough there.
    for path, count in state.walked.items():
        if all(map(window.holds, path)):
            allowed = walks_allowed(grid, path)
            heat["excess" if count > allowed else "twice" if count > 1 else "once"] += _line(path)
            if count > allowed:
                excess_labels.append((*_beside(path), count, True))
            elif count > WALKS_PER_PATH:
                corridor_labels[count] = (*_beside(path), count, False)
    corridor = (path for path in grid.start_corridor if all(map(window.holds, path)))
    picture = WalkPicture(
        window=window,
        cropped=(window.width, window.height) != (grid.width, grid.height),
        step=step,
        walls=window.path(window.cells(grid.rows), (IS_WALL,)),
        corridor="".join(map(_line, sorted(corridor))),
        heat=heat,
        marks="".join(
            _stroke_across(cell, heading, 0.4 - 0.1 * stroke)
            for (cell, heading), count in state.marks.items()
            if window.holds(cell)
            for stroke in range(min(count, MAX_MARK_STROKES))
        ),
        labels=(*excess_labels[:MAX_LABELS], *corridor_labels.values()),
        agent=state.cell,
        heading=state.heading,
        next_heading=None if step == attempt.first_excess_walk else state.next_heading,
    )
    if trace and trace.steps[step:] and (belief := _wrong_belief(trace.steps[step], state, window)):
        # The mistake is in the bookkeeping, so whatever is about the sheet's rules would distract.
        return replace(picture, belief=belief, next_heading=None, marks="", corridor="", labels=())
    return picture


def _wrong_belief(
    traced: TracedStep, state: _State, window: Window
) -> tuple[int, int, Heading | None] | None:
    """Where the program wrongly thinks it is. A cell beyond the picture is put at its edge."""
    x, y = traced.position or state.cell
    if (x, y) == state.cell and traced.heading in (None, state.heading):
        return None
    x = max(window.left - 1, min(x, window.left + window.width))
    return x, max(window.top - 1, min(y, window.top + window.height)), traced.heading


def _line(path: Path) -> str:
    (x, y), (_, other_y) = path
    return f"M{x}.5 {y}.5{'h' if y == other_y else 'v'}1"


def _beside(path: Path) -> tuple[float, float]:
    (x, y), (_, other_y) = path
    return (x + 1, y - 0.05) if y == other_y else (x - 0.05, y + 1)


def _stroke_across(cell: Cell, heading: Heading, distance: float) -> str:
    (x, y), (dx, dy) = cell, heading.step((0, 0))
    if dx:
        return f"M{x + 0.5 + dx * distance:.2f} {y}.25v.5"
    return f"M{x}.25 {y + 0.5 + dy * distance:.2f}h.5"
