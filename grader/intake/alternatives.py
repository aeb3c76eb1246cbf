"""What else could be graded of a hand-in with several Explorers or uploads, for a TA to choose."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

from grader.intake.limits import MAX_SOURCE_BYTES, Refusal
from grader.intake.sources import read_sources
from grader.languages.choose import choose_explorer
from grader.languages.registry import outline
from grader.messages import Message
from grader.model.hand_in import Files, HandIn
from grader.model.tree import Node

MAX_VERSIONS = 3
MAX_EXPLORERS = 8
_SUPERSEDED = "intake.latest_version"


def read_versions(root: Node, notes: Sequence[Message]) -> tuple[tuple[str, Files], ...]:
    """For each upload that was passed over as older, the files as they would be with it."""
    versions = []
    for path in [str(n.params["other"]) for n in notes if n.key == _SUPERSEDED][-MAX_VERSIONS:]:
        with suppress(Refusal):
            files = read_sources(root, prefer=path).files
            if sum(len(file.text) for file in files) <= MAX_SOURCE_BYTES:
                versions.append((path, files))
    return tuple(versions)


def alternatives(hand_in: HandIn) -> dict[str, HandIn]:
    """The hand-in with each choice made, by the path that stands for it, the default first.

    Empty if there is nothing to choose.
    """
    notes = tuple(note for note in hand_in.notes if note.key != _SUPERSEDED)
    latest = [str(note.params["path"]) for note in hand_in.notes if note.key == _SUPERSEDED]
    settled = replace(hand_in, notes=notes, versions=())
    explorers = _explorers(settled)
    if len(explorers) <= 1 and not latest:
        return {}
    default = _with_only(settled, explorers[:1])
    older = {path: replace(settled, files=files) for path, files in hand_in.versions}
    return {
        **dict.fromkeys([*latest, *(explorers[:1] if explorers[1:] else ())], default),
        **{path: _with_only(settled, [path]) for path in explorers[1:MAX_EXPLORERS]},
        **{path: _with_only(each, _explorers(each)[:1]) for path, each in older.items()},
    }


def entry_of(hand_in: HandIn) -> str:
    """The path of the file that grading starts from. Empty if there is none."""
    entry = choose_explorer(hand_in).entry
    return entry.path if entry else ""


def with_entry(hand_in: HandIn, path: str) -> HandIn:
    """Without the files that grading would start from in place of that one."""
    return _with_only(hand_in, [path])


def is_passed_over(hand_in: HandIn, path: str) -> bool:
    """Whether that file has lost against the entry, as its rival or by its language."""
    choice = choose_explorer(hand_in)
    in_language = any(file.path == path for file in choice.files)
    return bool(choice.entry) and (not in_language or path in _explorers(hand_in)[1:])


def _explorers(hand_in: HandIn) -> list[str]:
    """The chosen one first. One that it imports is a part of it, and no rival."""
    choice = choose_explorer(hand_in)
    if not choice.entry:
        return []
    own = outline(choice.entry).imported - {PurePosixPath(choice.entry.path).stem, "Explorer"}
    rivals = (file.path for file in choice.rivals if PurePosixPath(file.path).stem not in own)
    return [choice.entry.path, *rivals]


def _with_only(hand_in: HandIn, kept: Sequence[str]) -> HandIn:
    while others := set(_explorers(hand_in)) - set(kept):
        hand_in = replace(hand_in, files=tuple(f for f in hand_in.files if f.path not in others))
    return hand_in
