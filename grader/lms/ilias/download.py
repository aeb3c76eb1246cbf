"""ILIAS's download: a folder `<last>_<first>_<login>_<number>` each, in `Team <number>` or not."""

import re
from collections.abc import Sequence
from dataclasses import replace

from grader.lms.download import Contents, Download, Parcel
from grader.lms.sheets.matching import Directory, Match, Sender, only, together
from grader.messages import message
from grader.model.hand_in import Lms, Origin
from grader.model.tree import Kind, Node, folder_of

_RENAMED = re.compile(r"([^.]+?)( \(\d+\))?\.sec")
_LONGEST_SUFFIX = 5
# It stands before a file's name, in the downloader's language.
LATE_LABEL = re.compile(
    r"late( submission)?|(versp|zu sp|sp)(ä|ae|a|.{1,2})t\w*( (abgabe|abgegeben|eingereicht))?"
    r"|(remise|soumission|dépôt|entrega|consegna) (tardi\w*|tardía|en retard|in ritardo)",
    re.I,
)
_PERSON = re.compile(r"([^_]*)_([^_]*)_.+_(\d+)")
_TEAM = re.compile(r"Team[ _](\d+)")


def restored(folder: Node, contents: Contents) -> Node:
    def children() -> list[Node]:
        return [
            node if node.is_folder else replace(node, name=own_name(node.name, contents))
            for node in folder.children()
        ]

    return replace(folder, children=children)


def own_name(name: str, contents: Contents) -> str:
    """Where a site does not allow a suffix, ILIAS turns `a.b.py` into `abpy.sec`.

    This undoes it for a source or an archive. Without a suffix, the text has to tell the language.
    """
    if not (match := _RENAMED.fullmatch(name)):
        return name
    stem, version = match[1], match[2] or ""
    guesses = [f"{stem[:-n]}{version}.{stem[-n:]}" for n in range(_LONGEST_SUFFIX, 0, -1)]
    guesses.append(stem + version)
    return next((each for each in guesses if contents.work_label(each) is not None), name)


def with_remarks(parcel: Parcel, uploads: list[Node], contents: Contents) -> Parcel:
    """Tells the student of each name that was restored, and the TA of each that is unclear."""
    renamed = {n.name: own_name(n.name, contents) for n in uploads if _RENAMED.fullmatch(n.name)}
    if not renamed:
        return parcel
    notes = [
        message("lms.restored", path=old, name=new) for old, new in renamed.items() if old != new
    ]
    is_whole = contents.holds_work(restored(folder_of(parcel.label, uploads), contents))
    unclear = [
        old for old, new in renamed.items() if "." not in new or (old == new and not is_whole)
    ]
    flags = (message("lms.unclear_suffix", paths=", ".join(unclear[:5])),) if unclear else ()
    return replace(parcel, notes=tuple(notes[:10]), flags=flags)


def split(folder: str, nodes: Sequence[Node], contents: Contents) -> Download | None:
    parcels, others = [], []
    for node in nodes:
        is_candidate = node.is_folder and not node.name.startswith(".")
        if parcel := is_candidate and (_person(node, contents) or _team(node, contents)):
            parcels.append(parcel)
        else:
            others.append(node)
    # `gdp_blatt_zwei_3` fits the pattern too, so it takes more than one such name to be sure.
    least = 1 if folder.lower() in ("submissions", "abgaben") else 2
    numbers = {(each.origin.is_group, each.origin.number) for each in parcels if each.origin}
    if len(numbers) < max(least, len(parcels)) or len(parcels) < contents.count_hand_ins(others):
        return None
    return Download(parcels, others)


def _person(folder: Node, contents: Contents) -> Parcel | None:
    if not (match := _PERSON.fullmatch(folder.name)):
        return None
    uploads = list(contents.children(folder))
    origin = Origin(Lms.ILIAS, match[3], (folder.name,), marked_late=_is_late(uploads, contents))
    name = f"{match[2]} {match[1]}".strip()
    parcel = Parcel(folder.name, restored(folder, contents), name, origin)
    return with_remarks(parcel, uploads, contents)


def _team(folder: Node, contents: Contents) -> Parcel | None:
    match = _TEAM.fullmatch(folder.name)
    nodes = contents.children(folder) if match else ()
    members = [node for node in nodes if node.is_folder and _PERSON.fullmatch(node.name)]
    if not match or not members:
        return None
    folders = tuple(sorted(member.name for member in members))
    rest = [node for node in nodes if node not in members]
    uploads = [*rest, *(node for member in members for node in contents.children(member))]
    origin = Origin(Lms.ILIAS, match[1], folders, True, _is_late(uploads, contents))
    own = [restored(member, contents) for member in members]
    root = Node(folder.name, Kind.FOLDER, lambda: [*rest, *_pooled(own, contents)])
    parcel = Parcel(folder.name, restored(root, contents), folder.name, origin)
    return with_remarks(parcel, uploads, contents)


def _pooled(members: list[Node], contents: Contents) -> list[Node]:
    """A team's uploads side by side, unless two members have different work of one name."""
    pool: dict[str, Node] = {}
    for node in (node for member in members for node in member.children()):
        first = pool.setdefault(node.name, node)
        if first is node or contents.is_housekeeping(node):
            continue
        is_work = contents.work_label(node.name) is not None
        are_files = first.kind is node.kind is Kind.FILE
        if not are_files or (is_work and not contents.have_same_bytes(first, node)):
            return members
    return list(pool.values())


def _is_late(uploads: list[Node], contents: Contents) -> bool:
    """A late PDF does not make the program late."""
    names = (own_name(node.name, contents) for node in uploads)
    return any(LATE_LABEL.fullmatch(contents.work_label(name) or "") for name in names)


def find(directory: Directory, sender: Sender, origin: Origin) -> Match:
    """Only those members of a team who uploaded have a folder. The roster knows the others."""
    uploaders = together([_uploader(directory, name) for name in origin.folders], origin.is_group)
    team = directory.group(sender.name) if origin.is_group else None
    if team and set(team.people) & set(uploaders.people):
        return together([uploaders, team], is_group=True)
    return uploaders


def _uploader(directory: Directory, folder: str) -> Match:
    *parts, number = folder.split("_")
    name = " ".join(parts[:2])
    found = directory.with_login(parts) or directory.numbered(number, name)
    return only(found or directory.named(name))
