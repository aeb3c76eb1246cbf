"""Compiles as much of a hand-in as the task asks for and as compiles."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from grader.exercises.tests.engine import Work
from grader.exercises.tests.java.compiler import Compiled, WarmCompiler
from grader.exercises.tests.java.declarations import Declaration, has_static_state
from grader.exercises.tests.java.patching import Patched, patched_hand_in
from grader.exercises.tests.java.plan import Plan
from grader.languages.base import CompileError, looks_like_backup
from grader.languages.java.outline import outline
from grader.languages.java.sources import by_type_name
from grader.model.hand_in import Files, SourceFile
from grader.model.program import ProgramFile
from grader.model.run import Location

_MAX_ROUNDS = 8
_GUESTS_PACKAGE = "mazegrader."
_TOO_MUCH = "this is too large or too involved for the compiler"


@dataclass(frozen=True)
class Built:
    sources: Files
    """The files that were tried, as they were handed in."""
    classes: tuple[ProgramFile, ...]
    declarations: tuple[Declaration, ...]
    patched: Patched
    errors: tuple[CompileError, ...] = ()
    """Those of the files that had to be left out."""
    passed_over: tuple[CompileError, ...] = ()
    """Errors in imports and test code that nothing needs."""
    other_package: str | None = None
    """The package that the classes were in, if that is not the task's."""

    @cached_property
    def has_static_state(self) -> bool:
        return has_static_state(self.declarations)

    @cached_property
    def broken_types(self) -> dict[str, str]:
        """The paths of those that do not compile, by their simple names."""
        built = {file.path for file in self.classes}
        broken = (file for file in self.sources if file.path not in built)
        return {name: file.path for file in broken for name in _type_names(file)}


def build(
    work: Work, plan: Plan, compiler: WarmCompiler, given: Collection[str], own: Built | None = None
) -> Built:
    """`given` names the classes of the course's libraries, which a hand-in cannot replace.

    For a variant, `own` is the hand-in's build. Where that is whole, no part is tried by itself.
    """
    files = tuple(f for f in work.sources if f.path.endswith(".java") and not _replaces(f, given))
    originals = {file.path: file for file in files}
    files, other_package = _in_asked_package(files, plan.types, work.supplied)
    sources = needed = _needed(files, plan.types, work.paths.values())
    purpose = ("hurried" if plan.skips_pauses else "program") + "-variant" * bool(own)
    compiled = compiler.compile(purpose, sources)
    if compiled.errors and own and not (own.errors or own.passed_over):
        return Built(tuple(needed), (), (), Patched({}, {}), compiled.errors)
    passed_over: tuple[CompileError, ...] = ()
    if compiled.errors and (lighter := _without_extras(sources, compiled, plan)) != sources:
        first, sources, compiled = compiled, lighter, compiler.compile(purpose, lighter)
        passed_over = tuple(error for error in first.errors if error not in compiled.errors)
    errors = compiled.errors
    # A file that fails costs only the tests that need it, or need a file that needs it.
    for _ in range(_MAX_ROUNDS):
        failing = {error.location.path for error in compiled.errors}
        if failing.isdisjoint(file.path for file in sources):
            break
        sources = [file for file in sources if file.path not in failing]
        compiled = compiler.compile(purpose, sources) if sources else Compiled()
    try:
        patched = patched_hand_in(compiled.classes, plan.packages)
    except ValueError:
        compiled, patched = Compiled(is_too_much=True), Patched({}, {})
    if compiled.is_too_much and sources:
        errors += (CompileError(Location(sources[0].path, 0), 0, _TOO_MUCH),)
    declarations = tuple(_declaration(*note) for note in compiled.notes)
    tried = tuple(originals[file.path] for file in needed)
    return Built(tried, compiled.classes, declarations, patched, errors, passed_over, other_package)


def _declaration(*note: str) -> Declaration:
    owner, identity, kind, name, modifiers, shown, meaning, path, line = note
    return Declaration(owner, identity, kind, name, modifiers, shown, meaning, path, int(line))


def _type_names(file: SourceFile) -> tuple[str, ...]:
    """A file that is too broken to declare anything stands for the type that it is named after."""
    return outline(file.text).types or (file.path.rpartition("/")[2].removesuffix(".java"),)


def _full_names(file: SourceFile) -> list[str]:
    return [outline(file.text).full_name(name) for name in _type_names(file)]


def _replaces(file: SourceFile, given: Collection[str]) -> bool:
    return any(name in given or name.startswith(_GUESTS_PACKAGE) for name in _full_names(file))


def _in_asked_package(
    files: Files, types: Sequence[str], supplied: Collection[str]
) -> tuple[Files, str | None]:
    """If an IDE has given the classes another package, or none, they get the task's."""
    packages = {name.rpartition(".")[0] for name in types}
    declared = [name for file in files if file.path not in supplied for name in _full_names(file)]
    simple = {name.rpartition(".")[2] for name in types}
    found = Counter(p for p, _, name in (n.rpartition(".") for n in declared) if name in simple)
    if len(packages) != 1 or not found or not packages.isdisjoint(found):
        return files, None
    (asked,), ((theirs, _),) = packages, found.most_common(1)
    line = f"package {asked};" if asked else ""

    def moved(file: SourceFile) -> SourceFile:
        source = outline(file.text)
        if source.package != theirs:
            return file
        at = re.search(r"\bpackage\s[^;]*;", source.code)
        start, end = at.span() if at and theirs else (0, 0)
        breaks = "\n" * file.text.count("\n", start, end)
        return replace(file, text=file.text[:start] + line + breaks + file.text[end:])

    return tuple(map(moved, files)), theirs


def _needed(files: Files, types: Sequence[str], picked: Collection[str]) -> list[SourceFile]:
    """The files that declare the task's types, and all that those may need."""

    def flaws(file: SourceFile, name: str) -> tuple[int, ...]:
        is_named = f"/{file.path}".endswith(f"/{name.rpartition('.')[2]}.java")
        in_maven = "/src/main/java/" in f"/{file.path}"
        is_picked, is_backup = file.path in picked, looks_like_backup(file)
        return not is_picked, is_backup, not is_named, not in_maven, len(file.path)

    chosen = []
    for name in types:
        if offers := [file for file in files if name in _full_names(file)]:
            chosen.append(min(offers, key=lambda file: flaws(file, name)))
    if not chosen:
        return []
    taken = {name for file in chosen for name in _full_names(file)}
    rest = [file for file in files if file in chosen or taken.isdisjoint(_full_names(file))]
    return list(dict.fromkeys([*chosen, *by_type_name(chosen, rest).values()]))


def _without_extras(sources: list[SourceFile], failed: Compiled, plan: Plan) -> list[SourceFile]:
    from grader.languages.java.extras import without_extras  # Its parser is seldom needed.

    keep = {*plan.names, *(name.rpartition(".")[2] for name in plan.types)}
    return without_extras(sources, failed.errors, keep)
