"""Compiles a hand-in, if need be without what it had at home and does not need here."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from grader.errors import GraderFailure
from grader.languages import build_findings
from grader.languages.base import Compilation, CompileError, Tools
from grader.languages.java.command import compiler_command
from grader.languages.java.outline import outline
from grader.languages.java.sources import by_type_name, seeded
from grader.messages import message
from grader.model.finding import Finding, Severity
from grader.model.hand_in import SourceFile
from grader.model.run import Location

_MAX_REPAIRS = 3
_MAX_ROUNDS_OF_DROPPING = 6
_REFLECTION = frozenset({"forName", "loadClass", "findClass", "ServiceLoader", "ResourceBundle"})
_GENERATORS = {
    "lombok": "Lombok",
    "com.google.auto.value": "AutoValue",
    "org.immutables": "Immutables",
}
"""Libraries whose annotations write code. To leave those out changes the program."""
_GENERATOR = re.compile(rf"(?:\bimport\s++|@)({'|'.join(map(re.escape, _GENERATORS))})\.")
_OWN_ANNOTATION = re.compile(r"@(?!Override|FunctionalInterface|SuppressWarnings|Deprecated)")

Repair = tuple[list[SourceFile], Finding]
"""Changed files, the entry first, and the remark that tells of it."""


@dataclass(frozen=True)
class Target:
    """What a task needs of a hand-in, and what it gives it."""

    entry_type: str
    entry_method: str
    jars: Sequence[str] = ("",)
    """The forms of the course's library, in the order to try them."""
    given: Sequence[str] = ()
    """The full names of the library's types."""
    repair: Callable[[list[SourceFile], CompileError], Repair | None] | None = None


def compile_needed(
    entry: SourceFile, files: Sequence[SourceFile], target: Target, tools: Tools
) -> tuple[str, Compilation, tuple[Finding, ...]]:
    """The jar that was built against, the outcome, and remarks on what had to be changed."""
    require_release(tools)
    sources = as_handed_in = by_type_name([entry], files, target.given)
    jar, compiled = _compile(sources, target.jars, tools)
    remarks: dict[str, Finding] = {}
    for _ in range(_MAX_REPAIRS):
        needed = list(dict.fromkeys(sources.values()))
        if not (compiled.errors and (repair := _repaired(needed, compiled.errors, target))):
            break
        kept, remark = repair
        remarks.setdefault(remark.code, remark)
        sources = by_type_name(kept[:1], kept, target.given)
        jar, compiled = _compile(sources, target.jars, tools)
    if remarks and (generator := generator_in([*as_handed_in.values()], not compiled.errors)):
        remarks.pop("unused_import", None)
        remarks[generator.code] = generator
    needed = list(dict.fromkeys(sources.values()))
    if compiled.classes and any(outline(file.text).mentions & _REFLECTION for file in needed):
        compiled = _with_the_rest(needed, files, target, jar, tools) or compiled
    return jar, compiled, tuple(remarks.values())


def require_release(tools: Tools) -> None:
    release, version = tools.settings.java.release, tools.toolchain.version
    if (feature := re.search(r"\d+", version)) and int(feature[0]) < release:
        raise GraderFailure(message("errors.below_release", release=release, version=version))


def _with_the_rest(
    needed: list[SourceFile], files: Sequence[SourceFile], target: Target, jar: str, tools: Tools
) -> Compilation | None:
    """A program that loads classes by name may need any of them, so all that compile are added."""
    paths, entry_type = {file.path for file in needed}, target.entry_type
    rest = [f for f in files if f.path not in paths and entry_type not in outline(f.text).types]
    for _ in range(_MAX_ROUNDS_OF_DROPPING):
        sources = by_type_name([needed[0], *rest], [*needed, *rest], target.given)
        _, compiled = _compile(sources, [jar], tools, "whole")
        if compiled.classes:
            return compiled
        failing = {error.location.path for error in compiled.errors}
        if all(file.path not in failing for file in rest):
            break
        rest = [file for file in rest if file.path not in failing]
    return None


def _repaired(
    files: list[SourceFile], errors: Sequence[CompileError], target: Target
) -> Repair | None:
    """Sources that no longer have the first error, if there are such."""
    from grader.languages.java.extras import without_extras  # Its parser is seldom needed.

    place = errors[0].location
    line = build_findings.line_at(place, files)
    kept = without_extras(files, errors, (target.entry_type, target.entry_method))
    if line != build_findings.line_at(place, by_type_name(kept[:1], kept, target.given).values()):
        is_import = line.lstrip().startswith("import") or "@" in line
        remark = build_findings.unused_import if is_import else build_findings.unguarded_code
        return kept, remark(place, files)
    return target.repair(files, errors[0]) if target.repair else None


def _compile(
    sources: dict[str, SourceFile], jars: Sequence[str], tools: Tools, purpose: str = ""
) -> tuple[str, Compilation]:
    """With the first jar that it compiles against, else the one that gives fewer errors."""
    purpose = purpose or ("variant" if tools.form else "scored")

    def attempt(jar: str, sources: dict[str, SourceFile]) -> Compilation:
        options = f"{jar.encode().hex()} {tools.settings.java.release} {purpose}"
        return tools.compile(compiler_command(tools.toolchain), sources, options)

    once = cache(seeded)  # A file stands here for each of its types.
    repeatable = {name: once(file) for name, file in sources.items()}
    failed = []
    for jar in jars:
        compiled = attempt(jar, repeatable)
        if not compiled.errors:
            return jar, compiled
        failed.append((jar, compiled))
    jar, compiled = min(failed, key=lambda pair: len(pair[1].errors))
    # Errors must be about the student's own text, and `Random` may be a class of theirs.
    return jar, compiled if repeatable == sources else attempt(jar, sources)


def generator_in(files: Sequence[SourceFile], has_compiled: bool) -> Finding | None:
    for file in files:
        code = outline(file.text).code
        if (use := _GENERATOR.search(code)) and _OWN_ANNOTATION.search(code):
            place = Location(file.path, code.count("\n", 0, use.start()) + 1)
            library = _GENERATORS[use[1]]
            return Finding(
                "missing_module",
                message("libraries.generator", path=place.path, line=place.line, library=library),
                message("libraries.hint_generator", library=library),
                Severity.REMARK if has_compiled else Severity.MISTAKE,
                location=place,
                detail=build_findings.line_at(place, [file]).strip()[:200],
                needs_a_look=True,
            )
    return None
