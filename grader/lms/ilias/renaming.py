"""Undoes what ILIAS does to a suffix that the site does not allow: `a.b.py` becomes `abpy.sec`."""

import re
from dataclasses import replace

from grader.lms.download import Contents, Parcel
from grader.messages import message
from grader.model.tree import Node, folder_of

_RENAMED = re.compile(r"([^.]+?)( \(\d+\))?\.sec")
_LONGEST_SUFFIX = 5


def restored(folder: Node, contents: Contents) -> Node:
    def children() -> list[Node]:
        return [
            node if node.is_folder else replace(node, name=own_name(node.name, contents))
            for node in folder.children()
        ]

    return replace(folder, children=children)


def own_name(name: str, contents: Contents) -> str:
    """Only that of a source or an archive. Without a suffix, the text has to tell the language."""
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
