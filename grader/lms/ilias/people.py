"""Whose an ILIAS hand-in is."""

from grader.lms.sheets.matching import Directory, Match, Sender, only, together
from grader.lms.sheets.spelling import could_be_one_name
from grader.model.hand_in import Origin


def find(directory: Directory, sender: Sender, origin: Origin) -> Match:
    return together([_member(directory, folder) for folder in origin.folders], origin.is_group)


def _member(directory: Directory, folder: str) -> Match:
    """`<last>_<first>_<login>_<number>`, where names and login may have underscores too."""
    *parts, number = folder.split("_")
    name = " ".join(parts[:2])
    by_login = [
        person
        for start in range(2, len(parts))
        for person in directory.with_id("_".join(parts[start:]))
        if any(could_be_one_name(each, person.name) for each in (name, " ".join(parts)))
    ]
    return only(by_login or directory.numbered(number, name) or directory.named(name))
