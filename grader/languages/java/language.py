"""Finds and builds a Java hand-in, against whichever form of the library it was written for."""

import re
from collections.abc import Sequence

from grader.errors import GraderFailure
from grader.languages import build_findings
from grader.languages.base import Compilation, CompileError, Language, Tools
from grader.languages.java.command import compiler_command
from grader.languages.java.outline import outline
from grader.languages.java.sources import (
    LIBRARY,
    PACKAGE,
    by_type_name,
    library_copy,
    likely_forms,
    seeded,
)
from grader.messages import message
from grader.model.finding import Finding, Severity
from grader.model.hand_in import SourceFile
from grader.model.program import Build, Program

_SIGNATURE = (
    r"\bpublic\s++(final\s++)?String\s++exploreMaze\s*+"
    r"\(\s*+(final\s++)?[\w.]*?\bMaze\s++\w++\s*+\)"
)
_LIBRARY_TYPE = re.compile(r"location: .*\.labyrinth\.\w+\.(Maze|Examples|ExampleMaze)\b")
# javac speaks English and tersely. These are the errors that beginners meet most.
_HINTS = {
    "cannot find symbol": "unknown_name",
    "does not exist": "unknown_package",
    "reached end of file": "braces",
    "class, interface, enum": "braces",
    "';' expected": "semicolon",
    "missing return statement": "no_return",
    "incompatible types": "types",
    "might not have been initialized": "no_value",
    "static context": "static",
    "not supported in -source": "release",
    "preview feature": "release",
}


class Java(Language):
    name, title, suffix, explorer_file = "java", "Java", ".java", "Explorer.java"
    library_files = tuple(f"{name.rpartition('.')[2]}.java" for name in LIBRARY)
    outline, hints = staticmethod(outline), _HINTS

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
        sources, copy = by_type_name(entry, files), library_copy(files)
        forms = [tools.form] if tools.form else likely_forms(entry, copy)
        form, compiled = _compile(sources, forms, tools)
        name = next(iter(sources))
        if compiled.errors:
            finding = build_findings.compile_errors(compiled.errors, files, self)
            used = _used(entry, [error.location.path for error in compiled.errors])
            return Build(False, (finding,), used), None
        if all(each.name != name for each in compiled.classes):
            finding = (
                build_findings.compiler_overwhelmed()
                if outline(entry.text).declares_explorer
                else build_findings.no_explorer(files)
            )
            return Build(False, (finding,), (entry.path,)), None
        classes = tuple(c for c in compiled.classes if c.name.partition("$")[0] not in LIBRARY)
        package = outline(entry.text).package
        remarks = () if package == PACKAGE else (_other_package(entry, package),)
        used = _used(entry, [each.path for each in classes])
        return Build(True, remarks, used), Program(name, classes, form)

    def hint(self, error: CompileError, files: Sequence[SourceFile]) -> str:
        lacking = _LIBRARY_TYPE.search(error.text)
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


def _compile(
    sources: dict[str, SourceFile], forms: Sequence[str], tools: Tools
) -> tuple[str, Compilation]:
    """The first form that compiles, else the one with fewer errors."""

    def attempt(form: str, sources: dict[str, SourceFile]) -> Compilation:
        command = compiler_command(tools.toolchain)
        return tools.compile(command, [*sources.items()], f"{form} {tools.settings.java.release}")

    repeatable = {name: seeded(file) for name, file in sources.items()}
    failed = []
    for form in forms:
        compiled = attempt(form, repeatable)
        if not compiled.errors:
            return form, compiled
        failed.append((form, compiled))
    form, compiled = min(failed, key=lambda pair: len(pair[1].errors))
    # Errors must be about the student's own text, and `Random` may be a class of theirs.
    return form, compiled if repeatable == sources else attempt(form, sources)


def _used(entry: SourceFile, paths: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([entry.path, *sorted(filter(None, paths))]))
