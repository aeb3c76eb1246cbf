"""Compiles an Explorer, if need be without what it had at home and does not need here."""

import re
from collections.abc import Sequence
from functools import cache

from grader.languages import build_findings
from grader.languages.base import Compilation, CompileError, Tools
from grader.languages.java.command import compiler_command
from grader.languages.java.generators import generator_in
from grader.languages.java.outline import outline
from grader.languages.java.sources import by_type_name, seeded, with_library
from grader.messages import message
from grader.model.finding import Finding, Severity
from grader.model.hand_in import SourceFile

_MAX_REPAIRS = 3
_MAX_ROUNDS_OF_DROPPING = 6
_REFLECTION = frozenset({"forName", "loadClass", "findClass", "ServiceLoader", "ResourceBundle"})
_LACKS_MAZE = re.compile(r"symbol: +class Maze\b|package (?:\S*\.)?Maze does not exist")
_IMPORTS_MAZE = re.compile(
    r"\s*import\s+(?:static\s+)?(?!de\.uniwue\.gdp\.labyrinth\.model\.)[\w.]+\.Maze\b"
)


def compile_needed(
    entry: SourceFile, files: Sequence[SourceFile], forms: Sequence[str], tools: Tools
) -> tuple[str, str, Compilation, tuple[Finding, ...]]:
    """The Explorer's name, the form, the outcome, and remarks on what had to be changed."""
    sources = as_handed_in = by_type_name(entry, files)
    form, compiled = _compile(sources, forms, tools)
    remarks: dict[str, Finding] = {}
    for _ in range(_MAX_REPAIRS):
        needed = list(dict.fromkeys(sources.values()))
        if not (compiled.errors and (repair := _repaired(needed, compiled.errors))):
            break
        sources, remark = repair
        remarks.setdefault(remark.code, remark)
        form, compiled = _compile(sources, forms, tools)
    if remarks and (generator := generator_in(as_handed_in.values(), not compiled.errors)):
        remarks.pop("unused_import", None)
        remarks[generator.code] = generator
    needed = list(dict.fromkeys(sources.values()))
    if compiled.classes and any(outline(file.text).mentions & _REFLECTION for file in needed):
        compiled = _with_the_rest(needed, files, form, tools) or compiled
    return next(iter(sources)), form, compiled, tuple(remarks.values())


def _with_the_rest(
    needed: list[SourceFile], files: Sequence[SourceFile], form: str, tools: Tools
) -> Compilation | None:
    """A program that loads classes by name may need any of them, so all that compile are added."""
    paths = {file.path for file in needed}
    rest = [f for f in files if f.path not in paths and not outline(f.text).declares_explorer]
    for _ in range(_MAX_ROUNDS_OF_DROPPING):
        sources = by_type_name(needed[0], [*needed, *rest], also=rest)
        _, compiled = _compile(sources, [form], tools, "whole")
        if compiled.classes:
            return compiled
        failing = {error.location.path for error in compiled.errors}
        if all(file.path not in failing for file in rest):
            break
        rest = [file for file in rest if file.path not in failing]
    return None


def _repaired(
    files: list[SourceFile], errors: Sequence[CompileError]
) -> tuple[dict[str, SourceFile], Finding] | None:
    """Sources that no longer have the first error, if there are such. The Explorer comes first."""
    from grader.languages.java.extras import without_extras  # Its parser is seldom needed.

    place = errors[0].location
    line = build_findings.line_at(place, files)
    kept = without_extras(files, errors)
    sources = by_type_name(kept[0], kept)
    if line != build_findings.line_at(place, sources.values()):
        is_import = line.lstrip().startswith("import") or "@" in line
        remark = build_findings.unused_import if is_import else build_findings.unguarded_code
        return sources, remark(place, files)
    lacks_maze = _LACKS_MAZE.search(errors[0].text) or _IMPORTS_MAZE.match(line)
    if lacks_maze and not any(name.rpartition(".")[2] == "Maze" for name in sources):
        text, hint = message("build.other_maze"), message("build.hint_signature_java")
        finding = Finding("signature", text, hint, Severity.REMARK, location=place)
        kept = [with_library(file) for file in files]
        return by_type_name(kept[0], kept), finding
    return None


def _compile(
    sources: dict[str, SourceFile], forms: Sequence[str], tools: Tools, purpose: str = ""
) -> tuple[str, Compilation]:
    """The first form that compiles, else the one with fewer errors."""
    purpose = purpose or ("variant" if tools.form else "scored")

    def attempt(form: str, sources: dict[str, SourceFile]) -> Compilation:
        command = compiler_command(tools.toolchain)
        return tools.compile(command, sources, f"{form} {tools.settings.java.release} {purpose}")

    once = cache(seeded)  # A file stands here for each of its types.
    repeatable = {name: once(file) for name, file in sources.items()}
    failed = []
    for form in forms:
        compiled = attempt(form, repeatable)
        if not compiled.errors:
            return form, compiled
        failed.append((form, compiled))
    form, compiled = min(failed, key=lambda pair: len(pair[1].errors))
    # Errors must be about the student's own text, and `Random` may be a class of theirs.
    return form, compiled if repeatable == sources else attempt(form, sources)
