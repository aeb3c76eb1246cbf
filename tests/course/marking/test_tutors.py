from collections import Counter

import pytest

from grader.course.marking.tutors import deal
from tests.course.courses import as_csv, decide, plain

SIX = ["Kim", "Lee", "Mo", "Noa", "Ola", "Pat"]
ROSTER = as_csv(
    ("name", "Gruppe", "Tutor"), ("ada", "Mo 10", "Kim"), ("bob", "Di 14", ""), ("cem", "Mi 8", "")
)


@pytest.mark.parametrize("count", [0, 1, 5, 6, 7, 400])
def test_piles_differ_by_one_at_most_whatever_the_order(count):
    ids = [f"s{number}" for number in range(count)]
    dealt = deal(ids, SIX)
    piles = [Counter(dealt.values())[tutor] for tutor in SIX]
    assert (sum(piles), max(piles) - min(piles) <= 1) == (count, True)
    assert deal(ids[::-1], SIX[::-1]) == dealt


def test_a_late_hand_in_moves_few_others():
    ids = [f"s{number}" for number in range(400)]
    before, after = deal(ids, SIX), deal([*ids, "late"], SIX)
    assert sum(before[each] != after[each] for each in ids) <= len(SIX)


@pytest.mark.parametrize(
    ("setting", "tutors"),
    [
        ("", ["Kim", "", "Pat"]),
        ('tutors = ["Lee"]', ["Kim", "Lee", "Pat"]),
        ('tutors = "group"', ["Kim", "Di 14", "Pat"]),
        ('tutors = { Lee = ["Mo 10"], Noa = ["di14"] }', ["Kim", "Noa", "Pat"]),
    ],
)
def test_an_entry_comes_before_the_roster_and_that_before_dealing(tmp_path, setting, tutors):
    overrides = '[[override]]\nid = "cem"\ntutor = "Pat"'
    hand_ins = [plain(name) for name in ("ada", "bob", "cem")]
    terms = decide(tmp_path, hand_ins, setting, roster=ROSTER, overrides=overrides).terms
    assert [each.tutor for each in terms.values()] == tutors
