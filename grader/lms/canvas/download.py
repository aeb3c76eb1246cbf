"""Canvas's download: files called `<name>[_LATE]_<user number>_<upload number>_<own name>`.

Under anonymous grading they start `[LATE_]anon_<five characters>_` instead.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from grader.lms.download import Contents, Download, Parcel, inner_name
from grader.lms.sheets.matching import Directory, Match, Sender, only
from grader.messages import message
from grader.model.hand_in import Lms, Origin
from grader.model.tree import Kind, Node, folder_of

ANONYMOUS = "anon"
_FILE = r"_(?:(?P<upload>\d{1,18})_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
_FORMS = (
    re.compile(rf"(?P<late>LATE_)?(?P<name>{ANONYMOUS})_(?P<number>[^\W_]+){_FILE}"),
    re.compile(rf"(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<number>\d+){_FILE}"),
)


def split(folder: str, nodes: Sequence[Node], contents: Contents) -> Download | None:
    uploads = defaultdict(list)
    others = []
    for node in nodes:
        match = _FORMS[0].fullmatch(node.name) or _FORMS[1].fullmatch(node.name)
        if match and not node.name.startswith(".") and node.kind is not Kind.ESCAPING:
            uploads[match["name"], match["number"]].append((node, match))
        else:
            others.append(node)
    # Canvas writes files only, and a number that two names share is a date or a sheet's number.
    files = sum(not node.is_folder for found in uploads.values() for node, _ in found)
    if files <= contents.count_hand_ins(others) or len({n for _, n in uploads}) < len(uploads):
        return None
    parcels = []
    for (name, number), found in uploads.items():
        late = any(match["late"] for _, match in found)
        inner = [
            replace(node, name=inner_name(m["file"] or m["page"]), upload=int(m["upload"] or 0))
            for node, m in found
        ]
        label, origin = f"{name}_{number}", Origin(Lms.CANVAS, number, marked_late=late)
        parcels.append(Parcel(label, folder_of(label, inner), name, origin))
    # `sheet_7_123_ada.py` and `sheet_7_456_bob.py` have Canvas's form, but are two students'.
    names = {name for name, _ in uploads if not name.isdecimal()}
    doubled = (contents.are_rivals(each.root.children()) for each in parcels)
    if len(names) <= 1 and ANONYMOUS not in names and any(doubled):
        return None
    return Download(parcels, others)


def find(directory: Directory, sender: Sender, origin: Origin) -> Match:
    """A group's upload has the group's name and one member's number, so the number decides."""
    if sender.name == ANONYMOUS:
        return Match(doubt=message("lms.anonymous"))
    if directory.lms is origin.lms:
        return only(directory.numbered(origin.number))
    return directory.downloaded(sender, origin)
