"""Runs one project for pytest, with the official engine or in this process, and words failures."""

import sys
from collections.abc import Callable, Iterable
from contextlib import suppress

import pytest

from grader.exercises.maze.kit.debugging import CannotStart, Debugging
from grader.exercises.maze.kit.one_maze import only
from grader.exercises.maze.kit.sketches import sketch
from grader.exercises.maze.kit.starters import STARTERS
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.limits import limits_on
from grader.exercises.maze.model.suite import SuiteMaze
from grader.exercises.maze.pages.exhibit import Exhibit
from grader.exercises.maze.time_outs import TimeOuts
from grader.messages import Lang, translate
from grader.student.check.checker import Checker, Outcome
from grader.student.check.console import GAP, MAX_WIDTH, Block, lay_out
from grader.student.check.examining import examine
from grader.student.check.explanation import bare_fact, explain
from grader.student.check.project import Project
from grader.student.check.summary import account, not_checked, tally, warnings
from grader.student.check.verdict import verdict_of

_SETUP_SECONDS = 300
_DEBUGGERS = ("pydevd", "debugpy")


class Failed(Exception):
    """A failed test. Its text, and its traceback if it has one, are for the student."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        super().__init__(_as_text(blocks))


class PytestProject:
    def __init__(self, project: Project, config: pytest.Config) -> None:
        self.anchor = project.explorer_file
        """The file that its tests hang on."""
        self._project, self._assignment = project, project.manifest.assignment()
        self._lang: Lang = config.getoption("maze_lang", None) or self._assignment.settings.lang
        given, public = config.getoption("maze_only", None), self._assignment.suite
        self._one_maze = only(given, public, self._lang) if given else None
        self.suite = self._one_maze or public
        self._post_mortem = bool(config.getoption("usepdb", False))
        self._in_ide_debugger = any(name in sys.modules for name in _DEBUGGERS)
        asked = bool(config.getoption("maze_in_process", False))
        self._wants_debugging = asked or self._post_mortem or self._in_ide_debugger
        self._debugging, entry = None, project.choice.entry
        if self._wants_debugging and entry and not STARTERS[project.language].HOW_TO_DEBUG:
            self._debugging = Debugging(project, entry.path, self._assignment)
        self._outcome: Outcome | None = None
        self._interruption: BaseException | None = None
        self._time_outs = TimeOuts()
        self._has_run = False
        self._first_failure = ""

    def backstop_seconds(self, maze: SuiteMaze) -> float:
        """The engine has its own clock, and the first test waits for it on all the mazes."""
        limits = self._assignment.settings.limits
        if self._debugging:
            # Time at a breakpoint must not count. pytest-timeout itself sees to that for pdb.
            return 0 if self._in_ide_debugger else 2 * limits_on(limits, maze.grid).seconds
        mazes = {*self.suite.mazes, *self._assignment.suite.mazes}
        return _SETUP_SECONDS + 2 * sum(limits_on(limits, each.grid).seconds for each in mazes)

    def examine(self, maze: SuiteMaze, stop_clock: Callable[[], None]) -> Failed | None:
        """`stop_clock` ends the backstop, which is too short for the engine while debugging."""
        self._has_run = True
        if self._debugging:
            with suppress(CannotStart):
                attempt = self._time_outs.attempt(maze, self._debugging.run)
                stop_clock()
                return self._debugged(attempt, self._debugging)
            stop_clock()
        outcome = self._check()
        if outcome.result.cause:
            return self._failure(maze, "check.not_checked", not_checked(outcome))
        found = next(each for each in outcome.result.cases if each.name == maze.name)
        lacks_marks = found.points < found.max_points and not outcome.result.passed
        if found.verdict is not Verdict.PASSED:
            return self._failure(maze, f"report.verdict_{found.verdict}", account(outcome))
        return self._failure(maze, "check.unmarked", account(outcome)) if lacks_marks else None

    def closing_words(self) -> str:
        """What holds for the whole project."""
        blocks, outcome, lang = [], self._outcome, self._lang
        if self._has_run and self._wants_debugging and self._project.choice.entry:
            key = STARTERS[self._project.language].HOW_TO_DEBUG or "check.in_process"
            blocks += [Block(translate(key, lang)), GAP]
        if outcome and not (outcome.result.cause or self._project.is_untouched):
            one_maze = bool(self._one_maze)
            blocks += warnings(outcome)
            blocks += tally(verdict_of(outcome.result, self._assignment, lang, one_maze=one_maze))
        return _as_text(blocks)

    def _failure(self, maze: SuiteMaze, verdict_key: str, blocks: list[Block]) -> Failed:
        """The first test that fails has the whole account, and the others point to it."""
        verdict = translate(verdict_key, self._lang)
        if test := self._first_failure:
            return Failed([Block(translate("check.see", self._lang, verdict=verdict, test=test))])
        self._first_failure = maze.name
        return Failed(blocks or [Block(verdict)])

    def _check(self) -> Outcome:
        """Runs the engine once, on all mazes whichever tests are selected, for one diagnosis."""
        if self._interruption:
            raise self._interruption
        if self._outcome is None:
            try:
                with Checker(self._assignment, self._lang) as checker:
                    self._outcome = examine(self._project, checker, self._one_maze)
            except pytest.fail.Exception as backstop:
                self._interruption = backstop
                raise
        return self._outcome

    def _debugged(self, attempt: Attempt, debugging: Debugging) -> Failed | None:
        maze, lang = attempt.maze, self._lang
        if attempt.verdict is Verdict.PASSED:
            return None
        if attempt.verdict is Verdict.NOT_RUN:
            return Failed([Block(translate("check.skipped_after_time_outs", lang))])
        fact, key = bare_fact(attempt), f"report.verdict_{attempt.verdict}"
        blocks = explain(fact, self._project.hand_in.files, lang)
        blocks += sketch(Exhibit(fact, attempt), lang)
        if self._post_mortem and (step := self._first_wrong_step(attempt)) < attempt.walks:
            debugging.run(maze, stop_after=step)
            blocks.append(Block(translate("check.stopped_at", lang, step=step)))
        return self._failure(maze, key, blocks).with_traceback(debugging.frames)

    def _first_wrong_step(self, attempt: Attempt) -> int:
        """Where to stop the debugger: the diagnosed step, if the engine saw the same walk."""
        step = attempt.first_excess_walk or attempt.walks
        if attempt.verdict is not Verdict.TIME_LIMIT:
            evidence, maze = self._check().evidence, attempt.maze
            if any((a.maze, a.run.moves) == (maze, attempt.run.moves) for a in evidence.attempts):
                step = evidence.wrong_steps.get(maze.name, step)
        # Stop at the very call of walk() that is one too many.
        return step - (step == attempt.first_excess_walk)


def _as_text(blocks: Iterable[Block]) -> str:
    encoding = getattr(sys.__stdout__, "encoding", None) or "utf-8"
    return lay_out(blocks, MAX_WIDTH, encoding).strip("\n")
