"""What else could be graded of a hand-in with several main files or uploads, for a TA to choose."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

from grader.intake.limits import MAX_SOURCE_BYTES, Refusal
from grader.intake.sources import read_sources
from grader.intake.wanted import Choice, Request, Wanted
from grader.languages.registry import outline
from grader.messages import Message
from grader.model.hand_in import Files, HandIn
from grader.model.tree import Node

MAX_VERSIONS = 3
MAX_MAIN_FILES = 8
_SUPERSEDED = "intake.latest_version"


def read_versions(
    root: Node, wanted: Wanted, notes: Sequence[Message]
) -> tuple[tuple[str, Files], ...]:
    """For each upload that was passed over as older, the files as they would be with it."""
    versions = []
    for path in [str(n.params["other"]) for n in notes if n.key == _SUPERSEDED][-MAX_VERSIONS:]:
        with suppress(Refusal):
            files = read_sources(root, wanted, prefer=path).files
            if sum(len(file.text) for file in files) <= MAX_SOURCE_BYTES:
                versions.append((path, files))
    return tuple(versions)


def alternatives(hand_in: HandIn, wanted: Wanted) -> dict[str, HandIn]:
    """The hand-in with each choice made, by the path that stands for it, the default first.

    Empty if there is nothing to choose.
    """
    notes = tuple(note for note in hand_in.notes if note.key != _SUPERSEDED)
    latest = [str(note.params["path"]) for note in hand_in.notes if note.key == _SUPERSEDED]
    settled = replace(hand_in, notes=notes, versions=())
    contests = [paths for r in wanted.requests.values() if (paths := _main_files(settled, r))[1:]]
    if not contests and not latest:
        return {}
    rivals = [path for paths in contests for path in paths[1:MAX_MAIN_FILES]]
    older = {path: replace(settled, files=files) for path, files in hand_in.versions}
    default = with_main_files(settled, wanted, ())
    return {
        **dict.fromkeys([*latest, *(paths[0] for paths in contests)], default),
        **{path: with_main_files(settled, wanted, [path]) for path in rivals},
        **{path: with_main_files(each, wanted, ()) for path, each in older.items()},
    }


def entries_of(hand_in: HandIn, wanted: Wanted) -> list[str]:
    """The paths of the files that grading starts from."""
    entries = (request.choose(hand_in).entry for request in wanted.requests.values())
    return [entry.path for entry in entries if entry]


def with_main_files(hand_in: HandIn, wanted: Wanted, paths: Sequence[str]) -> HandIn:
    """Without the rivals of these files, and for any other task without those of the best one."""
    for request in wanted.requests.values():
        found = _main_files(hand_in, request)
        kept = [f.path for f in hand_in.files if f.path in paths and request.accepts(f)] or found[
            :1
        ]
        while others := set(found) - set(kept):
            hand_in = replace(
                hand_in, files=tuple(f for f in hand_in.files if f.path not in others)
            )
            found = _main_files(hand_in, request)
    return hand_in


def is_passed_over(hand_in: HandIn, wanted: Wanted, path: str) -> bool:
    """Whether that file has lost in every task, as a rival or by its language."""
    choices = [choice for r in wanted.requests.values() if (choice := r.choose(hand_in)).entry]
    return bool(choices) and all(
        path in _paths(choice)[1:] or all(file.path != path for file in choice.files)
        for choice in choices
    )


def _main_files(hand_in: HandIn, request: Request) -> list[str]:
    return _paths(request.choose(hand_in))


def _paths(choice: Choice) -> list[str]:
    """The chosen one first. One that it imports is a part of it, and no rival."""
    if not choice.entry:
        return []
    entry = outline(choice.entry)
    own = entry.imported - {PurePosixPath(choice.entry.path).stem, *entry.types}
    rivals = (file.path for file in choice.rivals if PurePosixPath(file.path).stem not in own)
    return [choice.entry.path, *rivals]
