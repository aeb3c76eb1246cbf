"""Names the usual slips whose error shows on another line, such as a missing `self` or brace."""

from collections.abc import Sequence
from dataclasses import replace

from grader.languages.editing import Editable, Vocabulary
from grader.languages.registry import language_of
from grader.messages import message
from grader.model.finding import Finding, Place
from grader.model.hand_in import SourceFile

_MAX_CHARACTERS = 100_000


def with_usual_slip(finding: Finding, files: Sequence[SourceFile]) -> Finding:
    """Its hint names the slip, and its places are the slip's line and the error's."""
    if not (where := finding.location) or not finding.detail:
        return finding
    for file in sorted(files, key=lambda file: file.path != where.path):
        if not language_of(file.path) or len(file.text) > _MAX_CHARACTERS:
            continue
        source, line = Editable(file, Vocabulary()), where.line * (file.path == where.path)
        if slip := source.language.usual_slip(source, line, finding.detail):
            lines = dict.fromkeys([(file.path, slip.line), (where.path, where.line)])
            return replace(
                finding,
                hint=message(f"causes.{slip.name}", word=slip.word),
                places=tuple(Place(path, number, number) for path, number in lines),
            )
    return finding
