"""The pages' functions for a sheet that is the maze alone."""

from grader.config.settings import Settings
from grader.exercises.maze.model.evidence import MazeEvidence, maze_evidence
from grader.exercises.maze.model.suite import Suite
from grader.exercises.maze.task import MazeTask
from grader.model.result import ReportContext, Result
from grader.reports import audience, pages
from reference.grid import Grid

SHEET = (MazeTask(Settings(), Suite((), (Grid(()), Grid(())))),)


def for_student(
    result: Result, evidence: MazeEvidence, context: ReportContext
) -> tuple[Result, MazeEvidence]:
    shown, by_task = audience.for_student(result, {"maze": evidence}, context)
    return shown, maze_evidence(by_task)


def render_check_page(
    result: Result, evidence: MazeEvidence, context: ReportContext, passed: bool | None, text: str
) -> bytes:
    return pages.render_check_page(SHEET, result, {"maze": evidence}, context, passed, text)
