"""Checks an Explorer on one maze, and gives it the same diagnosis as on all of them."""

import os
from dataclasses import replace
from pathlib import Path

from grader.decoding import read_text
from grader.errors import InputError
from grader.exercises.maze.diagnosis.facts import plain_fact
from grader.exercises.maze.kit.codes import CODE, grid_of
from grader.exercises.maze.mazes.read import MAX_BYTES, read_maze
from grader.exercises.maze.mazes.size import too_large
from grader.exercises.maze.mazes.validity import find_flaw
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.evidence import maze_evidence
from grader.exercises.maze.model.symbols import Symbols
from grader.exercises.maze.pages.exhibit import exhibit_of
from grader.messages import Lang, translate
from grader.model.finding import Finding
from grader.model.result import MAX_SCORE, Result
from grader.reports.wording import finding_title, mistakes, was_run
from grader.student.check.checker import Checker, CheckVerdict, OnScored, Outcome
from grader.student.check.console import GAP, Block
from grader.student.check.explanation import excerpt, places
from grader.student.check.manifest import KitManifest
from grader.student.check.project import Project

MAX_PRINTED_LINES = 200


class OneMazeChecker(Checker):
    is_of_one_case = True

    def __init__(self, one_maze: KitManifest, all_mazes: KitManifest, lang: Lang) -> None:
        super().__init__(one_maze, lang)
        self._on_all = self.enter_context(Checker(all_mazes, lang))
        self._task = one_maze.tasks[0].name

    def examine(self, project: Project, on_scored: OnScored | None = None) -> Outcome:
        scored = self.grade(project, diagnose=False)
        if project.is_untouched or not was_run(scored.result):
            return scored
        if on_scored:
            on_scored(scored)
        (attempt,) = maze_evidence(scored.evidence).attempts
        if attempt.run.output.strip():
            heading = Block(translate("check.printed", self.lang, maze=attempt.maze.name))
            printed = excerpt(attempt.run.output, MAX_PRINTED_LINES)
            scored = replace(scored, postscript=[heading, *printed, GAP])
        if attempt.verdict is Verdict.PASSED and scored.result.passed:
            return scored
        whole = self._on_all.grade(project)
        return self._explained(scored, whole if mistakes(whole.result) else self.grade(project))

    def _explained(self, scored: Outcome, whole: Outcome) -> Outcome:
        """With the leading mistake of all mazes if this one shows it, else with a pointer to it."""
        own, of_all = maze_evidence(scored.evidence), maze_evidence(whole.evidence)
        (attempt,), exhibit = own.attempts, exhibit_of(whole.result, of_all)
        if exhibit and exhibit.attempt.maze.grid == attempt.maze.grid:
            finding = replace(exhibit.finding, case=attempt.maze.name)
            fix = whole.result.suggested_fix
            result = replace(scored.result, findings=(finding,), suggested_fix=fix)
            evidence = replace(of_all, attempts=(attempt,))
            return replace(scored, result=result, evidence={self._task: evidence})
        facts = () if attempt.verdict is Verdict.PASSED else (bare_fact(attempt),)
        # The places of the cause may lie in files that this run did not reach.
        own = replace(own, sources=tuple(dict.fromkeys(own.sources + of_all.sources)))
        postscript = [*scored.postscript]
        for cause in mistakes(whole.result)[:1]:
            pointer = translate(
                "check.cause", self.lang, title=finding_title(cause.code, self.lang)
            )
            postscript += [Block(pointer), GAP, *places(cause, own.sources, self.lang)]
        result = replace(scored.result, findings=tuple(replace(f, task=self._task) for f in facts))
        return replace(scored, result=result, evidence={self._task: own}, postscript=postscript)

    def verdict(self, result: Result) -> CheckVerdict:
        (maze,), lang = result.cases, self.lang
        is_right = maze.verdict == Verdict.PASSED
        is_done = is_right and bool(result.passed)
        key = "passed" if is_done else "unmarked" if is_right else "failed"
        verdict = translate(f"report.verdict_{maze.verdict}", lang)
        text = translate(
            f"check.{key}_one", lang, maze=maze.name, verdict=verdict, walks=maze.steps
        )
        lacks_marks = is_right and (result.score or 0) < MAX_SCORE
        notes = (translate("check.other_points", lang),) * lacks_marks
        return CheckVerdict(None, text, notes, is_done)


def bare_fact(attempt: Attempt) -> Finding:
    """What happened in one run. It names no cause, which takes all mazes to tell."""
    return replace(plain_fact(attempt).finding(), hint=None)


def own_maze(given: str, symbols: Symbols, lang: Lang) -> tuple[str, str] | None:
    """The name and the map of a maze that is given as a file, or as a code from a report."""
    is_file = os.path.isfile(given)  # noqa: PTH113 - a code is too long a name for Path.is_file().
    code = CODE.fullmatch(read_text(Path(given), MAX_BYTES).strip() if is_file else given)
    if not code:
        return (Path(given).stem, read_maze(Path(given), symbols).grid.text) if is_file else None
    name = f"{code[1]}x{code[2]}"
    try:
        grid = grid_of(code)
    except ValueError:
        raise InputError(translate("check.damaged_code", lang, name=name)) from None
    if too_large(grid.width, grid.height) or find_flaw(grid):
        raise InputError(translate("check.unfit_maze", lang, name=name))
    return name, grid.text
