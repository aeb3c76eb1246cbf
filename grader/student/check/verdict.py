"""The one verdict of a self-check, for the terminal, the report, pytest and the exit status."""

from dataclasses import dataclass

from grader.exercises.maze.kit.codes import PublicAssignment
from grader.exercises.maze.model.attempt import Verdict
from grader.messages import Lang, number, translate
from grader.model.result import MAX_SCORE, Result
from grader.reports.wording import cases_passed as mazes_passed


@dataclass(frozen=True)
class CheckVerdict:
    passed: bool | None
    """As on the official page. None where this check cannot tell."""
    sentence: str
    notes: tuple[str, ...]
    is_done: bool
    """Every maze passed, with enough points."""


def verdict_of(
    result: Result, assignment: PublicAssignment, lang: Lang, *, one_maze: bool = False
) -> CheckVerdict:
    passed, count, score = mazes_passed(result), len(result.cases), result.score or 0
    is_done, what_else = bool(result.passed) and passed == count, assignment.what_else_counts(lang)
    notes = [translate("check.marks_count", lang)] * (passed == count and score < MAX_SCORE)
    if one_maze:
        (maze,) = result.cases
        key = "passed" if is_done else "unmarked" if maze.verdict == Verdict.PASSED else "failed"
        verdict = translate(f"report.verdict_{maze.verdict}", lang)
        text = translate(
            f"check.{key}_one", lang, maze=maze.name, verdict=verdict, walks=maze.steps
        )
        return CheckVerdict(None, text, tuple(notes), is_done)
    if not result.passed:
        key = "failed"
    elif not (is_done or assignment.settings.scoring.pass_mark):
        key = "not_all"
    else:
        key = "passed" if is_done else "undecided" if what_else else "passed_in_part"
        notes += [what_else] * bool(what_else)
    points, mark = number(score, lang), number(assignment.settings.scoring.pass_mark, lang)
    text = translate(f"check.{key}", lang, passed=passed, count=count, score=points, pass_mark=mark)
    is_open = key in ("undecided", "not_all")
    return CheckVerdict(None if is_open else result.passed, text, tuple(notes), is_done)
