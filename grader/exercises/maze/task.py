"""The maze as one task of a sheet."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from grader.config.maze import Maze
from grader.config.settings import Settings
from grader.exercises.base import Fingerprint, Task
from grader.exercises.maze.examination import Examination, NoExplorer
from grader.exercises.maze.languages.registry import maze_languages
from grader.exercises.maze.model.evidence import MazeEvidence
from grader.exercises.maze.model.run import Run
from grader.exercises.maze.model.suite import Suite, SuiteMaze
from grader.exercises.maze.request import ExplorerRequest, choose_explorer, languages_of
from grader.languages.toolchains import Guests
from grader.model.hand_in import HandIn
from grader.runner.records import Records
from grader.runner.workbench import Workbench
from reference.grid import Grid

if TYPE_CHECKING:
    from grader.exercises.maze.pages.view import MazeView

_NO_GRID = Grid(())


@dataclass
class MazeTask(Task[MazeEvidence]):
    kind, run_type, evidence_type = "maze", Run, MazeEvidence
    label = "marking.mazes"
    settings: Settings
    suite: Suite
    name: str = "maze"
    weight: Fraction = Fraction(1)

    def __post_init__(self) -> None:
        self._names = self.settings.maze
        self.suite = self.suite.drawn_with(self._names.wall, self._names.floor)
        self.notices = self.suite.notices

    def request(self) -> ExplorerRequest:
        return ExplorerRequest(self._names)

    def languages_of(self, hand_in: HandIn) -> set[str]:
        return languages_of(hand_in, self._names.java_package)

    def examine(
        self, hand_in: HandIn, bench: Workbench, records: Records[Run]
    ) -> Examination | NoExplorer:
        choice = choose_explorer(hand_in, self._names.java_package)
        if choice.language and choice.entry:
            return Examination(hand_in, choice, self.suite, bench, records)
        return NoExplorer(hand_in, choice, self.suite, self.settings)

    def view(self) -> "MazeView":
        from grader.exercises.maze.pages.view import MazeView

        return MazeView()

    def guests(self) -> Guests:
        return maze_languages(self._names.java_package)

    def fingerprint(self) -> Fingerprint:
        scoring, mazes = self.settings.scoring, self.suite.mazes
        return Fingerprint(
            [self._names, *self.suite.example_texts],
            [scoring.marks > 0, *((maze.grid.text, maze.hidden) for maze in mazes)],
            [
                scoring.map,
                scoring.rule,
                scoring.marks,
                *((m.name, m.group, m.points) for m in mazes),
            ],
        )

    def grounds(self) -> dict[str, object]:
        """Stores hold digests of these very reprs."""
        settings, suite, scoring = self.settings, self.suite, self.settings.scoring
        weights = [group.weight for group in settings.groups]
        shares = scoring.map, scoring.rule, scoring.marks, weights, settings.limits
        return {
            "mazes": (sorted(m.grid.text for m in suite.mazes), [g.text for g in suite.examples]),
            "shares": shares if self._names == Maze() else (*shares, self._names),
        }

    def to_store(self, evidence: MazeEvidence) -> MazeEvidence:
        named = (replace(a, maze=SuiteMaze(a.maze.name, _NO_GRID, "")) for a in evidence.attempts)
        return replace(evidence, attempts=tuple(named))

    def from_store(self, evidence: MazeEvidence) -> MazeEvidence:
        mazes = {maze.name: maze for maze in self.suite.mazes}
        whole = (replace(a, maze=mazes[a.maze.name]) for a in evidence.attempts)
        return replace(evidence, attempts=tuple(whole))
