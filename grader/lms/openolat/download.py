"""OpenOlat's archive of a task: `<last>_<first>_<login>` or `<group>_<key>`, a folder per step."""

import re
from collections.abc import Sequence

from grader.lms.download import Contents, Download, Parcel
from grader.messages import message
from grader.model.hand_in import Lms, Origin
from grader.model.tree import Node, folder_of

# Older releases mark nobody, so a missing mark proves nothing.
MARKS_LATE = False
_STEP = re.compile(r"\d+_(task|submissions|corrections|revisions)(_\d+)?")
_GROUP = re.compile(r"([^_]+)_(\d+)")


def split(folder: str, nodes: Sequence[Node], contents: Contents) -> Download | None:
    parcels, others = [], []
    for node in nodes:
        inside = contents.children(node) if "_" in node.name else ()
        steps = [(m[1], n) for n in inside if n.is_folder and (m := _STEP.fullmatch(n.name))]
        if not steps:
            others.append(node)
        elif any(step == "submissions" for step, _ in steps):
            parcels.append(_parcel(node.name, steps, contents))
    return Download(parcels, others) if parcels else None


def _parcel(label: str, steps: list[tuple[str, Node]], contents: Contents) -> Parcel:
    """The other steps hold the starter and the tutor's corrections, which are not the student's."""
    submitted = [node for step, node in steps if step == "submissions"]
    late = any(n.name == "Late_submission.txt" for s in submitted for n in contents.children(s))
    if group := _GROUP.fullmatch(label):
        name, number = group.groups()
    else:
        last, _, rest = label.partition("_")
        first, _, number = rest.partition("_")
        name = f"{first} {last}".strip()
    revised = any(step == "revisions" and contents.holds_explorer(node) for step, node in steps)
    origin = Origin(Lms.OPENOLAT, number, (label,), group is not None, late)
    flags = (message("lms.revised"),) if revised else ()
    return Parcel(label, folder_of(label, submitted), name, origin, flags=flags)
