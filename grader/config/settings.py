"""Everything that grade.toml can say."""

from typing import Annotated, Literal

from msgspec import Meta

from grader.config.course import Course
from grader.config.groups import Examples, Group
from grader.config.limits import Limits
from grader.config.section import Section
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

    def __post_init__(self) -> None:
        total = self.map + self.rule + self.marks
        if abs(total - 100) > 1e-9:
            raise ValueError(f"map, rule and marks must add up to 100, not {total:g}")


class Java(Section, frozen=True):
    release: Annotated[int, Meta(ge=8, le=99)] = 17
    kit_form: MazeForm = "enum"


class Reports(Section, frozen=True):
    release_hidden: bool = False
    students_see: StudentsSee = "places"


class Settings(Section, frozen=True):
    format: int = FORMAT
    title: str = "Trémaux"
    lang: Lang = "en"
    scoring: Scoring = Scoring()
    limits: Limits = Limits()
    java: Java = Java()
    reports: Reports = Reports()
    examples: Examples = Examples()
    course: Course = Course()
    groups: tuple[Group, ...] = ()
    """With none, the built-in suite is used."""
