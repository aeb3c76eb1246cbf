"""Diffs are right, and short, however often lines repeat."""

import difflib
import random

import pytest

from grader.model.diff import lines_of, unified_diff
from grader.model.hand_in import SourceFile
from grader.model.matching_lines import LineMatcher


def diff_of(old, new):
    return unified_diff([SourceFile("f", old)], [SourceFile("f", new)]).splitlines()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", "a\n"),
        ("a\n", ""),
        ("a\n", "b\n"),
        ("\n".join("abcdefghijkl"), "\n".join("bcdefghijKlm")),
    ],
)
def test_the_format_is_the_usual_one(old, new):
    usual = difflib.unified_diff(lines_of(old), lines_of(new), "a/f", "b/f", lineterm="")
    assert diff_of(old, new) == list(usual)


@pytest.mark.parametrize("filler", ["\n", "a\nb\n"])
def test_changes_around_and_among_repeated_lines_are_all_that_is_listed(filler):
    old, new = (f"{filler * 8000}".join(f"{word}{n}\n" for n in range(3)) for word in "xy")
    changed = [line for line in diff_of(old, new)[2:] if line[0] in "+-"]
    assert changed == ["-x0", "+y0", "-x1", "+y1", "-x2", "+y2"]


@pytest.mark.parametrize("seed", range(30))
def test_the_steps_turn_one_text_into_the_other(seed):
    dice = random.Random(seed)
    words = [str(number) for number in range(dice.choice([2, 20, 500]))]
    old = dice.choices(words, k=dice.randrange(300))
    new = [word for line in old for word in dice.choice([[line]] * 5 + [[], [line, "0"]])]
    kept, rebuilt = [], []
    for tag, start, end, new_start, new_end in LineMatcher(old, new).get_opcodes():
        kept += old[start:end]
        rebuilt += old[start:end] if tag == "equal" else new[new_start:new_end]
    assert (kept, rebuilt) == (old, new)
