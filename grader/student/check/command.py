"""One call of `grade check`: checks once, or again after every save, and writes the report."""

import os
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Timer

from grader.errors import GraderFailure, InputError
from grader.exercises.maze.kit.starters import STARTERS
from grader.exercises.maze.languages.registry import MAZE_LANGUAGES
from grader.exercises.maze.model.suite import Suite
from grader.exercises.maze.pages.alone import render_check_page
from grader.files import write_atomically
from grader.languages.toolchains import host_toolchain, provide_on_host
from grader.messages import Lang, translate
from grader.resources import cache_folder
from grader.student.check.checker import Checker, Outcome
from grader.student.check.console import GAP, MAX_WIDTH, Block, Layout, fit, show
from grader.student.check.examining import examine
from grader.student.check.manifest import KitManifest
from grader.student.check.places import REPORT
from grader.student.check.project import Project, read_project
from grader.student.check.summary import account, failures, not_checked, tally, warnings
from grader.student.check.verdict import CheckVerdict, verdict_of

POLL_SECONDS = 0.25
_NOTICEABLE_SECONDS = 1


@dataclass
class CheckCommand:
    path: Path
    manifest: KitManifest
    kit: Path | None
    lang: Lang
    checker: Checker
    one_maze: Suite | None = None
    opens_report: bool = False
    _told: CheckVerdict | None = None

    def check_once(self) -> bool:
        """Whether every maze passed, with enough points."""
        return self._check(self._read())

    def watch(self) -> bool:
        """Checks after every save until Ctrl-C. Whether every maze passed in the last check."""
        passed, checked = False, None
        with suppress(KeyboardInterrupt):
            project = self._read()
            while True:
                if checked:
                    show([GAP, Block(time.strftime("-- %H:%M:%S ").ljust(39, "-"))])
                passed, checked = self._check(project), project
                show([Block(translate("check.watching", self.lang))])
                project = self._next_version(checked)
        return passed

    def _read(self) -> Project:
        return read_project(self.path, self.manifest, self.kit)

    def _next_version(self, checked: Project) -> Project:
        """Editors save in several steps, so a version counts once it has been read twice."""
        last = checked
        while True:
            time.sleep(POLL_SECONDS)
            with suppress(InputError):
                project = self._read()
                if project.hand_in == last.hand_in != checked.hand_in:
                    return project
                last = project

    def _check(self, project: Project) -> bool:
        subject = project.explorer_file or project.path
        show([Block(translate("check.checking", self.lang, path=_shown(subject))), GAP])
        if project.language:
            self._prepare(project.language)
        self._told = None
        outcome = examine(project, self.checker, self.one_maze, self._tell_early)
        if outcome.result.cause:
            show(not_checked(outcome))
            return False
        verdict = self._tell_verdict(outcome)
        if blocks := account(outcome, with_prints=bool(self.one_maze)) + warnings(outcome):
            show(blocks)
        self._report(outcome, verdict)
        return verdict.is_done

    def _tell_early(self, scored: Outcome) -> None:
        if not self._tell_verdict(scored).is_done:
            show([Block(translate("check.searching", self.lang)), GAP])

    def _tell_verdict(self, scored: Outcome) -> CheckVerdict:
        """Prints the verdict once, or again if the engine had to start anew and came to another."""
        result, one_maze = scored.result, bool(self.one_maze)
        verdict = verdict_of(result, self.checker.assignment, self.lang, one_maze=one_maze)
        if verdict != self._told:
            in_short = one_maze or scored.project.is_untouched
            show([*tally(verdict), *([] if in_short else failures(scored)), GAP])
        self._told = verdict
        return verdict

    def _prepare(self, language: str) -> None:
        """Says so if the guest has to be built. A missing toolchain is for the check to report."""
        versions = STARTERS[language].choose_toolchain(self.manifest.settings)
        notice = Timer(
            _NOTICEABLE_SECONDS, show, [[Block(translate("check.first_time", self.lang)), GAP]]
        )
        notice.start()
        try:
            with suppress(GraderFailure):
                runtime = host_toolchain(language, versions)
                provide_on_host(runtime, MAZE_LANGUAGES[language].guest_recipe(runtime))
        finally:
            notice.cancel()

    def _report(self, outcome: Outcome, verdict: CheckVerdict) -> None:
        title = translate("check.report_title", self.lang, title=outcome.context.title)
        context = replace(outcome.context, title=title)
        text = " ".join([verdict.sentence, *verdict.notes])
        page = render_check_page(outcome.result, outcome.evidence, context, verdict.passed, text)
        file = self._write(page)
        label = translate("check.report", self.lang)
        line = f"{label} {_clickable(file)}"
        parts = [line] if len(line) <= MAX_WIDTH else [label, _clickable(file)]
        show(Block(part, Layout.WHOLE) for part in parts)
        if self.opens_report:
            import webbrowser

            self.opens_report = False
            if not webbrowser.open(file.as_uri()):
                show([Block(translate("check.no_browser", self.lang))])

    def _write(self, page: bytes) -> Path:
        """Saves the report. It quotes the code, so it goes into no kit but the project's own."""
        if self.kit and self.path.is_relative_to(self.kit):
            with suppress(OSError):
                write_atomically(self.kit / REPORT, page)
                return self.kit / REPORT
        write_atomically(cache_folder() / REPORT, page)
        return cache_folder() / REPORT


def _shown(path: Path) -> str:
    """The shorter of the relative and the absolute path."""
    with suppress(ValueError):  # Another drive.
        relative = os.path.relpath(path)
        return min(relative, str(path), key=len) if relative != "." else path.name
    return str(path)


def _clickable(file: Path) -> str:
    """Spelling out an umlaut would name another file, while a URI needs none."""
    shown = _shown(file)
    return shown if fit(shown, sys.stdout.encoding) == shown else file.as_uri()
