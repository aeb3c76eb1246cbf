"""Builds an Explorer, against whichever form of the library it was written for."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from grader.exercises.maze.build_findings import no_explorer, signature_hint
from grader.exercises.maze.languages.java.names import library_types, maze_type
from grader.languages import build_findings
from grader.languages.base import CompileError, Tools
from grader.languages.java.compiling import Repair, Target, compile_needed
from grader.languages.java.outline import outline
from grader.languages.registry import LANGUAGES
from grader.messages import message
from grader.model.finding import Finding, Severity
from grader.model.hand_in import SourceFile
from grader.model.program import Build, Program

_DIRECTION_AS_TYPE = re.compile(r"\bDirection(\s++\w|\s*+[\[>]|\.values|\.class)")
_OWN_DIRECTION = re.compile(r"\b(enum|class)\s++Direction\b")
_PACKAGE_LINE = re.compile(r"\s*+package\b[^;]*+;")
_PLACE_OF_MAZE = re.compile(r"\bimport\s++(?:static\s++)?((?:\w++\.){0,20}?Maze)\b")
_LACKS_MAZE = re.compile(r"symbol: +class Maze\b|package (?:\S*\.)?Maze does not exist")
_IMPORTS_MAZE = re.compile(r"\s*import\s+(?:static\s+)?([\w.]+\.Maze)\b")
_LOCATED_TYPE = re.compile(r"location: .* ([\w.]*\.(Maze|Examples|ExampleMaze))\b")


def build(
    entry: SourceFile, files: Sequence[SourceFile], tools: Tools, package: str
) -> tuple[Build, Program | None]:
    forms = [tools.form] if tools.form else likely_forms(entry, files, package)
    jars = {f"{tools.toolchain.guest}/{form}.library.jar": form for form in forms}
    library, repair = library_types(package), partial(_with_the_courses_maze, package)
    target = Target("Explorer", "exploreMaze", [*jars], library, repair)
    jar, compiled, remarks = compile_needed(entry, files, target, tools)
    if compiled.errors:
        used = _used(entry, [error.location.path for error in compiled.errors])
        # Where a library is missing, the compiler's errors only follow from that.
        if all(each.severity is not Severity.MISTAKE for each in remarks):
            remarks = (_compile_errors(compiled.errors, files, tools, library), *remarks)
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
    classes = tuple(c for c in compiled.classes if c.name.partition("$")[0] not in library)
    if source.package != package:
        key = "build.other_package" if source.package else "build.no_package"
        text = message(key, path=entry.path, package=source.package)
        hint = message("build.hint_package" if package else "build.hint_no_package", name=package)
        remarks += (Finding("signature", text, hint, Severity.REMARK),)
    used = _used(entry, [each.path for each in classes])
    return Build(True, remarks, used), Program(name, classes, jars[jar])


def likely_forms(entry: SourceFile, files: Sequence[SourceFile], package: str) -> tuple[str, str]:
    """Both forms of Maze, in the order to try them. What counts is which one compiles."""
    sources, maze = (outline(file.text) for file in files), maze_type(package)
    if copy := next((each for each in sources if maze in map(each.full_name, each.types)), None):
        is_enum = copy.has(r"\benum\s++Direction\b")
    else:
        code = outline(entry.text).code
        is_enum = bool(_DIRECTION_AS_TYPE.search(code)) and not _OWN_DIRECTION.search(code)
    return ("enum", "int") if is_enum else ("int", "enum")


def _compile_errors(
    errors: Sequence[CompileError],
    files: Sequence[SourceFile],
    tools: Tools,
    library: Sequence[str],
) -> Finding:
    version = str(tools.settings.java.release)
    finding = build_findings.compile_errors(errors, files, LANGUAGES["java"], version)
    lacking = finding.code == "compile_error" and _LOCATED_TYPE.search(errors[0].text)
    copy = lacking and lacking[1] in library and f"/{lacking[2]}.java"
    if copy and any(f"/{file.path}".endswith(copy) for file in files):
        return replace(finding, hint=message("build.hint_edited_library"))
    return finding


def _with_the_courses_maze(
    package: str, files: list[SourceFile], error: CompileError
) -> Repair | None:
    """For a hand-in whose own copy of Maze has stayed at home."""
    line = build_findings.line_at(error.location, files)
    maze, imported = maze_type(package), _IMPORTS_MAZE.match(line)
    lacks_maze = _LACKS_MAZE.search(error.text) or (imported and imported[1] != maze)
    if not lacks_maze or any("Maze" in outline(file.text).types for file in files):
        return None
    text, hint = message("build.other_maze"), signature_hint("java", package)
    finding = Finding("signature", text, hint, Severity.REMARK, location=error.location)
    return [_importing_maze(file, maze) for file in files], finding


def _importing_maze(file: SourceFile, maze: str) -> SourceFile:
    source = outline(file.text)
    start = found.end() if (found := _PACKAGE_LINE.match(source.code)) else 0
    pieces, done = [file.text[:start], f"import {maze};"], start
    for found in _PLACE_OF_MAZE.finditer(source.code, start):
        pieces += [file.text[done : found.start(1)], maze]
        done = found.end(1)
    return SourceFile(file.path, "".join(pieces) + file.text[done:])


def _used(entry: SourceFile, paths: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([entry.path, *sorted(filter(None, paths))]))
