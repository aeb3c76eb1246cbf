"""Canvas's download: files called `<name>[_LATE]_<user number>_<upload number>_<own name>`."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from grader.lms.download import Contents, Download, Parcel, inner_name
from grader.model.hand_in import Lms, Origin
from grader.model.tree import Kind, Node, folder_of

MARKS_LATE = True
_ENTRY = re.compile(
    r"(?:(LATE)_(?=anon_))?(.*?)(?:_(LATE|late))?_(\d+)_(?:(\d{1,18})_(.+)|((?:text|link)\.html))"
)


def split(folder: str, nodes: Sequence[Node], contents: Contents) -> Download | None:
    uploads = defaultdict(list)
    others = []
    for node in nodes:
        match = _ENTRY.fullmatch(node.name)
        if match and not node.name.startswith(".") and node.kind is not Kind.ESCAPING:
            uploads[match[2], match[4]].append((node, match))
        else:
            others.append(node)
    # Canvas writes files only, and a number that two names share is a date or a sheet's number.
    files = sum(not node.is_folder for found in uploads.values() for node, _ in found)
    if files <= contents.count_hand_ins(others) or len({n for _, n in uploads}) < len(uploads):
        return None
    parcels = []
    for (name, number), found in uploads.items():
        late = any(match[1] or match[3] for _, match in found)
        inner = [
            replace(node, name=inner_name(match[6] or match[7]), upload=int(match[5] or 0))
            for node, match in found
        ]
        label, origin = f"{name}_{number}", Origin(Lms.CANVAS, number, marked_late=late)
        parcels.append(Parcel(label, folder_of(label, inner), name, origin))
    # `sheet_7_123_ada.py` and `sheet_7_456_bob.py` have Canvas's form, but are two students'.
    names = {name for name, _ in uploads if not name.isdecimal()}
    programs = (sum(map(contents.holds_explorer, each.root.children())) for each in parcels)
    if len(names) <= 1 and "anon" not in names and max(programs) > 1:
        return None
    return Download(parcels, others)
