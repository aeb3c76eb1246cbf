"""Builds an Explorer, against whichever form of the library it was written for."""

import re
from collections.abc import Sequence
from dataclasses import replace

from grader.exercises.maze.build_findings import no_explorer
from grader.languages import build_findings
from grader.languages.base import CompileError, Tools
from grader.languages.java.compiling import Repair, Target, compile_needed
from grader.languages.java.outline import outline
from grader.languages.registry import language_named
from grader.messages import message
from grader.model.finding import Finding, Severity
from grader.model.hand_in import SourceFile
from grader.model.program import Build, Program

PACKAGE = "de.uniwue.gdp.labyrinth"
MAZE = f"{PACKAGE}.model.Maze"
LIBRARY = (MAZE, f"{PACKAGE}.examples.Examples", f"{PACKAGE}.examples.ExampleMaze")
_DIRECTION_AS_TYPE = re.compile(r"\bDirection(\s++\w|\s*+[\[>]|\.values|\.class)")
_OWN_DIRECTION = re.compile(r"\b(enum|class)\s++Direction\b")
_PACKAGE_LINE = re.compile(r"\s*+package\b[^;]*+;")
_PLACE_OF_MAZE = re.compile(r"\bimport\s++(?:static\s++)?((?:\w++\.){0,20}?Maze)\b")
_LACKS_MAZE = re.compile(r"symbol: +class Maze\b|package (?:\S*\.)?Maze does not exist")
_IMPORTS_MAZE = re.compile(
    r"\s*import\s+(?:static\s+)?(?!de\.uniwue\.gdp\.labyrinth\.model\.)[\w.]+\.Maze\b"
)
_LIBRARY_TYPE = re.compile(r"location: .*\.labyrinth\.\w+\.(Maze|Examples|ExampleMaze)\b")


def build(
    entry: SourceFile, files: Sequence[SourceFile], tools: Tools
) -> tuple[Build, Program | None]:
    forms = [tools.form] if tools.form else likely_forms(entry, files)
    jars = {f"{tools.toolchain.guest}/{form}.library.jar": form for form in forms}
    target = Target("Explorer", "exploreMaze", [*jars], LIBRARY, _with_the_courses_maze)
    jar, compiled, remarks = compile_needed(entry, files, target, tools)
    if compiled.errors:
        used = _used(entry, [error.location.path for error in compiled.errors])
        # Where a library is missing, the compiler's errors only follow from that.
        if all(each.severity is not Severity.MISTAKE for each in remarks):
            remarks = (_compile_errors(compiled.errors, files, tools), *remarks)
        return Build(False, remarks, used), None
    source = outline(entry.text)
    name = source.full_name("Explorer")
    if all(each.name != name for each in compiled.classes):
        finding = (
            build_findings.compiler_overwhelmed()
            if "Explorer" in source.types
            else no_explorer(files)
        )
        return Build(False, (finding,), (entry.path,)), None
    classes = tuple(c for c in compiled.classes if c.name.partition("$")[0] not in LIBRARY)
    if source.package != PACKAGE:
        key = "build.other_package" if source.package else "build.no_package"
        text = message(key, path=entry.path, package=source.package)
        remarks += (Finding("signature", text, message("build.hint_package"), Severity.REMARK),)
    used = _used(entry, [each.path for each in classes])
    return Build(True, remarks, used), Program(name, classes, jars[jar])


def likely_forms(entry: SourceFile, files: Sequence[SourceFile]) -> tuple[str, str]:
    """Both forms of Maze, in the order to try them. What counts is which one compiles."""
    sources = (outline(file.text) for file in files)
    if copy := next((each for each in sources if MAZE in map(each.full_name, each.types)), None):
        is_enum = copy.has(r"\benum\s++Direction\b")
    else:
        code = outline(entry.text).code
        is_enum = bool(_DIRECTION_AS_TYPE.search(code)) and not _OWN_DIRECTION.search(code)
    return ("enum", "int") if is_enum else ("int", "enum")


def _compile_errors(
    errors: Sequence[CompileError], files: Sequence[SourceFile], tools: Tools
) -> Finding:
    version = str(tools.settings.java.release)
    finding = build_findings.compile_errors(errors, files, language_named("java"), version)
    lacking = finding.code == "compile_error" and _LIBRARY_TYPE.search(errors[0].text)
    if lacking and any(f"/{file.path}".endswith(f"/{lacking[1]}.java") for file in files):
        return replace(finding, hint=message("build.hint_edited_library"))
    return finding


def _with_the_courses_maze(files: list[SourceFile], error: CompileError) -> Repair | None:
    """For a hand-in whose own copy of Maze has stayed at home."""
    line = build_findings.line_at(error.location, files)
    lacks_maze = _LACKS_MAZE.search(error.text) or _IMPORTS_MAZE.match(line)
    if not lacks_maze or any("Maze" in outline(file.text).types for file in files):
        return None
    text, hint = message("build.other_maze"), message("build.hint_signature_java")
    finding = Finding("signature", text, hint, Severity.REMARK, location=error.location)
    return [_importing_maze(file) for file in files], finding


def _importing_maze(file: SourceFile) -> SourceFile:
    source = outline(file.text)
    start = found.end() if (found := _PACKAGE_LINE.match(source.code)) else 0
    pieces, done = [file.text[:start], f"import {MAZE};"], start
    for found in _PLACE_OF_MAZE.finditer(source.code, start):
        pieces += [file.text[done : found.start(1)], MAZE]
        done = found.end(1)
    return SourceFile(file.path, "".join(pieces) + file.text[done:])


def _used(entry: SourceFile, paths: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([entry.path, *sorted(filter(None, paths))]))
