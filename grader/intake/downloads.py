"""Recognises the downloads of Moodle, Canvas and ILIAS by their names, and splits them up."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.intake.archives import read_file
from grader.intake.clutter import is_housekeeping, is_never_work
from grader.intake.limits import MAX_SOURCE_BYTES, Refusal
from grader.intake.names import archive_name, source_name
from grader.intake.projects import children_if_readable
from grader.model.hand_in import Lms, Origin
from grader.model.tree import Kind, Node, folder_of

_MOODLE = re.compile(r"(.*?)(?:_(\d+))?_+assignsubmission_[a-z]+(?:_(.*))?")
_MOODLE_GROUP = re.compile(r"(group|gruppe|team) ?\w{1,3}|default group|standardgruppe", re.I)
_CANVAS = re.compile(
    r"(?:(LATE)_(?=anon_))?(.*?)(?:_(LATE|late))?_(\d+)_(?:(\d{1,18})_(.+)|((?:text|link)\.html))"
)
_ILIAS_PERSON = re.compile(r"([^_]*)_([^_]*)_.+_(\d+)")
_ILIAS_TEAM = re.compile(r"Team[ _](\d+)")
_ILIAS_LISTS = ("submissions", "abgaben")


@dataclass(frozen=True)
class Parcel:
    """A hand-in that has been told from the others, but not read yet."""

    label: str
    """Its id, unless a classmate has the same."""
    root: Node
    name: str = ""
    origin: Origin | None = None


@dataclass(frozen=True)
class Download:
    parcels: list[Parcel]
    others: list[Node]
    """What lies among the LMS's entries without being one, such as a hand-in sent by mail."""


def split_download(folder_name: str, nodes: Sequence[Node]) -> Download | None:
    """None unless `nodes` are an LMS's entries for its students."""
    return _moodle(nodes) or _canvas(nodes) or _ilias(folder_name, nodes)


def _moodle(nodes: Sequence[Node]) -> Download | None:
    uploads: dict[tuple[str, str], list[Node]] = defaultdict(list)
    others = []
    for node in nodes:
        match = "assignsubmission_" in node.name and _MOODLE.fullmatch(node.name)
        if not match or is_never_work(node.name) or node.kind is Kind.ESCAPING:
            others.append(node)
        else:
            uploads[match[1], match[2] or ""].append(
                replace(node, name=_inner_name(match[3])) if match[3] else replace(node, name="")
            )
    parcels = []
    for (name, number), found in uploads.items():
        label = f"{name}_{number}" if number else name or "group"
        is_group = not number or _MOODLE_GROUP.fullmatch(name) is not None
        folder = f"{name.replace('_', ' ')}_{number}" if number else label
        origin = Origin(Lms.MOODLE, number, (f"{folder}_assignsubmission_file_",), is_group)
        parcels.append(Parcel(label, _merged(label, found), name, origin))
    return Download(parcels, others) if parcels else None


def _merged(name: str, nodes: list[Node]) -> Node:
    """One folder of these, in which a folder without a name stands for its content."""

    def children() -> list[Node]:
        return [
            child
            for node in nodes
            for child in (
                node.children()
                if node.is_folder and not node.name
                else [replace(node, name=node.name or name)]
            )
        ]

    return Node(name, Kind.FOLDER, children)


def _inner_name(name: str) -> str:
    """The name after the LMS's prefix, which must not turn into a way out of the folder."""
    return name if name.strip(".") else "_"


def _canvas(nodes: Sequence[Node]) -> Download | None:
    uploads = defaultdict(list)
    others = []
    for node in nodes:
        match = _CANVAS.fullmatch(node.name)
        if match and not node.name.startswith(".") and node.kind is not Kind.ESCAPING:
            uploads[match[2], match[4]].append((node, match))
        else:
            others.append(node)
    # Canvas writes files only, and a number that two names share is a date or a sheet's number.
    files = sum(not node.is_folder for found in uploads.values() for node, _ in found)
    if files <= _count_hand_ins(others) or len({number for _, number in uploads}) < len(uploads):
        return None
    parcels = []
    for (name, number), found in uploads.items():
        late = any(match[1] or match[3] for _, match in found)
        inner = [
            replace(node, name=_inner_name(match[6] or match[7]), upload=int(match[5] or 0))
            for node, match in found
        ]
        label, origin = f"{name}_{number}", Origin(Lms.CANVAS, number, marked_late=late)
        parcels.append(Parcel(label, folder_of(label, inner), name, origin))
    return Download(parcels, others)


def _ilias(folder_name: str, nodes: Sequence[Node]) -> Download | None:
    parcels, others = [], []
    for node in nodes:
        parcel = None
        if node.is_folder and not node.name.startswith("."):
            parcel = _ilias_person(node) or _ilias_team(node)
        if parcel:
            parcels.append(parcel)
        else:
            others.append(node)
    # `gdp_blatt_maze_3` fits the pattern too, so it takes more than one such name to be sure.
    least = 1 if folder_name.lower() in _ILIAS_LISTS else 2
    numbers = {(each.origin.is_group, each.origin.number) for each in parcels if each.origin}
    if len(numbers) < max(least, len(parcels)) or len(parcels) < _count_hand_ins(others):
        return None
    return Download(parcels, others)


def _ilias_person(folder: Node) -> Parcel | None:
    if not (match := _ILIAS_PERSON.fullmatch(folder.name)):
        return None
    origin = Origin(Lms.ILIAS, match[3], (folder.name,), marked_late=_has_late_work(folder))
    return Parcel(folder.name, folder, f"{match[2]} {match[1]}".strip(), origin)


def _ilias_team(folder: Node) -> Parcel | None:
    if not (match := _ILIAS_TEAM.fullmatch(folder.name)):
        return None
    nodes = children_if_readable(folder)
    members = [node for node in nodes if node.is_folder and _ILIAS_PERSON.fullmatch(node.name)]
    if not members:
        return None
    folders = tuple(sorted(member.name for member in members))
    late = any(map(_has_late_work, [folder, *members]))
    rest = [node for node in nodes if node not in members]
    root = Node(folder.name, Kind.FOLDER, lambda: [*rest, *_pooled(members)])
    return Parcel(folder.name, root, folder.name, Origin(Lms.ILIAS, match[1], folders, True, late))


def _pooled(members: list[Node]) -> list[Node]:
    """A team's uploads side by side, unless two members have different files of one name."""
    pool: dict[str, Node] = {}
    for member in members:
        for node in member.children():
            first = pool.setdefault(node.name, node)
            if first is not node and not is_housekeeping(node) and not _same_file(first, node):
                return members
    return list(pool.values())


def _same_file(one: Node, other: Node) -> bool:
    if not (one.kind is other.kind is Kind.FILE):
        return False
    if not (source_name(one.name) or archive_name(one.name)):
        return True
    try:
        first, second = (read_file(each, each.name, 10 * MAX_SOURCE_BYTES) for each in (one, other))
    except Refusal:
        return False
    return first == second


def _has_late_work(folder: Node) -> bool:
    """A late PDF does not make the program late."""
    names = (source_name(n.name) or archive_name(n.name) for n in children_if_readable(folder))
    return any(name and name.late for name in names)


def _count_hand_ins(nodes: list[Node]) -> int:
    return sum(not is_housekeeping(node) for node in nodes)
