"""Finds and builds a Java hand-in, against whichever form of the library it was written for."""

import re
from collections.abc import Sequence

from grader.errors import GraderFailure
from grader.languages import build_findings
from grader.languages.base import CompileError, Language, Tools
from grader.languages.java import hints
from grader.languages.java.compiling import compile_needed
from grader.languages.java.outline import outline
from grader.languages.java.sources import (
    LIBRARY,
    PACKAGE,
    library_copy,
    likely_forms,
)
from grader.messages import message
from grader.model.finding import Finding, Severity
from grader.model.hand_in import SourceFile
from grader.model.program import Build, Program

_SIGNATURE = (
    r"\bpublic\s++(final\s++)?String\s++exploreMaze\s*+"
    r"\(\s*+(final\s++)?[\w.]*?\bMaze\s++\w++\s*+\)"
)


class Java(Language):
    name, title, suffix, explorer_file = "java", "Java", ".java", "Explorer.java"
    library_files = tuple(f"{name.rpartition('.')[2]}.java" for name in LIBRARY)
    build_files = ("pom.xml", "build.gradle", "build.gradle.kts", ".classpath")
    package_folders = tuple(PACKAGE.split("."))
    outline, hints = staticmethod(outline), hints.HINTS

    def merits(self, file: SourceFile) -> tuple[bool, ...]:
        source = outline(file.text)
        in_package, as_asked = source.package == PACKAGE, source.has(_SIGNATURE)
        has_method, in_maven = source.method_line > 0, "/src/main/java/" in f"/{file.path}"
        exact = in_package and as_asked
        return source.declares_explorer, exact, has_method, in_package, as_asked, in_maven

    def build(
        self, entry: SourceFile, files: Sequence[SourceFile], tools: Tools
    ) -> tuple[Build, Program | None]:
        _require_release(tools)
        forms = [tools.form] if tools.form else likely_forms(entry, library_copy(files))
        name, form, compiled, remarks = compile_needed(entry, files, forms, tools)
        if compiled.errors:
            version = str(tools.settings.java.release)
            finding = build_findings.compile_errors(compiled.errors, files, self, version)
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

    def is_newer(self, error: CompileError, line: str) -> bool:
        return bool(hints.NEWER_IN_ERROR.search(error.text) or hints.NEWER_IN_LINE.search(line))

    def hint(self, error: CompileError, files: Sequence[SourceFile]) -> str:
        lacking = hints.LIBRARY_TYPE.search(error.text)
        if lacking and any(f"/{file.path}".endswith(f"/{lacking[1]}.java") for file in files):
            return "edited_library"
        return super().hint(error, files)


LANGUAGE = Java()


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
