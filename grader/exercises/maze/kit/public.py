"""The public mazes, as a kit carries them, and what the self-check does with an Explorer."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import NamedTuple

from grader.config.settings import Settings
from grader.exercises.maze.kit.one_maze import OneMazeChecker, own_maze
from grader.exercises.maze.kit.sketches import sketch
from grader.exercises.maze.model.evidence import MazeEvidence
from grader.exercises.maze.model.limits import limits_on
from grader.exercises.maze.model.suite import Suite, SuiteMaze
from grader.exercises.maze.pages.exhibit import exhibit_of
from grader.exercises.maze.task import MazeTask
from grader.messages import Lang, translate
from grader.model.result import MAX_SCORE, Result
from grader.student.check.checker import Checker, Outcome
from grader.student.check.console import Block
from grader.student.check.manifest import KitManifest
from grader.student.check.project import Project
from grader.student.check.public_task import Debugger, PublicTask
from reference.grid import Grid


class PublicMaze(NamedTuple):
    name: str
    group: str
    share: tuple[int, int]
    """Its weight, as numerator and denominator."""
    map: str
    """Both the floor plan and the expected map."""


@dataclass(frozen=True, kw_only=True)
class PublicMazes(PublicTask):
    words = "check"
    library_modules = ("labyrinth",)
    mazes: tuple[PublicMaze, ...]
    examples: tuple[str, str]

    @property
    def suite(self) -> Suite:
        return _suite_of(self)

    def task(self, settings: Settings) -> MazeTask:
        return MazeTask(settings, self.suite, self.name)

    def seconds(self, settings: Settings, language: str = "") -> dict[str, float]:
        return {
            maze.name: limits_on(settings.limits, maze.grid).seconds for maze in self.suite.mazes
        }

    def first_steps(self, project: Project, lang: Lang) -> str:
        language = project.language_of(self.name)
        text = translate(f"check.untouched_{language}", lang)
        if others := [name for name in self.languages if name != language]:
            text += " " + translate("check.other_folders", lang, folders=", ".join(others))
        return text

    def only(self, given: str, manifest: KitManifest, lang: Lang) -> Checker | None:
        if own := own_maze(given, self.task(manifest.settings).suite.symbols, lang):
            name, text = own
            found = next(
                (m for m in self.mazes if m.map == text), PublicMaze(name, "", (1, 1), text)
            )
        else:
            # A shell completes `tee` to `../mazes/tee.txt`, which may be meant from another folder.
            names = {each.name.casefold(): each for each in self.mazes}
            if not (named := names.get(given.casefold()) or names.get(Path(given).stem.casefold())):
                return None
            found = named
        whole = replace(self, weight=1)
        alone = replace(manifest, tasks=(replace(whole, mazes=(found._replace(share=(1, 1)),)),))
        return OneMazeChecker(alone, replace(manifest, tasks=(whole,)), lang)

    @staticmethod
    def sketch(result: Result, evidence: MazeEvidence, lang: Lang) -> list[Block]:
        exhibit = exhibit_of(result, evidence)
        if not (exhibit and (drawn := sketch(exhibit, lang))):
            return []
        return [
            Block(translate("check.counter_example", lang))
        ] * exhibit.is_counter_example + drawn

    def debugger(
        self, project: Project, lang: Lang, engine: Callable[[], Outcome] | None
    ) -> Debugger | None:
        from grader.exercises.maze.kit.debugging import MazeDebugger

        can = project.language_of(self.name) == "python"
        suite = self.task(project.manifest.settings).suite
        return MazeDebugger(project, self.name, suite, lang, engine) if can else None

    def how_to_debug(self, project: Project) -> str:
        return f"check.in_process_{project.language_of(self.name)}"


@cache
def _suite_of(public: PublicMazes) -> Suite:
    """The public mazes share all the points."""
    scale = Fraction(MAX_SCORE) / sum(Fraction(*maze.share) for maze in public.mazes)
    mazes = tuple(
        SuiteMaze(m.name, Grid.from_text(m.map), m.map, m.group, points=scale * Fraction(*m.share))
        for m in public.mazes
    )
    return Suite(mazes, (Grid.from_text(public.examples[0]), Grid.from_text(public.examples[1])))
