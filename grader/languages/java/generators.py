"""Libraries whose annotations write code. To leave those out changes the program."""

import re
from collections.abc import Iterable

from grader.languages import build_findings
from grader.languages.java.outline import outline
from grader.messages import message
from grader.model.finding import Finding, Severity
from grader.model.hand_in import SourceFile
from grader.model.run import Location

_LIBRARIES = {
    "lombok": "Lombok",
    "com.google.auto.value": "AutoValue",
    "org.immutables": "Immutables",
}
_USE = re.compile(rf"(?:\bimport\s++|@)({'|'.join(map(re.escape, _LIBRARIES))})\.")
_OWN_ANNOTATION = re.compile(r"@(?!Override|FunctionalInterface|SuppressWarnings|Deprecated)")


def generator_in(files: Iterable[SourceFile], has_compiled: bool) -> Finding | None:
    for file in files:
        code = outline(file.text).code
        if (use := _USE.search(code)) and _OWN_ANNOTATION.search(code):
            place = Location(file.path, code.count("\n", 0, use.start()) + 1)
            library = _LIBRARIES[use[1]]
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
