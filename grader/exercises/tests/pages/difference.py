"""Finds where an expected value and a returned one first differ."""

import re
from difflib import SequenceMatcher
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from grader.reports.text import symbol

MAX_AROUND = 300
"""Characters that are kept on either side of a difference, and of the difference itself."""
_MAX_COMPARED = 200
# A number, a short word or an escape differs as a whole. A long word does so letter by letter.
_PIECES = re.compile(r"\b\w{1,12}\b|\\.|.", re.DOTALL)
_BLANKS = {" ": "\N{MIDDLE DOT}", "\t": "\N{RIGHTWARDS ARROW}", "\n": "\u21b5\n"}


class Marked(NamedTuple):
    before: str
    differing: str
    """Empty where the other text has something more. Its blanks are symbols."""
    after: str


def first_difference(expected: str, got: str) -> tuple[Marked, Marked] | None:
    """`[1, 25, 3]` and `[1, 24, 4]` differ first in `25` and `24`. None for equal texts."""
    if expected == got:
        return None
    one, other = _PIECES.findall(expected), _PIECES.findall(got)
    start = sum(1 for _ in takewhile(bool, map(eq, one, other)))
    rest, other_rest = (each[start : start + _MAX_COMPARED] for each in (one, other))
    ends = [1, 1]
    # Where both go on alike after one piece, that piece is the difference.
    if one[start + 1 : start + 3] != other[start + 1 : start + 3] or not one[start:]:
        matcher = SequenceMatcher(a=rest, b=other_rest, autojunk=False)
        _, _, ends[0], _, ends[1] = matcher.get_opcodes()[0]
    return _marked(one, start, start + ends[0]), _marked(other, start, start + ends[1])


def _marked(pieces: list[str], start: int, end: int) -> Marked:
    before, differing, after = (
        "".join(p) for p in (pieces[:start], pieces[start:end], pieces[end:])
    )
    if len(differing) > MAX_AROUND:
        differing, after = differing[:MAX_AROUND], differing[MAX_AROUND:] + after
    if not differing.strip() or not differing.isprintable():
        differing = "".join(_BLANKS.get(each) or symbol(each) for each in differing)
    return Marked(
        "…" * (len(before) > MAX_AROUND) + before[-MAX_AROUND:],
        differing,
        after[:MAX_AROUND] + "…" * (len(after) > MAX_AROUND),
    )
