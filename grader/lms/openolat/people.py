"""Whose an OpenOlat hand-in is. Its folder has a login or a group's name, and no known number."""

from grader.lms.sheets.matching import Directory, Match, Sender, only
from grader.model.hand_in import Origin


def find(directory: Directory, sender: Sender, origin: Origin) -> Match:
    if origin.is_group:
        return directory.group(sender.name) or only([])
    return only(directory.with_login(origin.folders[0].split("_")) or directory.named(sender.name))
