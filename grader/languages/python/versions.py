"""Holds a hand-in to the course's version of Python.

A student's check may have only a newer Python. There each newer name is misspelt on purpose, so
that the program fails where it would in grading, and only if it gets there.
"""

import io
import re
import tokenize
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from grader.languages.python.syntax import parse, tree_or_line
from grader.messages import message
from grader.model.finding import Finding, Place
from grader.model.hand_in import SourceFile
from grader.model.run import Location

if TYPE_CHECKING:
    from grader.languages.python.newer_names import Use

OLDEST = "3.11"
MARK = "_of_a_newer_python"
_LACKS_A_NAME = re.compile(r"(ModuleNotFound|Import|Attribute|Name|Type)Error: ")
_FREE_F_STRINGS = (3, 12)


def numbers(version: str) -> tuple[int, int]:
    major, minor = version.split(".")
    return int(major), int(minor)


def held_to(version: str, file: SourceFile, files: Sequence[SourceFile]) -> SourceFile:
    """The file with the same line numbers, but failing where that older Python would."""
    if parse(file.text) and (line := _newer_syntax(file.text, numbers(version))):
        return replace(file, text="\n" * (line - 1) + f"from __future__ import syntax{MARK}\n")
    lines = file.text.encode("utf-8", "replace").splitlines(keepends=True)
    for use in reversed(uses := _newer_uses(file, files, version)):
        text, added = lines[use.line - 1], f"{MARK} as {use.word}" if use.binds else MARK
        lines[use.line - 1] = text[: use.end] + added.encode() + text[use.end :]
    return replace(file, text=b"".join(lines).decode()) if uses else file


def as_newer_version(finding: Finding, files: Sequence[SourceFile], version: str) -> Finding:
    """The finding in other words, if its exception names what only a later Python has."""
    if finding.revealed:
        return replace(finding, revealed=as_newer_version(finding.revealed, files, version))
    if not _LACKS_A_NAME.match(detail := finding.detail.replace(MARK, "")):
        return finding
    named = {name.rpartition(".")[2] for name in re.findall(r"'([\w.]+)'", detail)}
    for file in (file for file in files if any(word in file.text for word in named)):
        for use in (use for use in _newer_uses(file, files, version) if use.word in named):
            facts = {"language": "Python", "version": version}
            text = message(
                "build.newer_name", path=file.path, line=use.line, name=use.name, **facts
            )
            return replace(
                finding,
                code="newer_version",
                message=text,
                hint=message("build.hint_newer", **facts),
                location=Location(file.path, use.line),
                detail=detail.partition(". Did you mean")[0],
                needs_a_look=True,
                places=(Place(file.path, use.line, use.line),),
                why=(),
            )
    return finding


def _newer_uses(file: SourceFile, files: Sequence[SourceFile], version: str) -> "list[Use]":
    from grader.languages.python.newer_names import newer_names

    own = {part.removesuffix(".py") for each in files for part in each.path.split("/")}
    uses = newer_names(tree, version) if (tree := parse(file.text)) else []
    return [use for use in uses if use.name.partition(".")[0] not in own]


def _newer_syntax(text: str, version: tuple[int, int]) -> int | None:
    """The first line that this version cannot read."""
    if isinstance(line := tree_or_line(text, version), int):
        return line
    return _newer_f_string(text) if version < _FREE_F_STRINGS else None


def _newer_f_string(text: str) -> int | None:
    """`f"{cell["x"]}"` is easily written, and `feature_version` lets it through."""
    quotes: list[str] = []
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        kind = tokenize.tok_name[token.type]
        is_text = kind in ("STRING", "FSTRING_START")
        if quotes and (
            (is_text and any(banned in token.string for banned in ("\\", *quotes)))
            or kind == "COMMENT"
            or (kind == "NL" and len(quotes[-1]) == 1)
        ):
            return token.start[0]
        if kind == "FSTRING_START":
            quotes.append(token.string.lstrip("fFrR"))
        elif kind == "FSTRING_END":
            quotes.pop()
    return None
