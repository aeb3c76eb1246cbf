from dataclasses import replace

import pytest

from grader.course.similarity.works import MAX_CHARACTERS
from grader.messages import message
from grader.model.hand_in import HandIn, SourceFile
from tests.course.similarity.samples import COPIES, compare, ids, independent, java, python, source
from tests.support.intake import collect_hand_ins

ORIGINALS = {"greta", "j13", "j24", "chiara", "p11"}


def some(prefix, count):
    return [each for name, each in independent().items() if name[0] == prefix][:count]


def score_of(comparison, one, other):
    return next((pair.score for pair in comparison.pairs if ids(pair) == {one, other}), 0)


@pytest.mark.parametrize("size", [30, 75])
def test_five_disguised_copies_rank_first(size):
    names = sorted(independent(), key=lambda name: (name not in ORIGINALS, name[::-1]))[:size]
    assert len(names) == size
    pairs = compare([independent()[name] for name in names] + collect_hand_ins(COPIES)).pairs
    assert {frozenset(ids(pair)) for pair in pairs[:5]} == {
        frozenset({name, f"copy-of-{name}"}) for name in ORIGINALS
    }
    assert pairs[4].score > 2 * pairs[5].score


def test_a_class_of_two_is_compared_but_has_no_typical_score():
    comparison = compare([java("a", source("j01")), java("b", source("j01"))])
    assert [pair.score for pair in comparison.pairs] == [100]
    assert comparison.typical is None


def test_padding_a_copy_does_not_lower_its_score():
    padded = java("padded", source("j01") + source("j25") + source("j29"))
    assert score_of(compare([*some("j", 10), padded]), "j01", "padded") == 100


def test_a_copy_with_a_useless_statement_after_every_line_still_ranks_first():
    diluted = java("diluted", source("j01").replace(";\n", "; unused++;\n"))
    assert ids(compare([*some("j", 29), diluted]).pairs[0]) == {"j01", "diluted"}


def test_starter_code_is_subtracted():
    given = source("p04").replace("Explorer", "Helper")
    two = [python(name, given + source(name)) for name in ("p02", "p07")]
    assert score_of(compare(two), "p02", "p07") > 50
    assert score_of(compare(two, starter=[SourceFile("given.py", given)]), "p02", "p07") < 10


def test_code_counts_for_less_when_the_whole_class_has_it():
    names = [f"p{number:02}" for number in range(5, 17)]
    plain = [independent()[name] for name in names]
    sharing = [python(name, source("p04") + source(name)) for name in names]
    copy = python("copy", source("p04") + source("p05"))
    in_two = score_of(compare(sharing[:2] + plain[2:]), "p05", "p06")
    in_all = compare([*sharing, copy])
    assert ids(in_all.pairs[0]) == {"p05", "copy"}
    assert in_all.pairs[1].score < in_two / 2


def test_earlier_years_are_compared_with_the_class_but_not_with_each_other():
    earlier = {"2023": [java("j01", source("j02"))], "2024": [java("twin", source("j02"))]}
    comparison = compare(some("j", 5), earlier=earlier)
    leading = [(pair.first.label, pair.second.label) for pair in comparison.pairs[:2]]
    assert leading == [("j02", "j01 (2023)"), ("j02", "twin (2024)")]
    assert all(pair.first.year is None for pair in comparison.pairs)
    assert (comparison.compared, comparison.compared_earlier) == (5, 2)


def test_a_large_ring_of_copies_is_listed_whole_and_buries_no_other_pair():
    ring = [java(f"ring{number}", source("j29")) for number in range(60)]
    pairs = compare([*ring, *some("j", 15), *collect_hand_ins(COPIES)]).pairs
    place = [ids(pair) for pair in pairs].index({"j13", "copy-of-j13"})
    assert place < len(ring) + 5
    assert set().union(*map(ids, pairs[:place])) == {each.id for each in ring}


def test_three_copies_make_three_pairs():
    pairs = compare([java(name, source("j01")) for name in "abc"]).pairs
    assert [ids(pair) for pair in pairs] == [{"a", "b"}, {"a", "c"}, {"b", "c"}]


def test_hand_ins_that_are_not_compared_in_full_are_listed_with_the_cause():
    stub = "class Explorer:\n    def explore_maze(self, maze):\n        return ''\n"
    refusal = message("intake.class_too_large", limit=1)
    comparison = compare(
        [
            python("stub", stub),
            python("other stub", stub),
            HandIn("empty", ()),
            HandIn("refused", (), refusal=refusal),
            python("long", source("p01") + "#" * MAX_CHARACTERS),
            independent()["p01"],
        ]
    )
    assert {gap.label: gap.reason for gap in comparison.gaps} == {
        "stub": "It has too little code of its own.",
        "other stub": "It has too little code of its own.",
        "empty": "It has no code.",
        "refused": refusal.text("en"),
        "long": "Only its first 100,000 characters of code were compared.",
    }
    assert [ids(pair) for pair in comparison.pairs] == [{"long", "p01"}]


def test_teammates_are_no_lead_but_their_team_is_compared():
    team = [replace(java(name, source("j13")), team="7") for name in ("ada", "bob")]
    comparison = compare([*team, java("eve", source("j13")), *some("j", 5)])
    assert ids(comparison.pairs[0]) == {"ada", "eve"}
    assert not any("bob" in ids(pair) for pair in comparison.pairs)
    assert [gap.label for gap in comparison.gaps] == ["bob"]


def test_a_members_own_version_is_compared_too_but_not_with_the_team():
    team = [replace(java(n, source(s)), team="7") for n, s in (("ada", "j13"), ("bob", "j14"))]
    comparison = compare([*team, java("eve", source("j14")), *some("j", 5)])
    assert ids(comparison.pairs[0]) == {"bob", "eve"}
    assert {"ada", "bob"} not in map(ids, comparison.pairs)
