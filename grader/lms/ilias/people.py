"""Whose an ILIAS hand-in is."""

from grader.lms.sheets.matching import Directory, Match, Sender, only, together
from grader.model.hand_in import Origin


def find(directory: Directory, sender: Sender, origin: Origin) -> Match:
    """Only those members of a team who uploaded have a folder. The roster knows the others."""
    uploaders = together([_person(directory, name) for name in origin.folders], origin.is_group)
    team = directory.group(sender.name) if origin.is_group else None
    if team and set(team.people) & set(uploaders.people):
        return together([uploaders, team], is_group=True)
    return uploaders


def _person(directory: Directory, folder: str) -> Match:
    *parts, number = folder.split("_")
    name = " ".join(parts[:2])
    found = directory.with_login(parts) or directory.numbered(number, name)
    return only(found or directory.named(name))
