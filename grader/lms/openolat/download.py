"""OpenOlat's archive of a task: `<last>_<first>_<login>` or `<group>_<key>`, a folder per step."""

import re
from collections.abc import Sequence

from grader.lms.download import Contents, Download, Parcel
from grader.lms.sheets.matching import Directory, Match, Sender, only
from grader.messages import message
from grader.model.hand_in import Lms, Origin
from grader.model.tree import Node, folder_of

_STEP = re.compile(r"\d+_(task|submissions|corrections|revisions)(_\d+)?")
# Spaces become underscores, so `Die_Füchse_77` could also be a person with a number for a login.
_SURELY_A_GROUP = re.compile(r"([^_]+|.+_\d+|(group|gruppe|team)_.+)_\d+", re.IGNORECASE)


def split(folder: str, nodes: Sequence[Node], contents: Contents) -> Download | None:
    found, others = [], []
    for node in nodes:
        inside = contents.children(node) if "_" in node.name else ()
        steps = [(m[1], n) for n in inside if n.is_folder and (m := _STEP.fullmatch(n.name))]
        if not steps:
            others.append(node)
        elif any(step == "submissions" for step, _ in steps):
            found.append((node.name, steps))
    # A task is for groups or for single people.
    labels = [label for label, _ in found]
    in_groups = all(map(group_in, labels)) and any(map(_SURELY_A_GROUP.fullmatch, labels))
    parcels = [_parcel(label, steps, in_groups, contents) for label, steps in found]
    return Download(parcels, others) if parcels else None


def group_in(label: str) -> str:
    """The group's name, if this can be a group's folder."""
    name, _, key = label.rpartition("_")
    return name.replace("_", " ") if key.isdecimal() else ""


def _parcel(
    label: str, steps: list[tuple[str, Node]], in_groups: bool, contents: Contents
) -> Parcel:
    """The other steps hold the starter and the tutor's corrections, which are not the student's."""
    submitted = [node for step, node in steps if step == "submissions"]
    late = any(n.name == "Late_submission.txt" for s in submitted for n in contents.children(s))
    if is_group := bool(group_in(label)) and (in_groups or label.count("_") == 1):
        name, number = group_in(label), label.rpartition("_")[2]
    else:
        last, _, rest = label.partition("_")
        first, _, number = rest.partition("_")
        name = f"{first} {last}".strip()
    revised = any(step == "revisions" and contents.holds_work(node) for step, node in steps)
    origin = Origin(Lms.OPENOLAT, number, (label,), is_group, late)
    flags = (message("lms.revised"),) if revised else ()
    return Parcel(label, folder_of(label, submitted), name, origin, flags=flags)


def find(directory: Directory, sender: Sender, origin: Origin) -> Match:
    """A folder has a login or a group's name, and no known number."""
    if origin.is_group:
        return directory.group(sender.name) or only([])
    parts = origin.folders[0].split("_")
    if people := directory.with_login(parts):
        return only(people)
    # Underscores stand for spaces too, so the name may end after any part but the last.
    named = [
        p for end in range(2, max(len(parts), 3)) for p in directory.named(" ".join(parts[:end]))
    ]
    return directory.group(group_in(origin.folders[0])) or only(named)
