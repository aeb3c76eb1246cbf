"""What there is to say about a hand-in before it has run."""

from collections.abc import Iterable, Sequence

from grader.languages.base import CompileError, Language
from grader.languages.causes import with_usual_slip
from grader.languages.registry import LANGUAGES, language_of
from grader.messages import Message, message
from grader.model.finding import Finding, Severity
from grader.model.hand_in import SourceFile
from grader.model.run import Location

_ERRORS_SHOWN = 5
_LONGEST_LINE = 200


def other_language(language: Language, allowed: Sequence[str]) -> Finding:
    titles = ", ".join(LANGUAGES[name].title for name in allowed)
    text = message("build.other_language", language=language.title, allowed=titles)
    return Finding("signature", text, severity=Severity.REMARK, needs_a_look=True)


def compile_errors(
    errors: Sequence[CompileError], files: Sequence[SourceFile], language: Language, version: str
) -> Finding:
    first, place = errors[0], errors[0].location
    code, text = "compile_error", message("build.compile_error", path=place.path, line=place.line)
    hint = message(f"build.hint_{language.hint(first, files)}")
    if language.is_newer(first, line_at(place, files)[:_LONGEST_LINE]):
        named = {"language": language.title, "version": version}
        code = "newer_version"
        text = message("build.newer", path=place.path, line=place.line, **named)
        hint = message("build.hint_newer", **named)
    quoted = (_quoted(error, line_at(error.location, files)) for error in errors[:_ERRORS_SHOWN])
    location = place if any(file.path == place.path for file in files) else None
    finding = Finding(code, text, hint, location=location, detail="\n\n".join(quoted))
    return with_usual_slip(finding, files) if code == "compile_error" else finding


def syntax_error(place: str, text: str, files: Sequence[SourceFile], entry: str) -> CompileError:
    """From a guest, which names the place as `LINE COLUMN PATH` and is not trusted."""
    *numbers, path = [*place.split(" ", 2), "", ""][:3]
    line, column = (int(each) if each.isdecimal() and len(each) < 9 else 0 for each in numbers)
    path = path if any(file.path == path for file in files) else entry
    return CompileError(Location(path, line), column, text)


def compiler_overwhelmed() -> Finding:
    text, hint = message("build.overwhelmed"), message("build.hint_overwhelmed")
    return Finding("compile_error", text, hint)


def unguarded_code(place: Location, files: Sequence[SourceFile]) -> Finding:
    hint = message(f"build.hint_unguarded_{language_of(place.path)}")
    return _left_out("unguarded_code", hint, place, files)


def unused_import(place: Location, files: Sequence[SourceFile]) -> Finding:
    return _left_out("unused_import", message("build.hint_unused_import"), place, files)


def line_at(place: Location, files: Iterable[SourceFile]) -> str:
    """The text of that line, or an empty one if there is none."""
    text = next((file.text for file in files if file.path == place.path and place.line > 0), "")
    return "".join(text.split("\n")[place.line - 1 : place.line])


def _left_out(code: str, hint: Message, place: Location, files: Sequence[SourceFile]) -> Finding:
    text = message(f"build.{code}", path=place.path, line=place.line)
    line = line_at(place, files).strip()[:_LONGEST_LINE]
    return Finding(code, text, hint, Severity.REMARK, location=place, detail=line)


def unseeded_random(file: SourceFile) -> Finding:
    text = message("build.unseeded", path=file.path)
    hint = message(f"build.hint_unseeded_{language_of(file.path)}")
    return Finding("unseeded_random", text, hint, Severity.REMARK)


def _quoted(error: CompileError, line: str) -> str:
    """The error as the compiler would print it, with its line and a pointer."""
    place = error.location
    headline, *rest = error.text.split("\n")
    lines = [f"{place.path}:{place.line}: {headline}"]
    if 0 < len(line := line.expandtabs().rstrip()) <= _LONGEST_LINE:
        indent = len(line) - len(line.lstrip())
        lines.append(f"    {line[indent:]}")
        if indent < error.column <= len(line) + 1:
            lines.append("^".rjust(error.column - indent + 4))
    return "\n".join(lines + rest)
