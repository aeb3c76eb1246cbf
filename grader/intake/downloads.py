"""Asks each LMS whether a folder's entries are its download."""

from collections.abc import Sequence

from grader.intake.archives import read_file
from grader.intake.clutter import is_housekeeping, is_never_work
from grader.intake.limits import MAX_SOURCE_BYTES, Refusal
from grader.intake.names import archive_name, is_explorer_name, source_name
from grader.intake.projects import children_if_readable, holds_explorer
from grader.lms.download import Contents, Download, downloads
from grader.model.tree import Node


def _label(name: str) -> str | None:
    work = source_name(name) or archive_name(name)
    return work.label if work else None


def _are_same(one: Node, other: Node) -> bool:
    try:
        first, second = (read_file(each, each.name, 10 * MAX_SOURCE_BYTES) for each in (one, other))
    except Refusal:
        return False
    return first == second


CONTENTS = Contents(
    is_never_work,
    is_explorer_name,
    is_housekeeping,
    holds_explorer,
    children_if_readable,
    work_label=_label,
    have_same_bytes=_are_same,
)


def split_download(folder: str, nodes: Sequence[Node]) -> Download | None:
    found = (names.split(folder, nodes, CONTENTS) for names in downloads().values())
    return next(filter(None, found), None)
