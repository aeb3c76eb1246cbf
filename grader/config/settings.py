"""Everything that grade.toml can say."""

import re
from contextlib import suppress
from typing import Annotated, Any, Literal

from msgspec import Meta

from grader.config.course import Course
from grader.config.groups import Examples, Group
from grader.config.limits import Limits
from grader.config.maze import Maze
from grader.config.section import Section
from grader.config.tasks import Points, TaskTable, check_tasks
from grader.messages import Lang

FORMAT = 1
Percent = Annotated[float, Meta(ge=0, le=100)]
StudentsSee = Literal["finding", "places", "edit"]
MazeForm = Literal["enum", "int"]


class Scoring(Section, frozen=True):
    """`map`, `rule` and `marks` are the shares of a maze's points, in percent."""

    map: Percent = 70
    rule: Percent = 30
    marks: Percent = 0
    pass_mark: Percent = 80
    points: Points = 100
    round_to: Annotated[float, Meta(ge=0.01, le=10_000)] = 0.01

    def __post_init__(self) -> None:
        total = self.map + self.rule + self.marks
        if abs(total - 100) > 1e-9:
            raise ValueError(f"map, rule and marks must add up to 100, not {total:g}")
        steps = self.points / self.round_to
        if abs(steps - round(steps)) > 1e-6:
            raise ValueError(
                f"points ({self.points:g}) must be a multiple of round_to ({self.round_to:g})"
            )


class Criterion(Section, frozen=True):
    """Marked by a person."""

    name: Annotated[str, Meta(min_length=1, max_length=100)]
    points: Points


class Java(Section, frozen=True):
    release: Annotated[int, Meta(ge=8, le=99)] = 17
    kit_form: MazeForm = "enum"


class Python(Section, frozen=True):
    version: str | None = None
    """Such as "3.12". With none, the version that the course's store was graded with."""

    def __post_init__(self) -> None:
        if self.version is not None and not re.fullmatch(r"3\.(1[1-9]|[2-9][0-9])", self.version):
            raise ValueError('version must be "3.11" or a later one, without a third number')


class Reports(Section, frozen=True):
    release_hidden: bool = False
    students_see: StudentsSee = "places"


class Kit(Section, frozen=True):
    sheet: str | None = None
    """The course's own task sheet: a Markdown file, or a folder with one for each language."""


class Settings(Section, frozen=True):
    format: int = FORMAT
    title: str = "Trémaux"
    lang: Lang = "en"
    scoring: Scoring = Scoring()
    limits: Limits = Limits()
    java: Java = Java()
    python: Python = Python()
    reports: Reports = Reports()
    examples: Examples = Examples()
    course: Course = Course()
    groups: tuple[Group, ...] = ()
    """With none, the built-in suite is used."""
    criteria: tuple[Criterion, ...] = ()
    languages: tuple[str, ...] = ()
    """The programming languages that the course allows. With none, it allows all."""
    kit: Kit = Kit()
    tasks: tuple[TaskTable, ...] | None = None
    """With no such key, the sheet is the built-in assignment. Empty, people alone mark it."""
    maze: Maze = Maze()

    def __post_init__(self) -> None:
        if len({each.name for each in self.criteria}) < len(self.criteria):
            raise ValueError("two criteria have the same name")
        if self.tasks is not None:
            check_tasks(self.tasks)
            if self.maze != Maze() and all(each.kind != "maze" for each in self.tasks):
                raise ValueError('[maze] has no effect, because no task is of kind "maze"')
            points = [each.points for each in self.tasks] + [each.points for each in self.criteria]
            total = round(sum(points), 6)
            if total != self.scoring.points:
                raise ValueError(
                    f"tasks and criteria add up to {total:g} points, "
                    f"but scoring.points is {self.scoring.points:g}"
                )
        if self.automatic_points < 0:
            raise ValueError(
                f"the criteria are worth more than scoring.points ({self.scoring.points:g})"
            )

    @property
    def task_tables(self) -> tuple[TaskTable, ...]:
        built_in = TaskTable("maze", self.automatic_points, "maze")
        return (built_in,) if self.tasks is None else self.tasks

    @property
    def versions(self) -> dict[str, str]:
        """By language, where hand-ins have to run on exactly that version."""
        return {"python": self.python.version} if self.python.version else {}

    @property
    def automatic_points(self) -> float:
        return round(self.scoring.points - sum(each.points for each in self.criteria), 6)


def with_sheet_defaults(table: dict[str, Any]) -> dict[str, Any]:
    """A sheet of tasks is worth what its parts add up to, and is not named after the maze."""
    with suppress(TypeError, KeyError):  # Reading the table will say what is wrong with it.
        total = round(sum(part["points"] for part in table["tasks"] + table.get("criteria", [])), 6)
        scoring = ({"points": total} if total > 0 else {}) | table.get("scoring", {})
        title = ", ".join(task["name"] for task in table["tasks"])
        return {"title": title} | table | {"scoring": scoring}
    return table
