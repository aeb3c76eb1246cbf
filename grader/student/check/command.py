"""One call of `grade check`: checks once, or again after every save, and writes the report."""

import os
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Timer

from grader.errors import GraderFailure, InputError
from grader.files import write_atomically
from grader.languages.at_home import toolchain_at_home
from grader.languages.toolchains import provide_on_host
from grader.messages import translate
from grader.reports.pages import render_check_page
from grader.resources import cache_folder
from grader.student.check.checker import Checker, CheckVerdict, Outcome
from grader.student.check.console import GAP, MAX_WIDTH, Block, Layout, fit, show
from grader.student.check.manifest import REPORT
from grader.student.check.project import Project, read_project
from grader.student.check.summary import failures, not_checked, warnings

POLL_SECONDS = 0.25
_NOTICEABLE_SECONDS = 1


@dataclass
class CheckCommand:
    path: Path
    kit: Path | None
    checker: Checker
    opens_report: bool = False
    _told: CheckVerdict | None = None

    def check_once(self) -> bool:
        """Whether every case passed, with enough points."""
        return self._check(self._read())

    def watch(self) -> bool:
        """Checks after every save until Ctrl-C. Whether every case passed in the last check."""
        passed, checked = False, None
        with suppress(KeyboardInterrupt):
            project = self._read()
            while True:
                if checked:
                    show([GAP, Block(time.strftime("-- %H:%M:%S ").ljust(39, "-"))])
                passed, checked = self._check(project), project
                show([self._line("watching")])
                project = self._next_version(checked)
        return passed

    def _read(self) -> Project:
        return read_project(self.path, self.checker.manifest, self.kit)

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
        files = {project.on_disk(each.entry) for each in project.choices.values()}
        subject = files.pop() if len(files) == 1 else None
        show([self._line("checking", path=_shown(subject or project.path)), GAP])
        self._prepare(project)
        self._told = None
        outcome = self.checker.examine(project, self._tell_early)
        if outcome.result.cause:
            show(not_checked(outcome))
            return False
        verdict = self._tell_verdict(outcome)
        if blocks := self.checker.account(outcome) + warnings(outcome):
            show(blocks)
        self._report(outcome, verdict)
        return verdict.is_done

    def _tell_early(self, scored: Outcome) -> None:
        if not self._tell_verdict(scored).is_done:
            show([self._line("searching"), GAP])

    def _tell_verdict(self, scored: Outcome) -> CheckVerdict:
        """Prints the verdict once, or again if the engine had to start anew and came to another."""
        verdict = self.checker.verdict(scored.result)
        if verdict != self._told:
            in_short = self.checker.is_of_one_case or scored.project.is_untouched
            show([*verdict.blocks(), *([] if in_short else failures(scored)), GAP])
        self._told = verdict
        return verdict

    def _prepare(self, project: Project) -> None:
        """Says so if a guest has to be built. A missing toolchain is for the check to report."""
        notice = Timer(_NOTICEABLE_SECONDS, show, [[self._line("first_time"), GAP]])
        notice.start()
        try:
            with suppress(GraderFailure):
                for language in project.languages:
                    runtime = toolchain_at_home(language, project.manifest.settings)
                    for guests in (task.guests() for task in self.checker.manifest.sheet):
                        if guest := guests.get(language):
                            provide_on_host(runtime, guest.guest_recipe(runtime))
        finally:
            notice.cancel()

    def _line(self, name: str, **params: str) -> Block:
        return Block(translate(f"check.{name}", self.checker.lang, **params))

    def _report(self, outcome: Outcome, verdict: CheckVerdict) -> None:
        manifest, lang = self.checker.manifest, self.checker.lang
        title = manifest.say("report_title", lang, title=outcome.context.title)
        context = replace(outcome.context, title=title)
        text = " ".join([verdict.sentence, *verdict.notes])
        page = render_check_page(
            self.checker.manifest.sheet,
            outcome.result,
            outcome.evidence,
            context,
            verdict.passed,
            text,
        )
        file = self._write(page)
        label = manifest.say("report", lang)
        line = f"{label} {_clickable(file)}"
        parts = [line] if len(line) <= MAX_WIDTH else [label, _clickable(file)]
        show(Block(part, Layout.WHOLE) for part in parts)
        if self.opens_report:
            import webbrowser

            self.opens_report = False
            if not webbrowser.open(file.as_uri()):
                show([self._line("no_browser")])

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
