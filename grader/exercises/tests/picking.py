"""Picks a task's files from a hand-in, and says what is missing, renamed or in doubt."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from grader.exercises.tests.asked import module_name
from grader.exercises.tests.engine import Work
from grader.exercises.tests.material import Material, data_in, sources_in
from grader.exercises.tests.request import FileRequest
from grader.intake.wanted import Choice
from grader.languages.registry import outline
from grader.messages import Message, message
from grader.model.finding import Finding, Severity
from grader.model.hand_in import DataFile, HandIn, SourceFile

_LEFT_OUT = ("intake.left_out", "intake.no_sources")
_LISTED = 5


@dataclass(frozen=True)
class Picked:
    language: str
    work: Work
    """Without sources if the hand-in has nothing for the task."""
    entry: str | None
    """The path of the main source."""
    remarks: tuple[Finding, ...] = ()
    doubts: tuple[Finding, ...] = ()
    """What is missing or may have been overlooked. It only matters if a test fails."""
    is_untouched: bool = False
    """It is the starter as it was handed out."""

    def findings(self, *, passed_all: bool) -> tuple[Finding, ...]:
        return self.remarks if passed_all else (*self.doubts, *self.remarks)


def pick(hand_in: HandIn, request: FileRequest, materials: Mapping[str, Material]) -> Picked:
    choice = request.choose(hand_in)
    assert choice.language
    language, found = choice.language.name, choice.found
    material = materials[language]
    lacking = [each.path for each in material.asking.files if each.path not in found]
    is_begun = any(map(request.is_attempt, choice.mains))
    doubts = []
    if lacking or not is_begun:
        overlooked = _overlooked(hand_in, request)
        if lacking:
            text = message("picking.missing", files=_listed(lacking))
            doubts.append(Finding("missing_file", text, message("picking.hint_missing")))
        if overlooked:
            text = message("picking.overlooked", paths=overlooked)
            hint = message("picking.hint_overlooked", files=_listed([*lacking] or [*found]))
            doubts.append(Finding("left_out_file", text, hint, needs_a_look=True))
    if not choice.entry:
        return Picked(language, Work(()), None, doubts=tuple(doubts))
    if rivals := choice.contested:
        text = message("picking.several", path=choice.entry.path, others=_listed(rivals))
        hint = message("build.hint_several")
        doubts.append(Finding("several_files", text, hint, Severity.REMARK, needs_a_look=True))
    remarks = [Finding("renamed_file", each, severity=Severity.REMARK) for each in _renamed(found)]
    if any(not request.accepts(file) for file in choice.mains) and not hand_in.chosen:
        text = message("picking.guessed", path=choice.entry.path)
        doubts.append(Finding("guessed_file", text, severity=Severity.REMARK, needs_a_look=True))
    work = _work(choice, found, material)
    if changed := _changed_copies(choice, work, request):
        text, hint = (
            message("picking.changed", paths=_listed(changed)),
            message("picking.hint_changed"),
        )
        doubts.append(Finding("changed_given", text, hint, Severity.REMARK, needs_a_look=True))
    return Picked(language, work, choice.entry.path, (*remarks,), (*doubts,), not is_begun)


def _work(choice: Choice, found: Mapping[str, SourceFile], material: Material) -> Work:
    """With the `given` files, and with those parts of the starter that the hand-in lacks."""
    asking, paths = material.asking, {path: file.path for path, file in found.items()}
    first, own = next(iter(paths.items()))
    is_in_place = f"/{own}".endswith(f"/{first}")
    root = own.removesuffix(first) if is_in_place else own.removesuffix(PurePosixPath(own).name)
    present = [file.path for file in choice.files] + [file.path for file in choice.data]
    given = [file for file in material.handed_out if file.path in asking.given]
    supplied = []
    for file in (*given, *(DataFile(path, b"") for path in asking.empty)):
        # Beside the main file, or wherever it lies if there is just one.
        namesakes = [path for path in present if f"/{path}".endswith(f"/{file.path}")]
        is_elsewhere = (
            len(namesakes) == 1 and file.path not in asking.empty and not data_in((file,))
        )
        paths[file.path] = namesakes[0] if is_elsewhere else root + file.path
        if paths[file.path] not in present or file in material.given:
            supplied.append(replace(file, path=paths[file.path]))
    taken = frozenset(file.path for file in supplied)
    sources = (*(f for f in choice.files if f.path not in taken), *sources_in(tuple(supplied)))
    data = (*(f for f in choice.data if f.path not in taken), *data_in(tuple(supplied)))
    return Work(sources, data, paths, taken)


def _changed_copies(choice: Choice, work: Work, request: FileRequest) -> list[str]:
    """Of the given sources that other files use."""
    changed = [f for f in choice.files if f.path in work.supplied and request.is_attempt(f)]
    return [
        file.path
        for file in changed
        if any(module_name(file.path) in outline(f).mentions for f in choice.files if f != file)
    ]


def _renamed(found: Mapping[str, SourceFile]) -> Iterator[Message]:
    for asked, file in found.items():
        if (name := PurePosixPath(asked).name) != PurePosixPath(file.path).name:
            yield message("picking.renamed", path=file.path, name=name)


def _overlooked(hand_in: HandIn, request: FileRequest) -> str:
    """The files that may hold the work, in any language or none."""
    left_out = [str(note.params["paths"]) for note in hand_in.notes if note.key in _LEFT_OUT]
    return _listed([*(file.path for file in request.unclaimed(hand_in.files)), *left_out])


def _listed(paths: list[str]) -> str:
    return ", ".join(paths[:_LISTED]) + (", …" if paths[_LISTED:] else "")
