"""What there is to say about a hand-in before it has walked a step."""

from collections.abc import Sequence

from grader.languages.base import CompileError, Language
from grader.languages.registry import outline
from grader.messages import message
from grader.model.finding import Finding, Severity
from grader.model.hand_in import SourceFile
from grader.model.run import Location

MISSING_PARTS = ("method", "parameter", "constructor")
SIGNATURE_REMARKS = ("static", "not_public", "own_maze", "return_type")

_ERRORS_SHOWN = 5
_LONGEST_LINE = 200


def no_explorer(files: Sequence[SourceFile]) -> Finding:
    if not files:
        # The work may be there all the same, in a PDF or in the LMS's text box.
        text, hint = message("build.no_sources"), message("build.hint_no_sources")
        return Finding("no_explorer", text, hint, needs_a_look=True)
    hint = message("build.hint_no_explorer")
    for file in files:
        if location := _method_in(file):
            text = message("build.misnamed", path=file.path)
            return Finding("no_explorer", text, hint, location=location, needs_a_look=True)
    return Finding("no_explorer", message("build.no_explorer", paths=_listed(files)), hint)


def several_explorers(entry: SourceFile, rivals: Sequence[SourceFile]) -> Finding:
    text = message("build.several", path=entry.path, others=_listed(rivals))
    hint = message("build.hint_several")
    return Finding("several_explorers", text, hint, Severity.REMARK, needs_a_look=True)


def compile_errors(
    errors: Sequence[CompileError], files: Sequence[SourceFile], language: Language
) -> Finding:
    first = errors[0]
    hint = language.hint(first, files)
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


def signature(key: str, entry: SourceFile, language: str) -> Finding:
    text, hint = message(f"build.{key}"), message(f"build.hint_signature_{language}")
    severity = Severity.REMARK if key in SIGNATURE_REMARKS else Severity.MISTAKE
    return Finding("signature", text, hint, severity, location=_method_in(entry))


def unguarded_code() -> Finding:
    text, hint = message("build.unguarded"), message("build.hint_unguarded")
    return Finding("unguarded_code", text, hint, Severity.REMARK)


def unseeded_random(file: SourceFile) -> Finding:
    text, hint = message("build.unseeded", path=file.path), message("build.hint_unseeded")
    return Finding("unseeded_random", text, hint, Severity.REMARK)


def _method_in(file: SourceFile) -> Location | None:
    line = outline(file).method_line
    return Location(file.path, line) if line else None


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
