"""Completes a build with what the guest found on loading the hand-in."""

import re
from dataclasses import replace

from grader.exercises.maze.build_findings import (
    MISSING_PARTS,
    SIGNATURE_REMARKS,
    no_explorer,
    signature,
)
from grader.intake.wanted import Choice
from grader.languages import build_findings
from grader.languages.registry import outline
from grader.model.finding import Finding
from grader.model.program import Build
from grader.model.run import Location
from grader.runner.line import from_hex
from grader.runner.statement import MAX_TEXT, EndMessage

_LEFT_OUT = re.compile(r"\b(unguarded|absent):([0-9]{1,8}):((?:[0-9a-f]{2})+)")
_REMARKS = {"unguarded": build_findings.unguarded_code, "absent": build_findings.unused_import}


def after_loading(build: Build, end: EndMessage | None, choice: Choice, package: str) -> Build:
    """If loading did not end, the build stands: the runs will meet that trouble and record it."""
    assert choice.language and choice.entry
    files = {file.path: file for file in choice.files}
    paths: list[str] = []
    if end and (obstacle := _obstacle(end, choice, build.version, package)):
        build = replace(build, runnable=False, findings=(obstacle, *build.findings))
        paths = [obstacle.location.path] if obstacle.location else []
    elif end:
        noted = end.kind.split()
        remarks = [
            signature(remark, choice.entry, choice.language.name, package)
            for remark in SIGNATURE_REMARKS
            if remark in noted
        ]
        for remark, line, path in _LEFT_OUT.findall(end.kind)[: len(_REMARKS)]:
            if (place := Location(from_hex(path.encode()), int(line))).path in files:
                remarks.append(_REMARKS[remark](place, choice.files))
        build = replace(build, findings=(*build.findings, *remarks))
        paths = end.text.split("\n")
    used = tuple(path for path in dict.fromkeys([*build.used, *paths]) if path in files)
    unseeded = [files[path] for path in used if outline(files[path]).is_unseeded]
    flags = map(build_findings.unseeded_random, unseeded[:1])
    return replace(build, findings=(*build.findings, *flags), used=used)


def _obstacle(end: EndMessage, choice: Choice, version: str, package: str) -> Finding | None:
    language, entry = choice.language, choice.entry
    assert language and entry
    if end.ending == "missing" and end.kind in MISSING_PARTS:
        return signature(f"missing_{end.kind}", entry, language.name, package)
    if end.ending == "missing":
        return no_explorer(choice.files)
    if end.ending == "syntax":
        error = build_findings.syntax_error(end.kind, end.text[:MAX_TEXT], choice.files, entry.path)
        return build_findings.compile_errors([error], choice.files, language, version)
    return None
