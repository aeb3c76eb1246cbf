"""Moodle's download: `<name>_<number>_assignsubmission_<plugin>`, as a folder or as a prefix."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from grader.lms.download import Contents, Download, Parcel, inner_name
from grader.model.hand_in import Lms, Origin
from grader.model.tree import Kind, Node

_ENTRY = re.compile(r"(.*?)(?:_(\d+))?_+assignsubmission_[a-z]+(?:_(.*))?")
_GROUP = re.compile(r"(group|gruppe|team) ?\w{1,3}|default group|standardgruppe", re.I)


def split(folder: str, nodes: Sequence[Node], contents: Contents) -> Download | None:
    uploads: dict[tuple[str, str], list[Node]] = defaultdict(list)
    others = []
    for node in nodes:
        match = "assignsubmission_" in node.name and _ENTRY.fullmatch(node.name)
        if not match or contents.is_never_work(node.name) or node.kind is Kind.ESCAPING:
            others.append(node)
        else:
            inner = inner_name(match[3]) if match[3] else ""
            uploads[match[1], match[2] or ""].append(replace(node, name=inner))
    parcels = [_parcel(name, number, found) for (name, number), found in uploads.items()]
    return Download(_with_teams(parcels), others) if parcels else None


def _with_teams(parcels: list[Parcel]) -> list[Parcel]:
    """Old releases give each member a copy, as `<group>-<member>`. Either name may have hyphens."""
    prefixes = {parcel.name.rpartition("-")[0] for parcel in parcels}
    if "" in prefixes:
        return parcels
    return [
        replace(each, team=min((p for p in prefixes if each.name.startswith(f"{p}-")), key=len))
        for each in parcels
    ]


def _parcel(name: str, number: str, uploads: list[Node]) -> Parcel:
    label = f"{name}_{number}" if number else name or "group"
    is_group = not number or _GROUP.fullmatch(name) is not None
    folder = f"{name.replace('_', ' ')}_{number}" if number else label
    origin = Origin(Lms.MOODLE, number, (f"{folder}_assignsubmission_file_",), is_group)

    def content(node: Node) -> Sequence[Node]:
        """A folder whose name is only the prefix stands for what is in it."""
        is_wrapper = node.is_folder and not node.name
        return node.children() if is_wrapper else [replace(node, name=node.name or label)]

    root = Node(label, Kind.FOLDER, lambda: [each for node in uploads for each in content(node)])
    return Parcel(label, root, name, origin)
