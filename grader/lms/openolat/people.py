"""Whose an OpenOlat hand-in is. Its folder has a login or a group's name, and no known number."""

from grader.lms.openolat.download import group_in
from grader.lms.sheets.matching import Directory, Match, Sender, only
from grader.model.hand_in import Origin


def find(directory: Directory, sender: Sender, origin: Origin) -> Match:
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
