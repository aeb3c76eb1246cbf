"""Finds and builds a Java hand-in, against whichever form of the library it was written for."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from grader.config.limits import RunLimits
from grader.errors import GraderFailure
from grader.languages import build_findings
from grader.languages.base import Compilation, Tools, looks_like_backup
from grader.languages.java import jvm
from grader.languages.java.outline import outline
from grader.languages.java.sources import (
    LIBRARY,
    PACKAGE,
    by_type_name,
    library_copy,
    likely_forms,
    seeded,
)
from grader.model.command import Command, Toolchain
from grader.model.hand_in import SourceFile
from grader.model.program import Build, Program

_METHOD = re.compile(r"\bexploreMaze\s*+\(")
_SIGNATURE = re.compile(
    r"\bpublic\s++(final\s++)?String\s++exploreMaze\s*+\(\s*+(final\s++)?[\w.]*?\bMaze\s++\w++\s*+\)"
)
_WALK = re.compile(r"(\.|::)\s*+walk\b")
_UNSEEDED = re.compile(
    r"\b(ThreadLocalRandom|SecureRandom|randomUUID|RandomGenerator\.|Random::new"
    r"|StrictMath\.random|setSeed\(System\.)"
)


class Java:
    name = "java"
    suffix = ".java"

    def explorers(self, files: Sequence[SourceFile]) -> list[SourceFile]:
        return sorted(filter(_holds_explorer, files), key=_rank)

    def walks(self, file: SourceFile) -> bool:
        return _WALK.search(outline(file.text).code) is not None

    def build(
        self, entry: SourceFile, files: Sequence[SourceFile], tools: Tools
    ) -> tuple[Build, Program | None]:
        _require_release(tools)
        sources, copy = by_type_name(entry, files), library_copy(files)
        form, compiled = _compile(sources, likely_forms(entry, copy), tools)
        name = next(iter(sources))
        if compiled.errors:
            finding = build_findings.compile_errors(compiled.errors, files)
            return Build(
                False, (finding,), _used(entry, [e.location.path for e in compiled.errors])
            ), None
        if all(each.name != name for each in compiled.classes):
            finding = (
                build_findings.compiler_overwhelmed()
                if "Explorer" in outline(entry.text).types
                else build_findings.no_explorer(files)
            )
            return Build(False, (finding,), (entry.path,)), None
        classes = tuple(c for c in compiled.classes if c.name.partition("$")[0] not in LIBRARY)
        package = outline(entry.text).package
        remarks = () if package == PACKAGE else (build_findings.other_package(entry, package),)
        used = _used(entry, [each.path for each in classes])
        return Build(True, remarks, used), Program(name, classes, form)

    def is_unseeded(self, file: SourceFile) -> bool:
        return _UNSEEDED.search(outline(file.text).code) is not None

    def command(self, toolchain: Toolchain, form: str, limits: RunLimits) -> Command:
        return jvm.guest_command(toolchain, form or "enum", limits)


def _holds_explorer(file: SourceFile) -> bool:
    named = PurePosixPath(file.path).name == "Explorer.java"
    return named or ("Explorer" in file.text and "Explorer" in outline(file.text).types)


def _rank(file: SourceFile) -> tuple[int | str, ...]:
    declared = outline(file.text)
    in_package, as_asked = declared.package == PACKAGE, bool(_SIGNATURE.search(declared.code))
    wishes = (
        "Explorer" in declared.types,
        in_package and as_asked,
        bool(_METHOD.search(declared.code)),
        in_package,
        as_asked,
        "/src/main/java/" in f"/{file.path}",
        not looks_like_backup(file),
    )
    return *(not met for met in wishes), len(file.path), file.path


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
        command = jvm.compiler_command(tools.toolchain)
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
