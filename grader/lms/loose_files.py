"""Gathers a student's files in a flat download of an unknown LMS, by how their names start."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from grader.lms.download import Contents, Parcel, inner_name
from grader.messages import message
from grader.model.tree import Kind, Node, folder_of

UNKNOWN_LAYOUT = "lms.unknown_layout"
_END_OF_PREFIX = re.compile(r"(?<=[_ -])")
_UPLOAD_NUMBER = r"\d+[_ -]"


def gather_loose_files(parcels: list[Parcel], contents: Contents) -> list[Parcel]:
    """`ada_helper.py` joins `ada_fizz.py`. That is a guess, so the hand-in is flagged."""
    owners = _owners(parcels, contents)
    gathered: dict[Node, list[Node]] = defaultdict(list)
    kept = []
    for parcel in parcels:
        node = parcel.root
        found = [(prefix, rest) for prefix, rest in _splits(node) if prefix in owners]
        if found and not contents.holds_work(node):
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


def _owners(parcels: list[Parcel], contents: Contents) -> dict[str, Node]:
    """The main file for each prefix that has only one. An upload's number may differ."""
    claims = [
        (key, parcel.root)
        for parcel in parcels
        for prefix, rest in _splits(parcel.root)
        if contents.is_wanted_name(rest)
        for key in {prefix, re.sub(f"(?<=[_ -]){_UPLOAD_NUMBER}$", "", prefix)}
    ]
    counts = Counter(key for key, _ in claims)
    return {key: node for key, node in claims if counts[key] == 1}


def _joined(parcel: Parcel, files: list[Node]) -> Parcel:
    flag = message(UNKNOWN_LAYOUT, paths=", ".join(node.raw_name for node in files[:5]))
    return replace(parcel, root=folder_of(parcel.label, [parcel.root, *files]), flags=(flag,))
