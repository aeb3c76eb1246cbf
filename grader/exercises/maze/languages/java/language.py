"""Builds a Java Explorer, against whichever form of the library it was written for."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from grader.config.limits import RunLimits
from grader.errors import GraderFailure
from grader.exercises.maze.languages.base import MazeLanguage
from grader.languages import build_findings
from grader.languages.base import Tools
from grader.languages.java import command
from grader.languages.java.compiling import compile_needed
from grader.languages.java.outline import outline
from grader.languages.java.sources import (
    LIBRARY,
    PACKAGE,
    library_copy,
    likely_forms,
)
from grader.languages.registry import LANGUAGES
from grader.messages import Message, message
from grader.model.command import Command, Toolchain
from grader.model.finding import Finding, Severity
from grader.model.hand_in import SourceFile
from grader.model.program import Build, Program

if TYPE_CHECKING:
    from grader.exercises.maze.kit.starters import Starter


class JavaMaze(MazeLanguage):
    def build(
        self, entry: SourceFile, files: Sequence[SourceFile], tools: Tools
    ) -> tuple[Build, Program | None]:
        _require_release(tools)
        forms = [tools.form] if tools.form else likely_forms(entry, library_copy(files))
        name, form, compiled, remarks = compile_needed(entry, files, forms, tools)
        if compiled.errors:
            version = str(tools.settings.java.release)
            finding = build_findings.compile_errors(
                compiled.errors, files, LANGUAGES["java"], version
            )
            used = _used(entry, [error.location.path for error in compiled.errors])
            # Where a library is missing, the compiler's errors only follow from that.
            is_explained = any(each.severity is Severity.MISTAKE for each in remarks)
            return Build(False, remarks if is_explained else (finding, *remarks), used), None
        if all(each.name != name for each in compiled.classes):
            finding = (
                build_findings.compiler_overwhelmed()
                if outline(entry.text).declares_explorer
                else build_findings.no_explorer(files)
            )
            return Build(False, (finding,), (entry.path,)), None
        classes = tuple(c for c in compiled.classes if c.name.partition("$")[0] not in LIBRARY)
        package = outline(entry.text).package
        remarks += () if package == PACKAGE else (_other_package(entry, package),)
        used = _used(entry, [each.path for each in classes])
        return Build(True, remarks, used), Program(name, classes, form)

    def guest_command(self, toolchain: Toolchain, form: str, limits: RunLimits) -> Command:
        return command.guest_command(toolchain, form, limits)

    def starter(self) -> "Starter":
        from grader.exercises.maze.languages.java import starter as kit

        return kit

    def pitfalls(
        self, source: SourceFile, files: Sequence[SourceFile]
    ) -> Iterator[tuple[str, Message]]:
        from grader.languages.java.pitfalls import pitfalls

        return pitfalls(source, files)


def _other_package(entry: SourceFile, package: str) -> Finding:
    key = "build.other_package" if package else "build.no_package"
    text = message(key, path=entry.path, package=package)
    return Finding("signature", text, message("build.hint_package"), Severity.REMARK)


def _require_release(tools: Tools) -> None:
    release, version = tools.settings.java.release, tools.toolchain.version
    if (feature := re.search(r"\d+", version)) and int(feature[0]) < release:
        raise GraderFailure(
            f"the config asks for Java {release}, but the JDK is {version}. "
            "Install a newer JDK, or lower java.release."
        )


def _used(entry: SourceFile, paths: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([entry.path, *sorted(filter(None, paths))]))
