"""Finds expected and got in a failed assertion, and tidies the texts that a record quotes."""

import re
from collections.abc import Sequence
from itertools import takewhile
from operator import eq

from grader.exercises.tests.java.patching import UNNAMED
from grader.exercises.tests.java.referee import Thrown

_LONGEST = 2000
_BEFORE_THE_DIFFERENCE = 200
_ADDRESS = re.compile(r"(?<=[\w;])@[0-9a-f]{5,8}\b(?!\.\w)")
_ABOUT_A_PART = re.compile(r"(contents|lengths|first) differ")
"""Then the values are those of one element, or lengths."""
# JUnit 4, Hamcrest and AssertJ, where their exceptions do not carry the values.
_COMPARISONS = tuple(
    re.compile(pattern, re.DOTALL)
    for pattern in (
        r"expected: ?<(?P<expected>.*?)> but was: ?<(?P<got>.*)>",
        r"Expected: (?:is )?<?(?P<expected>.*?)>?\n +but: was <?(?P<got>.*?)>?$",
        r"Expecting(?: actual)?:\s+<?(?P<got>.*?)>?\nto (?:be equal to|contain exactly)[^\n]*:"
        r"\s+<?(?P<expected>.*?)>?\n(?:but|and|some|elements)",
    )
)


def tidied(text: str, longest: int | None = _LONGEST) -> str:
    """Without what differs from run to run, and what only our machinery has put there."""
    text = _ADDRESS.sub("@…", text.replace(UNNAMED, ""))
    return text.strip("\n")[:longest] if longest else text


def compared(chain: Sequence[Thrown]) -> tuple[str, str] | None:
    """Expected and got. Long ones are cut to the part where they first differ."""
    if _ABOUT_A_PART.search(chain[0].message[:_LONGEST].partition("expected")[0]):
        return None
    pairs = [(e.expected, e.got) for e in chain if e.expected is not None and e.got is not None]
    matches = (pattern.search(chain[0].message[:_LONGEST]) for pattern in _COMPARISONS)
    pairs = pairs or [(found["expected"], found["got"]) for found in matches if found]
    if not pairs:
        return None
    values = [tidied(text, None) for text in pairs[0]]
    is_long = max(map(len, values)) > _LONGEST
    same = sum(1 for _ in takewhile(bool, map(eq, *values))) if is_long else 0
    start = max(same - _BEFORE_THE_DIFFERENCE, 0)
    expected, got = (
        "…" * bool(start) + text[start : start + _LONGEST] + "…" * (len(text) > start + _LONGEST)
        for text in values
    )
    return expected, got
