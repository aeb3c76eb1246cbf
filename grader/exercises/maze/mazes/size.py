"""How large a maze may be, and how a size or a cell is written."""

import re

from grader.messages import Message, message
from reference.direction import Cell

MAX_SIDE = 2003
"""In cells, border included: what a picture of 1001 pixels a side comes to."""

Size = tuple[int, int]
"""(width, height)"""


def parse_size(text: str) -> Size:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX\u00d7]\s*([0-9]{1,9})\s*", text)
    if match is None:
        raise ValueError(f"a size is written WIDTHxHEIGHT, such as 21x15, not {text!r}")
    return int(match[1]), int(match[2])


def parse_cell(text: str) -> Cell:
    match = re.fullmatch(r"[(\s]*([0-9]{1,9})\s*,\s*([0-9]{1,9})[)\s]*", text)
    if match is None:
        raise ValueError(f"a cell is written X,Y, such as 5,3, not {text!r}")
    return int(match[1]), int(match[2])


def too_large(width: int, height: int) -> Message | None:
    """The complaint about a maze of this size, if there is one."""
    if max(width, height) <= MAX_SIDE:
        return None
    return message("drawing.too_large", width=width, height=height, side=MAX_SIDE)
