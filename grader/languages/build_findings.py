"""What there is to say about a hand-in before it has walked a step."""

import re
from collections.abc import Sequence

from grader.languages.base import CompileError
from grader.messages import message
from grader.model.finding import Finding, Severity
from grader.model.hand_in import SourceFile
from grader.model.run import Location

MISSING_PARTS = ("method", "parameter", "constructor")
SIGNATURE_REMARKS = ("static", "not_public", "own_maze", "return_type")

_ERRORS_SHOWN = 5
_LONGEST_LINE = 200
_METHOD = re.compile(r"\b(?:def|String|void)[ \t]++(?:exploreMaze|explore_maze)\b")
_LIBRARY_TYPE = re.compile(r"location: .*\.labyrinth\.\w+\.(Maze|Examples|ExampleMaze)\b")
# The compilers speak English and tersely. These are the errors that beginners meet most.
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
    "IndentationError": "indentation",
    "TabError": "indentation",
    "expected ':'": "colon",
    "was never closed": "brackets",
}


def no_explorer(files: Sequence[SourceFile]) -> Finding:
    if not files:
        # The work may be there all the same, in a PDF or in the LMS's text box.
        text, hint = message("build.no_sources"), message("build.hint_no_sources")
        return Finding("no_explorer", text, hint, needs_a_look=True)
    hint = message("build.hint_no_explorer")
    for file in files:
        if (location := _method_in(file)).line:
            text = message("build.misnamed", path=file.path)
            return Finding("no_explorer", text, hint, location=location, needs_a_look=True)
    return Finding("no_explorer", message("build.no_explorer", paths=_listed(files)), hint)


def several_explorers(entry: SourceFile, rivals: Sequence[SourceFile]) -> Finding:
    text = message("build.several", path=entry.path, others=_listed(rivals))
    hint = message("build.hint_several")
    return Finding("several_explorers", text, hint, Severity.REMARK, needs_a_look=True)


def compile_errors(errors: Sequence[CompileError], files: Sequence[SourceFile]) -> Finding:
    first = errors[0]
    hint = next((name for words, name in _HINTS.items() if words in first.text), "compile")
    lacking = _LIBRARY_TYPE.search(first.text)
    if lacking and any(f"/{file.path}".endswith(f"/{lacking[1]}.java") for file in files):
        hint = "edited_library"
    texts = {file.path: file.text for file in files}
    return Finding(
        "compile_error",
        message("build.compile_error", path=first.location.path, line=first.location.line),
        message(f"build.hint_{hint}"),
        location=first.location if first.location.path in texts else None,
        detail="\n\n".join(
            _quoted(error, texts.get(error.location.path, "")) for error in errors[:_ERRORS_SHOWN]
        ),
        needs_a_look=hint in ("edited_library", "unknown_package"),  # At home it may compile.
    )


def compiler_overwhelmed() -> Finding:
    text, hint = message("build.overwhelmed"), message("build.hint_overwhelmed")
    return Finding("compile_error", text, hint, needs_a_look=True)


def missing(part: str, entry: SourceFile, language: str) -> Finding:
    text, hint = message(f"build.missing_{part}"), message(f"build.hint_signature_{language}")
    location = _method_in(entry)
    return Finding("signature", text, hint, location=location if location.line else None)


def signature_remark(remark: str, entry: SourceFile, language: str) -> Finding:
    text, hint = message(f"build.{remark}"), message(f"build.hint_signature_{language}")
    location = _method_in(entry)
    return Finding(
        "signature", text, hint, Severity.REMARK, location=location if location.line else None
    )


def other_package(entry: SourceFile, package: str) -> Finding:
    key = "build.other_package" if package else "build.no_package"
    text = message(key, path=entry.path, package=package)
    return Finding("signature", text, message("build.hint_package"), Severity.REMARK)


def unguarded_code() -> Finding:
    text, hint = message("build.unguarded"), message("build.hint_unguarded")
    return Finding("unguarded_code", text, hint, Severity.REMARK)


def unseeded_random(file: SourceFile) -> Finding:
    text, hint = message("build.unseeded", path=file.path), message("build.hint_unseeded")
    return Finding("unseeded_random", text, hint, Severity.REMARK)


def _method_in(file: SourceFile) -> Location:
    found = _METHOD.search(file.text)
    return Location(file.path, file.text.count("\n", 0, found.start()) + 1 if found else 0)


def _listed(files: Sequence[SourceFile]) -> str:
    return ", ".join(file.path for file in files[:5]) + (", …" if len(files) > 5 else "")


def _quoted(error: CompileError, source: str) -> str:
    """As the compiler would print it, with the line and a pointer."""
    place = error.location
    headline, *rest = error.text.split("\n")
    lines = [f"{place.path}:{place.line}: {headline}"]
    quoted = source.split("\n")[place.line - 1 : place.line] if place.line > 0 else []
    if quoted and len(line := quoted[0].expandtabs().rstrip()) <= _LONGEST_LINE:
        indent = len(line) - len(line.lstrip())
        lines.append(f"    {line[indent:]}")
        if indent < error.column <= len(line) + 1:
            lines.append("^".rjust(error.column - indent + 4))
    return "\n".join(lines + rest)
