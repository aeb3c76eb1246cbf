"""A hand-in's sources as the app shows them: lines, with findings and comments."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from grader.course.marking.hand_in_terms import Decided, place
from grader.course.overrides import CommentEntry
from grader.model.diff import lines_of
from grader.model.finding import Finding
from grader.model.terms import LineComment
from grader.reports.listing import syntax_of
from grader.reports.text import clip

MAX_LINES = 5_000
_MAX_LINE_BYTES = 1_000


@dataclass(frozen=True)
class ShownComment:
    comment: LineComment
    id: str
    """Empty for those of the overrides file, which the app cannot change."""


@dataclass(frozen=True)
class ShownFile:
    path: str
    lines: Sequence[str]
    left_out: int
    is_used: bool
    suspects: set[int]
    """The lines that the leading finding points at."""
    comments: dict[int, list[ShownComment]]
    syntax: dict[str, str]


def shown_files(
    decided: Decided, own: Mapping[str, CommentEntry], used: Sequence[str], lead: Finding | None
) -> Iterator[ShownFile]:
    """The files that were graded come first, as many as there is room for."""
    comments: defaultdict[str, list[ShownComment]] = defaultdict(list)
    ruled = [("", entry) for entry in decided.entry.line_comments if entry not in own.values()]
    for key, entry in (*ruled, *own.items()):
        comments[entry.path].append(ShownComment(place(entry, decided.to_grade), key))
    files = {file.path: file.text for file in decided.to_grade.files}
    room = MAX_LINES
    # A comment on a file that has gone is still shown, so that it can be removed.
    for path in dict.fromkeys([*(each for each in used if each in files), *comments, *files]):
        if room <= 0 and path not in comments:
            continue
        whole = lines_of(files.get(path, "")) or [""]
        lines = [clip(line, _MAX_LINE_BYTES) for line in whole[: max(room, 1)]]
        room -= len(lines) + 1
        by_line = defaultdict(list)
        for shown in comments.get(path, ()):
            by_line[min(shown.comment.line, len(lines))].append(shown)
        left_out = len(whole) - len(lines)
        is_used = path in used or not used or path in comments
        yield ShownFile(
            path, lines, left_out, is_used, _suspects(lead, path), dict(by_line), syntax_of(path)
        )


def _suspects(lead: Finding | None, path: str) -> set[int]:
    if lead is None:
        return set()
    named = [line for each in lead.places for line in each.locations]
    return {at.line for at in named or filter(None, [lead.location]) if at.path == path}
