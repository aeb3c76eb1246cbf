"""Names a beginner's usual slips, whose effect shows elsewhere: a missing `self` or brace."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from grader.languages.editing import Editable, UsualSlip, Vocabulary
from grader.languages.registry import language_of
from grader.messages import message
from grader.model.finding import Finding, Place
from grader.model.hand_in import SourceFile
from grader.model.run import Location

_MAX_CHARACTERS = 100_000
_MAX_PLACES = 3


def with_usual_slip(
    finding: Finding,
    files: Sequence[SourceFile],
    ran: Collection[Location] = (),
    unanswered: Collection[str] = (),
) -> Finding:
    """Its hint names the slip, and the slip's line is its first place.

    One that raises no error is named only if it is among the places, or the lines that `ran`.
    """
    if (where := finding.location) and finding.detail:
        for source in _sources(sorted(files, key=lambda file: file.path != where.path)):
            path = source.file.path
            line = where.line * (path == where.path)
            if slip := source.language.usual_slip(source, line, finding.detail):
                return _named(finding, slip, path, [Place(where.path, where.line, where.line)])
    suspected = {*ran, *(at for place in finding.places for at in place.locations)}
    for source in _sources([f for f in files if any(at.path == f.path for at in suspected)]):
        for slip in source.language.silent_slips(source, unanswered):
            if Location(source.file.path, slip.line) in suspected:
                return _named(finding, slip, source.file.path, finding.places)
    return finding


def _sources(files: Sequence[SourceFile]) -> Iterator[Editable]:
    readable = (f for f in files if language_of(f.path) and len(f.text) <= _MAX_CHARACTERS)
    return (Editable(file, Vocabulary()) for file in readable)


def _named(finding: Finding, slip: UsualSlip, path: str, others: Sequence[Place]) -> Finding:
    holding = (each for each in others if Location(path, slip.line) in each.locations)
    first = next(holding, Place(path, slip.line, slip.line))
    places = tuple(dict.fromkeys([first, *others]))[:_MAX_PLACES]
    return replace(finding, hint=message(f"causes.{slip.name}", word=slip.word), places=places)
