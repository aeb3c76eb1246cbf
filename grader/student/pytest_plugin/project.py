"""Runs one project for pytest, with the official engine or in this process, and words failures."""

import sys
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from types import TracebackType

import pytest

from grader.diagnosis.diagnose import diagnose
from grader.diagnosis.facts import plain_fact
from grader.languages.registry import part
from grader.messages import Lang, translate
from grader.model.attempt import Attempt, Verdict
from grader.model.finding import Finding
from grader.model.run import Ending
from grader.model.suite import SuiteMaze
from grader.runner.referee.maze import InstrumentedMaze
from grader.scoring.rules import judge
from grader.scoring.time_outs import TimeOuts
from grader.student.check.checker import Checker, Outcome
from grader.student.check.console import GAP, MAX_WIDTH, Block, lay_out
from grader.student.check.explanation import explain, explain_with_maze, mistakes, printed, quote
from grader.student.check.manifest import KitManifest
from grader.student.check.project import Project
from grader.student.check.sketches import sketch
from grader.student.check.starters import STARTERS
from grader.student.check.summary import not_checked, untouched, warnings

_SETUP_SECONDS = 300
_PRINTED_LINES = 20
_DEBUGGERS = ("pydevd", "debugpy")


class Failed(Exception):
    """Its text is the finding. Its traceback, where it has one, is the student's."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        super().__init__(_as_text(blocks))


class _CannotStart(Exception):
    """The engine explains why."""


class PytestProject:
    def __init__(self, project: Project, assignment: KitManifest, config: pytest.Config) -> None:
        self._project, self._assignment = project, assignment
        self.suite = assignment.suite()
        self._lang: Lang = config.getoption("maze_lang", None) or assignment.settings.lang
        self._post_mortem = bool(config.getoption("usepdb", False))
        self._in_ide_debugger = any(name in sys.modules for name in _DEBUGGERS)
        asked = bool(config.getoption("maze_in_process", False))
        self._debugging = asked or self._post_mortem or self._in_ide_debugger
        self._limits, self._in_process = assignment.settings.limits, None
        entry = project.choice.entry
        if self._debugging and entry and not STARTERS[project.language].HOW_TO_DEBUG:
            files = {file: str(project.on_disk(file) or file.path) for file in project.choice.files}
            runner = part(project.language, "in_process").InProcess
            self._in_process = runner(files, entry.path, self.suite.examples, self._limits)
        self._frames: TracebackType | None = None
        self._outcome: Outcome | None = None
        self._interruption: BaseException | None = None
        self._time_outs = TimeOuts()
        self._has_run = False

    def backstop_seconds(self, maze: SuiteMaze) -> float:
        """The engine has its own clock, and the first test waits for it on all the mazes."""
        limits = self._limits
        if self._in_process:
            # Time at a breakpoint must not count. pytest-timeout itself sees to that for pdb.
            return 0 if self._in_ide_debugger else 2 * limits.on(maze.grid).seconds
        return _SETUP_SECONDS + 2 * sum(limits.on(each.grid).seconds for each in self.suite.mazes)

    def examine(self, maze: SuiteMaze, selected: Collection[str]) -> Failed | None:
        self._has_run = True
        if self._in_process:
            with suppress(_CannotStart):
                return self._debug(maze)
        outcome = self._check(selected)
        if outcome.result.cause:
            return Failed(not_checked(outcome, self._lang))
        if self._project.is_untouched:
            return Failed(untouched(outcome, self._lang))
        attempt = next(each for each in outcome.evidence.attempts if each.maze.name == maze.name)
        if attempt.verdict is Verdict.PASSED:
            return None
        return Failed(self._account(attempt, outcome.result.findings))

    def closing_words(self) -> str:
        """What holds for the whole project, said once."""
        blocks: list[Block] = []
        if self._has_run and self._debugging and self._project.choice.entry:
            key = STARTERS[self._project.language].HOW_TO_DEBUG or "check.in_process"
            blocks += [Block(translate(key, self._lang)), GAP]
        outcome = self._outcome
        if outcome and not (outcome.result.cause or self._project.is_untouched):
            for lead in mistakes(outcome.result.findings)[:1]:
                sources = self._project.hand_in.files
                blocks += explain_with_maze(lead, outcome.evidence, sources, self._lang)
            blocks += warnings(outcome, self._assignment, self._lang)
        return _as_text(blocks)

    def _check(self, names: Collection[str]) -> Outcome:
        """Once for all selected mazes: a diagnosis takes several, and compiling takes time."""
        if self._interruption:
            raise self._interruption
        if self._outcome is None:
            try:
                with Checker(self._assignment, self._assignment.suite(names)) as checker:
                    self._outcome = checker.check(self._project)
            except pytest.fail.Exception as backstop:
                self._interruption = backstop
                raise
        return self._outcome

    def _debug(self, maze: SuiteMaze) -> Failed | None:
        attempt = self._time_outs.attempt(maze, self._run_here)
        if attempt.verdict is Verdict.NOT_RUN:
            return Failed(self._account(attempt, ()))
        if attempt.verdict is Verdict.PASSED:
            return None
        # No probes: a breakpoint would stop on mazes that the student has not asked for.
        findings = diagnose([attempt], None, lambda grid: None).findings
        step = next((finding.step for finding in mistakes(findings)), None)
        if step is not None and step == attempt.first_excess_walk:
            step -= 1  # Stop at that very call of walk().
        if self._post_mortem and step is not None and step < attempt.walks:
            self._run_here(maze, stop_after=step)
        return Failed(self._account(attempt, findings)).with_traceback(self._frames)

    def _run_here(self, maze: SuiteMaze, stop_after: int | None = None) -> Attempt:
        instrumented = InstrumentedMaze(maze.grid, self._limits.on(maze.grid))
        ended = self._in_process and self._in_process.run(instrumented, maze.grid, stop_after)
        if not ended:
            raise _CannotStart
        run, error, self._frames = ended
        if isinstance(error, pytest.exit.Exception):
            raise error
        # That is how pytest-timeout interrupts a test.
        timed_out = isinstance(error, pytest.fail.Exception)
        return judge(maze, replace(run, ending=Ending.CPU_TIME) if timed_out else run)

    def _account(self, attempt: Attempt, findings: Iterable[Finding]) -> list[Block]:
        """The leading finding, and what happened on this very maze."""
        lang, sources = self._lang, self._project.hand_in.files
        lead = next(iter(mistakes(list(findings))), None)
        if attempt.verdict is Verdict.NOT_RUN:
            if lead and lead.maze is None:
                return explain(lead, sources, lang)
            return [Block(translate("check.skipped_after_time_outs", lang))]
        here = lead if lead and lead.maze == attempt.maze.name else plain_fact(attempt).finding()
        blocks = explain(lead or here, sources, lang)
        if lead and lead is not here:
            is_new = (here.location, here.detail) != (lead.location, lead.detail)
            blocks += [
                Block(here.message.text(lang)),
                GAP,
                *(quote(here, sources) if is_new else ()),
            ]
        return blocks + sketch(attempt, here.step, lang) + printed(attempt, _PRINTED_LINES, lang)


def _as_text(blocks: Iterable[Block]) -> str:
    encoding = getattr(sys.__stdout__, "encoding", None) or "utf-8"
    return lay_out(blocks, MAX_WIDTH, encoding).strip("\n")
