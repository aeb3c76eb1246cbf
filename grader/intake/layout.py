"""Tells the hand-ins under a path apart: an LMS download, a class folder, or just one project."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace

from grader.intake.archives import open_archive, read_file
from grader.intake.clutter import is_housekeeping, is_never_work
from grader.intake.limits import MAX_DEPTH, MAX_SOURCE_BYTES, Refusal
from grader.intake.names import source_name, stem_of
from grader.intake.projects import (
    are_rivals,
    children_if_readable,
    holds_work,
    is_archive,
    is_document,
    is_project,
    possible_hand_ins,
)
from grader.intake.wanted import Wanted
from grader.lms.download import Contents, Download, Parcel, inner_name
from grader.lms.registry import PLATFORMS
from grader.messages import Message, message
from grader.model.hand_in import HandIn
from grader.model.tree import Kind, Node, folder_of

_UNKNOWN_LAYOUT = "lms.unknown_layout"
_END_OF_PREFIX = re.compile(r"(?<=[_ -])")
_UPLOAD_NUMBER = r"\d+[_ -]"
_WRAPPERS = 3


def _with_loose_files(parcels: list[Parcel], wanted: Wanted) -> list[Parcel]:
    """`ada_helper.py` joins `ada_fizz.py`. That is a guess, so the hand-in is flagged."""
    owners = _owners(parcels, wanted)
    gathered: dict[Node, list[Node]] = defaultdict(list)
    kept = []
    for parcel in parcels:
        node = parcel.root
        found = [(prefix, rest) for prefix, rest in _splits(node) if prefix in owners]
        if found and not holds_work(node, wanted):
            prefix, rest = found[-1]
            name = inner_name(re.sub(f"^{_UPLOAD_NUMBER}", "", rest))
            gathered[owners[prefix]].append(replace(node, name=name, raw_name=node.name))
        else:
            kept.append(parcel)
    return [_joined(each, gathered[each.root]) if each.root in gathered else each for each in kept]


def _splits(node: Node) -> Iterator[tuple[str, str]]:
    """Each way to read a file's name as a prefix and a name of its own, the shortest first."""
    if node.kind is Kind.FILE:
        for match in _END_OF_PREFIX.finditer(node.name[:255]):
            yield node.name[: match.start()], node.name[match.start() :]


def _owners(parcels: list[Parcel], wanted: Wanted) -> dict[str, Node]:
    """The main file for each prefix that has only one. An upload's number may differ."""
    claims = [
        (key, parcel.root)
        for parcel in parcels
        for prefix, rest in _splits(parcel.root)
        if wanted.has_name(rest)
        for key in {prefix, re.sub(f"(?<=[_ -]){_UPLOAD_NUMBER}$", "", prefix)}
    ]
    counts = Counter(key for key, _ in claims)
    return {key: node for key, node in claims if counts[key] == 1}


def _joined(parcel: Parcel, files: list[Node]) -> Parcel:
    flag = message(_UNKNOWN_LAYOUT, paths=", ".join(node.raw_name for node in files[:5]))
    return replace(parcel, root=folder_of(parcel.label, [parcel.root, *files]), flags=(flag,))


def layout_notices(hand_ins: Sequence[HandIn]) -> list[Message]:
    is_unknown = any(flag.key == _UNKNOWN_LAYOUT for each in hand_ins for flag in each.flags)
    return [message("lms.unknown_layout_notice")] if is_unknown else []


def label_of(node: Node) -> str:
    if node.kind is Kind.ESCAPING:
        return node.name.replace("/", "_").strip("._") or "_"
    return node.name if node.is_folder else stem_of(node.name)


