"""Whose a Canvas hand-in is."""

from grader.lms.canvas.download import ANONYMOUS
from grader.lms.sheets.matching import Directory, Match, Sender, only
from grader.messages import message
from grader.model.hand_in import Origin


def find(directory: Directory, sender: Sender, origin: Origin) -> Match:
    """A group's upload has the group's name and one member's number, so the number decides."""
    if sender.name == ANONYMOUS:
        return Match(doubt=message("lms.anonymous"))
    if directory.lms is origin.lms:
        return only(directory.numbered(origin.number))
    return directory.downloaded(sender, origin)
