"""What else could be graded of several main files or uploads, for a TA to choose."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from grader.intake.limits import MAX_SOURCE_BYTES, Refusal
from grader.intake.sources import Found, read_sources
from grader.intake.wanted import Request, Wanted
from grader.messages import Message
from grader.model.hand_in import HandIn, OlderUpload
from grader.model.tree import Node

MAX_VERSIONS = 3
MAX_RIVALS = 7
"""Both for each task."""
_SUPERSEDED = "intake.latest_version"


def read_versions(root: Node, wanted: Wanted, latest: Found) -> tuple[OlderUpload, ...]:
    versions, shared = [], {file: file for file in latest.data}
    older = [str(note.params["other"]) for note in superseded(latest.notes)]
    for path in older[-MAX_VERSIONS * (len(wanted.requests) or 1) :]:
        with suppress(Refusal):
            found = read_sources(root, wanted, prefer=path)
            if sum(len(file.text) for file in found.files) <= MAX_SOURCE_BYTES:
                data = tuple(shared.setdefault(file, file) for file in found.data)
                versions.append(OlderUpload(path, found.files, data))
    return tuple(versions)


def superseded(notes: Sequence[Message]) -> list[Message]:
    """Each names an upload that was used as `path`, and an older one as `other`."""
    return [note for note in notes if note.key == _SUPERSEDED]


def alternatives(hand_in: HandIn, wanted: Wanted) -> dict[str, list[str]]:
    """By task, the paths of the files and uploads that could count, the default first.

    A task with nothing to choose is left out.
    """
    found = {}
    for task, request in wanted.requests.items():
        choice, notes = request.choose(hand_in), _notes_about(hand_in, request)
        older = {note.params["other"] for note in notes}
        paths = [str(note.params["path"]) for note in notes]
        if choice.entry and (rivals := choice.contested[:MAX_RIVALS]):
            paths += [choice.entry.path, *rivals]
        paths += [each.path for each in hand_in.versions if each.path in older]
        if paths:
            found[task] = list(dict.fromkeys(paths))
    return found


def with_choices(hand_in: HandIn, wanted: Wanted, choices: Mapping[str, str]) -> HandIn:
    """`choices` has, by task, one of its `alternatives`."""
    whole, settled = hand_in, []
    for task, path in choices.items():
        request, paths = wanted.requests[task], [path]
        settled += _notes_about(hand_in, request)
        if older := next((each for each in hand_in.versions if each.path == path), None):
            paths = _main_paths(_as_of(hand_in, older), request)
            whole = _with_older(whole, older, hand_in, request)
        elif path not in request.choose(whole).contested:
            paths = _main_paths(whole, request)
        whole = request.with_main(whole, paths)
    notes = tuple(note for note in hand_in.notes if note not in settled)
    return replace(whole, notes=notes, versions=())


def entries_of(hand_in: HandIn, wanted: Wanted, tasks: Iterable[str]) -> list[str]:
    """The paths of the files that the grading of these tasks starts from."""
    paths = (path for task in tasks for path in _main_paths(hand_in, wanted.requests[task]))
    return list(dict.fromkeys(paths))


def is_passed_over(hand_in: HandIn, wanted: Wanted, path: str) -> bool:
    """Whether that file counts for no task, as it has lost to a rival or by its language."""
    choices = [
        choice for each in wanted.requests.values() if (choice := each.choose(hand_in)).entry
    ]
    if not choices or any(file.path == path for choice in choices for file in choice.mains):
        return False
    in_language = any(file.path == path for choice in choices for file in choice.files)
    return not in_language or any(path in choice.contested for choice in choices)


def _notes_about(hand_in: HandIn, request: Request) -> list[Message]:
    """An older upload is about the tasks whose main files it changes, or else about all."""
    notes = superseded(hand_in.notes)

    def changes(older: OlderUpload, each: Request) -> bool:
        both = (each.choose(version).mains for version in (hand_in, _as_of(hand_in, older)))
        return len({tuple(file.text for file in mains) for mains in both}) > 1

    foreign = {
        older.path
        for older in hand_in.versions
        if any(changes(older, each) for each in request.others) and not changes(older, request)
    }
    return [note for note in notes if note.params["other"] not in foreign]


def _as_of(hand_in: HandIn, older: OlderUpload) -> HandIn:
    return replace(hand_in, files=older.files, data=older.data)


def _with_older(hand_in: HandIn, older: OlderUpload, latest: HandIn, request: Request) -> HandIn:
    """The other tasks keep their files."""
    if not request.others:
        return _as_of(hand_in, older)
    whole = hand_in.laid_over({*older.files} - {*latest.files}, {*older.data} - {*latest.data})
    for other in request.others:
        if (paths := _main_paths(hand_in, other)) and other.choose(whole).contested:
            whole = other.with_main(whole, paths)
    return whole


def _main_paths(hand_in: HandIn, request: Request) -> list[str]:
    return [file.path for file in request.choose(hand_in).mains]
