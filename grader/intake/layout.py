"""Tells the hand-ins under a path apart: an LMS download, a class folder, or just one project."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress

from grader.intake.archives import open_archive, read_file
from grader.intake.clutter import is_housekeeping, is_never_work
from grader.intake.limits import MAX_SOURCE_BYTES, Refusal
from grader.intake.names import archive_name, is_explorer_name, source_name, stem_of
from grader.intake.projects import (
    children_if_readable,
    holds_explorer,
    is_archive,
    is_document,
    is_project,
    possible_hand_ins,
)
from grader.lms.download import Contents, Download, Parcel
from grader.lms.loose_files import UNKNOWN_LAYOUT, gather_loose_files
from grader.lms.registry import PLATFORMS
from grader.messages import Message, message
from grader.model.hand_in import HandIn
from grader.model.tree import Kind, Node

_WRAPPERS = 3


def find_parcels(root: Node, open_files: ExitStack) -> list[Parcel]:
    """A Refusal here concerns the whole path."""
    whole = [Parcel(label_of(root), root)]
    if root.is_folder:
        return _in_folder(root, open_files, unwrap=False) or (whole if is_project(root) else [])
    if not is_archive(root):
        return whole if source_name(root.name) else []
    content = open_archive(root, root.name, open_files)
    return _in_folder(content, open_files, unwrap=True) or (
        whole if possible_hand_ins(content.children()) else []
    )


def layout_notices(hand_ins: Sequence[HandIn]) -> list[Message]:
    is_unknown = any(flag.key == UNKNOWN_LAYOUT for each in hand_ins for flag in each.flags)
    return [message("lms.unknown_layout_notice")] if is_unknown else []


def label_of(node: Node) -> str:
    if node.kind is Kind.ESCAPING:
        return node.name.replace("/", "_").strip("._") or "_"
    return node.name if node.is_folder else stem_of(node.name)


def count_downloaded(nodes: Sequence[Node]) -> int:
    """How many students' programs these are, if they are the entries of an LMS download."""
    if sum("_" in node.name or " " in node.name for node in nodes) < 2:
        return 0
    download = _split_download("", nodes)
    return sum(holds_explorer(each.root) for each in download.parcels) if download else 0


def _in_folder(folder: Node, open_files: ExitStack, unwrap: bool) -> list[Parcel]:
    """The students' parcels, or none if the folder is not a class."""
    nodes = folder.children()
    by_name = {node.name: node for node in nodes}
    if "grade.toml" in by_name and (inner := by_name.get("submissions")) and inner.is_folder:
        return _in_folder(inner, open_files, unwrap=False)
    if download := _split_download(folder.name, nodes):
        return download.parcels + _plain(download.others)
    candidates = possible_hand_ins(nodes)
    if parcels := _wrapped_download(candidates, open_files):
        return parcels
    if is_project(folder):
        return []
    if unwrap and len(candidates) == 1:
        # Zipping a folder puts the folder itself at the top. Below that, one child is a student.
        (only,) = candidates
        inner_parcels = _in_folder(only, open_files, unwrap=False) if only.is_folder else []
        return inner_parcels if _is_class(inner_parcels) else []
    parcels = _plain(nodes)
    return parcels if not unwrap or _is_class(parcels) else []


def _is_class(parcels: list[Parcel]) -> bool:
    """An archive with a single Explorer in it is one student's, whatever lies beside that."""
    holders = (each for each in parcels if each.origin or holds_explorer(each.root))
    return next(holders, None) is not None and next(holders, None) is not None


def _wrapped_download(candidates: list[Node], open_files: ExitStack) -> list[Parcel]:
    """The download that is all a folder holds: an LMS may wrap it, and TAs drop theirs there."""
    wrappers = [node for node in candidates if node.is_folder or is_archive(node)]
    if len(wrappers) != 1 or any(source_name(node.name) for node in candidates):
        return []
    with suppress(Refusal):
        (node,) = wrappers
        folder = node if node.is_folder else open_archive(node, node.name, open_files)
        if download := _find_download(folder):
            return download.parcels + _plain(download.others)
    return []


def _find_download(folder: Node, depth: int = 0) -> Download | None:
    nodes = folder.children()
    if download := _split_download(folder.name, nodes):
        return download
    folders = [node for node in nodes if node.is_folder and not is_housekeeping(node)]
    if len(folders) == 1 and depth < _WRAPPERS:
        return _find_download(folders[0], depth + 1)
    return None


def _plain(nodes: Sequence[Node]) -> list[Parcel]:
    candidates = possible_hand_ins(nodes)
    with_work = {label_of(node).casefold() for node in candidates if not is_document(node)}
    parcels = [
        Parcel(label_of(node), node)
        for node in candidates
        if not (is_document(node) and label_of(node).casefold() in with_work)
    ]
    return gather_loose_files(parcels, _CONTENTS)


def _work_label(name: str) -> str | None:
    work = source_name(name) or archive_name(name)
    return work.label if work else None


def _are_same(one: Node, other: Node) -> bool:
    try:
        first, second = (read_file(each, each.name, 10 * MAX_SOURCE_BYTES) for each in (one, other))
    except Refusal:
        return False
    return first == second


def _split_download(folder: str, nodes: Sequence[Node]) -> Download | None:
    """Asks each LMS whether a folder's entries are its download."""
    found = (each.split(folder, nodes, _CONTENTS) for each in PLATFORMS.values())
    return next(filter(None, found), None)


_CONTENTS = Contents(
    is_never_work,
    is_explorer_name,
    is_housekeeping,
    holds_explorer,
    children_if_readable,
    work_label=_work_label,
    have_same_bytes=_are_same,
)