class Layout:
    def __init__(self, wanted: Wanted, open_files: ExitStack) -> None:
        self._wanted, self._open_files = wanted, open_files
        self._contents = Contents(
            is_never_work,
            is_housekeeping,
            self._holds_work,
            children_if_readable,
            work_label=self._work_label,
            have_same_bytes=_are_same,
            are_rivals=lambda nodes: are_rivals(nodes, wanted),
        )

    def parcels(self, root: Node) -> list[Parcel]:
        """A Refusal here concerns the whole path."""
        whole, wanted = [Parcel(label_of(root), root)], self._wanted
        if root.is_folder:
            return self._in_folder(root) or (whole if self._is_one(root) else [])
        if not is_archive(root):
            return whole if wanted.source_name(root.name) or not wanted.requests else []
        content = open_archive(root, root.name, self._open_files)
        return self._in_folder(content, unwrap=True) or (
            whole if possible_hand_ins(content.children(), wanted) else []
        )

    def count_downloaded(self, nodes: Sequence[Node]) -> int:
        """How many students' programs these are, if they are the entries of an LMS download."""
        if sum("_" in node.name or " " in node.name for node in nodes) < 2:
            return 0
        download = self._split_download("", nodes)
        return sum(self._holds_work(each.root) for each in download.parcels) if download else 0

    def _in_folder(self, folder: Node, *, unwrap: bool = False) -> list[Parcel]:
        """The students' parcels, or none if the folder is not a class."""
        nodes = folder.children()
        by_name = {node.name: node for node in nodes}
        if "grade.toml" in by_name and (inner := by_name.get("submissions")) and inner.is_folder:
            return self._in_folder(inner)
        candidates = possible_hand_ins(nodes, self._wanted)
        if download := self._split_download(folder.name, nodes) or self._wrapped(candidates):
            return download.parcels + self._plain(download.others)
        if self._is_one(folder):
            return []
        if unwrap and len(candidates) == 1:
            # Zipping a folder puts that folder at the top. Below that, one child is a student.
            parcels = self._in_folder(candidates[0]) if candidates[0].is_folder else []
        else:
            parcels = self._plain(nodes)
        return parcels if not unwrap or self._is_class(parcels) else []

    def _is_class(self, parcels: list[Parcel]) -> bool:
        """An archive with one solution for each task is one student's, whatever else it holds."""
        nodes, requests = [each.root for each in parcels], self._wanted.requests.values()
        if any(each.origin for each in parcels) or not requests:
            return (
                sum(bool(p.origin or not requests or self._holds_work(p.root)) for p in parcels) > 1
            )
        if are_rivals(nodes, self._wanted):
            return True
        if any(each.is_told_by_content for each in requests) or any(map(self._holds_work, nodes)):
            return False
        # Programs of any name, in more folders or files than one student would have.
        programs = [node for node in nodes if _holds_source(node)]
        files = sum(len(each.file_names) for each in requests)
        return sum(node.is_folder for node in programs) > 1 or len(programs) > files + 1

    def _is_one(self, folder: Node) -> bool:
        """A project, or loose files for different tasks that do not name different owners."""
        wanted = self._wanted
        if is_project(folder, wanted):
            return True
        nodes = possible_hand_ins(folder.children(), wanted)
        if any(node.is_folder or is_archive(node) for node in nodes) or are_rivals(nodes, wanted):
            return False
        owners = {owner.casefold() for node in nodes if (owner := wanted.owner_of(node.name))}
        return len(owners) <= 1 and sum(map(self._holds_work, nodes)) > 1

    def _wrapped(self, candidates: list[Node]) -> Download | None:
        """The download that is all a folder holds: an LMS may wrap it, and TAs drop it there."""
        wrappers = [node for node in candidates if node.is_folder or is_archive(node)]
        if len(wrappers) != 1 or any(self._wanted.source_name(node.name) for node in candidates):
            return None
        with suppress(Refusal):
            (node,) = wrappers
            folder = node if node.is_folder else open_archive(node, node.name, self._open_files)
            return self._find_download(folder)
        return None

    def _find_download(self, folder: Node, depth: int = 0) -> Download | None:
        nodes = folder.children()
        if download := self._split_download(folder.name, nodes):
            return download
        folders = [node for node in nodes if node.is_folder and not is_housekeeping(node)]
        if len(folders) == 1 and depth < _WRAPPERS:
            return self._find_download(folders[0], depth + 1)
        return None

    def _split_download(self, folder: str, nodes: Sequence[Node]) -> Download | None:
        """Asks each LMS whether a folder's entries are its download."""
        found = (each.split(folder, nodes, self._contents) for each in PLATFORMS.values())
        return next(filter(None, found), None)

    def _plain(self, nodes: Sequence[Node]) -> list[Parcel]:
        """A document that is named like a student's work is no hand-in of its own."""
        wanted = self._wanted
        candidates = possible_hand_ins(nodes, wanted)
        if not wanted.requests:
            return _gathered(
                candidates,
                lambda node: None if node.is_folder or is_archive(node) else label_of(node),
            )
        has_several = len(wanted.requests) > 1 or any(r.has_parts for r in wanted.requests.values())
        parcels = _gathered(candidates, lambda n: self._owner_of(n) if has_several else None)
        documents = {each.root for each in parcels if is_document(each.root, wanted)}
        with_work = {each.label.casefold() for each in parcels if each.root not in documents}
        kept = [
            p for p in parcels if p.root not in documents or p.label.casefold() not in with_work
        ]
        return _with_loose_files(kept, wanted)

    def _owner_of(self, node: Node) -> str | None:
        return None if node.is_folder else self._wanted.owner_of(node.name)

    def _holds_work(self, node: Node) -> bool:
        return holds_work(node, self._wanted)

    def _work_label(self, name: str) -> str | None:
        work = self._wanted.source_name(name) or self._wanted.archive_name(name)
        return work.label if work else None


def _gathered(nodes: Sequence[Node], owner_of: Callable[[Node], str | None]) -> list[Parcel]:
    """One parcel for all that has the same owner, and one for each of the others."""
    parcels, owned = [], defaultdict(list)
    for node in nodes:
        if owner := owner_of(node):
            owned[owner.casefold()].append((owner, node))
        else:
            parcels.append(Parcel(label_of(node), node))
    for found in owned.values():
        owner = found[0][0]
        parcels.append(Parcel(owner, folder_of(owner, [node for _, node in found])))
    return parcels


def _holds_source(node: Node, depth: int = 0) -> bool:
    if is_never_work(node.name) or depth > MAX_DEPTH:
        return False
    inside = (_holds_source(child, depth + 1) for child in children_if_readable(node))
    return any(inside) if node.is_folder else source_name(node.name) is not None


def _are_same(one: Node, other: Node) -> bool:
    try:
        first, second = (read_file(each, each.name, 10 * MAX_SOURCE_BYTES) for each in (one, other))
    except Refusal:
        return False
    return first == second
