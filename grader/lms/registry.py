"""The LMSs whose downloads and sheets can be read."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grader.lms.canvas import download as canvas
from grader.lms.canvas import sheet as canvas_sheet
from grader.lms.download import Contents, Download
from grader.lms.ilias import download as ilias
from grader.lms.moodle import download as moodle
from grader.lms.moodle import sheet as moodle_sheet
from grader.lms.openolat import download as openolat
from grader.lms.sheets.matching import Directory, Match, Sender
from grader.lms.sheets.roster import OwnSheet
from grader.model.hand_in import Lms, Origin
from grader.model.tree import Node


@dataclass(frozen=True)
class Platform:
    split: Callable[[str, Sequence[Node], Contents], Download | None]
    """Takes a folder's name and entries. None unless they are this LMS's download."""
    find: Callable[[Directory, Sender, Origin], Match]
    """Whose a hand-in is."""
    marks_late: bool
    """Whether a hand-in without a late mark is known to be on time."""
    sheet: OwnSheet | None = None
    late_label: re.Pattern[str] | None = None
    """What it puts before the name of a late file, followed by ` - `."""


# A download is offered to them in this order.
PLATFORMS = {
    Lms.MOODLE: Platform(moodle.split, Directory.downloaded, marks_late=False, sheet=moodle_sheet),
    Lms.CANVAS: Platform(canvas.split, canvas.find, marks_late=True, sheet=canvas_sheet),
    # Its older releases mark nobody, so a missing mark proves nothing.
    Lms.OPENOLAT: Platform(openolat.split, openolat.find, marks_late=False),
    Lms.ILIAS: Platform(ilias.split, ilias.find, marks_late=True, late_label=ilias.LATE_LABEL),
}


def is_late_label(label: str) -> bool:
    return any(each.late_label and each.late_label.fullmatch(label) for each in PLATFORMS.values())
