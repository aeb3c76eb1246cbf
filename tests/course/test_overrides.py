"""The overrides file."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import grader.course
from grader.config.load import built_in_config
from grader.course.terms import Decider
from grader.errors import InputError
from grader.model.terms import Terms
from tests.course.courses import GERMAN, as_csv, decide, downloaded, flag_keys, participant, plain

SHEET = as_csv(
    GERMAN,
    participant(1, "Jörg Müller"),
    participant(2, "Jan Koch"),
    participant(3, "Jan Koch", submitted="-"),
    participant(4, "Dora Lenz", submitted="-"),
    participant(5, "Ada Byron", group="Gruppe 7"),
)
CLASS = [downloaded("Jörg Müller", 1), downloaded("Jan Koch", 2), downloaded("Gruppe 7", 93)]
CHANGED = ["changed"]


def entry(who='"ada"', rest='score = 85\nreason = "agreed"'):
    return f"[[override]]\nid = {who}\n{rest}\n"


@pytest.fixture
def rerun(tmp_path):
    """Runs with Ada's source and the overrides given, remembering as the store does."""
    seen = {}

    def rerun(source, overrides, hand_in=None, *, new_store=False):
        nonlocal seen
        hand_in = replace(hand_in or plain("ada"), files=plain("", source).files)
        seen = seen or {f"last {hand_in.id}": hand_in.digest[:12]}  # The TA has seen a report.
        decisions = decide(tmp_path, [hand_in], overrides=overrides, seen={} if new_store else seen)
        decisions.remember()
        seen = decisions.seen
        return decisions.terms[hand_in.id]

    return rerun


def test_an_override_reaches_its_hand_in_only(tmp_path):
    overrides = entry(rest='score = 0\nreason = "copied"\ncomment = "See me."')
    terms = decide(tmp_path, [plain("ada"), plain("bob")], overrides=overrides).terms
    ada = Terms(override=0, reason="copied", comment="See me.", is_settled=True)
    assert terms == {"ada": ada, "bob": Terms()}


@pytest.mark.parametrize(
    "who", ['"Jörg Müller_1"', '"JÖRG MÜLLER_1"', '"Mueller, Joerg"', "1", '"s1@example.org"']
)
def test_the_ways_to_name_a_student(tmp_path, who):
    terms = decide(tmp_path, CLASS, roster=SHEET, overrides=entry(who)).terms
    assert [each.override for each in terms.values()] == [85, None, None]


@pytest.mark.parametrize(
    ("who", "cause"),
    [
        ('"Jörg Müler_11"', "it matches no hand-in. Did you mean `Jörg Müller_1`?"),
        ('"Dora Lenz"', "that student has handed in nothing."),
    ],
)
def test_an_entry_for_nobody_is_noticed(tmp_path, who, cause):
    decisions = decide(tmp_path, CLASS, roster=SHEET, overrides=entry(who))
    assert [each.override for each in decisions.terms.values()] == [None] * 3
    assert [str(each).partition("not applied, because ")[2] for each in decisions.notices] == [
        cause
    ]


@pytest.mark.parametrize(
    ("overrides", "cause"),
    [
        (entry('"Jan Koch"'), r"could be Jan Koch \(3\) or `Jan Koch_2`"),
        (entry('"Ada Byron"', "reviewed = true"), "member of `Gruppe 7_93`, and `reviewed` app"),
        (entry("1", "criteria = { style = 1 }"), "unknown criterion `style`. Define it"),
        (entry("1", 'criteria = { style = "1" }'), "criteria.style: must be a number"),
        (entry("1", 'deductions = ["x"]'), "unknown deduction `x`"),
        (entry(rest='score = "85"'), 'score: must be a number from 0 to 100, but is the text "85"'),
        (entry("1") + entry('"Jörg Müller"'), "two entries for `Jörg Müller_1`"),
        (entry(rest="score = 85"), "needs a `reason`"),
        (entry(rest='reason = "why"'), "does nothing"),
        (entry(rest='score = 101\nreason = "x"'), "score.*from 0 to 100"),
        (entry(rest='score = nan\nreason = "x"'), "score"),
        (entry(rest='scroe = 1\nreason = "x"'), "did you mean `score`"),
        (entry(rest="score = 8,5"), "not valid TOML.*line 3"),
        (entry(rest='extension = "soon"\nreason = "x"'), "extension `soon` is not a date"),
        ("format = 2", "upgrade maze-grader"),
    ],
)
def test_an_unclear_entry_stops_the_run(tmp_path, overrides, cause):
    with pytest.raises(InputError, match=f"overrides.toml.*{cause}"):
        decide(tmp_path, CLASS, roster=SHEET, overrides=overrides)


def test_a_file_named_in_the_config_must_exist(tmp_path):
    with pytest.raises(InputError, match=r"ours\.toml: cannot be read"):
        decide(tmp_path, CLASS, 'overrides = "ours.toml"')


def test_without_a_config_the_working_folder_holds_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("overrides.toml").write_text(entry())
    assert Decider(built_in_config(), [plain("ada")], {}).decide().terms["ada"].override == 85


def test_the_template_is_valid_with_and_without_its_example(tmp_path):
    template = Path(grader.course.__file__).with_name("overrides_template.toml").read_text("utf-8")
    assert decide(tmp_path, [plain("ada")], overrides=template).terms["ada"] == Terms()
    example = re.sub(r"(?m)^# (?=\[\[|\w+ = )", "", template)
    assert decide(tmp_path, [plain("ada")], overrides=example).terms["ada"].override == 85


def test_a_change_is_flagged_until_the_ta_decides_again(rerun):
    assert flag_keys(rerun("v1", entry())) == flag_keys(rerun("v1", entry())) == []
    changed = rerun("v2", entry())
    assert (changed.override, flag_keys(changed)) == (85, CHANGED)
    assert flag_keys(rerun("v2", entry().replace("agreed", "reworded"))) == CHANGED
    assert flag_keys(rerun("v2", entry().replace("85", "90"))) == []


def test_a_change_before_the_overrides_first_run_is_flagged(rerun):
    rerun("v1", "")
    assert flag_keys(rerun("v2", entry())) == CHANGED


def test_the_suggested_digest_confirms_it_even_without_the_store(rerun, tmp_path):
    rerun("v1", entry())
    (flag,) = rerun("v2", entry()).flags
    confirmed = entry() + flag.text("en").rpartition(": ")[2]
    assert flag_keys(rerun("v2", confirmed)) == []
    fresh = decide(tmp_path, [plain("ada", "v3")], overrides=confirmed)
    assert flag_keys(fresh.terms["ada"]) == CHANGED


def test_an_extension_expects_a_change(rerun):
    extension = entry(rest='extension = 2026-01-15\nreason = "ill"')
    rerun("v1", extension)
    assert rerun("v2", extension).flags == ()


@pytest.mark.parametrize("new_store", [False, True])
def test_an_entry_does_not_follow_a_name_onto_next_years_hand_in_unflagged(rerun, new_store):
    by_name = entry('"Ada Byron"')
    assert flag_keys(rerun("this year", by_name, downloaded("Ada Byron", 1))) == []
    later = rerun("next year", by_name, downloaded("Ada Byron", 907), new_store=new_store)
    assert (later.override, flag_keys(later), later.is_settled) == (85, CHANGED, False)


def test_nor_onto_a_mailed_replacement_that_came_after_the_report(rerun):
    rerun("upload", "", downloaded("Ada Byron", 1))
    assert flag_keys(rerun("mailed", entry('"Ada Byron"'), plain("Ada Byron"))) == CHANGED


def test_a_run_without_its_hand_in_does_not_forget_what_an_entry_was_about(rerun):
    rerun("v1", entry())
    rerun("other", entry(), plain("bob"), new_store=True)
    assert flag_keys(rerun("v2", entry())) == CHANGED


def test_entries_that_nothing_remembers_stay_flagged_until_confirmed(tmp_path):
    hand_ins = [plain(name) for name in ("ada", "bob", "cem", "dan")]
    overrides = entry() + entry('"bob"') + entry('"cem"') + f'digest = "{plain("").digest[:12]}"'
    upgraded = {"last bob": plain("bob").digest[:12]}
    first = decide(tmp_path, hand_ins, overrides=overrides, seen=upgraded)
    assert list(map(flag_keys, first.terms.values())) == [["unconfirmed"], [], [], []]
    first.remember()
    for seen in (first.seen, {}):
        (flag,) = decide(tmp_path, hand_ins, seen=seen).terms["ada"].flags
    confirmed = entry() + flag.text("en").rpartition(": ")[2]
    assert decide(tmp_path, hand_ins, overrides=confirmed).terms["ada"].flags == ()


def test_what_an_earlier_release_remembered_still_counts(tmp_path):
    seen = {"decided ada": "85.0/None 0123456789ab", "last ada": plain("ada").digest[:12]}
    terms = decide(tmp_path, [plain("ada")], overrides=entry(), seen=seen).terms["ada"]
    assert flag_keys(terms) == CHANGED


@pytest.mark.parametrize("rest", ["adjust = -1", "reviewed = true", "at_least = 3"])
def test_every_decision_about_the_sources_is_flagged_when_they_change(rerun, rest):
    rerun("v1", entry(rest=rest))
    changed = rerun("v2", entry(rest=rest))
    assert (flag_keys(changed), changed.reviewed) == (CHANGED, False)


def test_last_years_extension_is_flagged(tmp_path):
    overrides = entry(rest='extension = 2025-01-15\nreason = "ill"')
    terms = decide(tmp_path, [plain("ada")], "deadline = 2026-01-12", overrides=overrides).terms
    assert flag_keys(terms["ada"]) == ["extension_before_deadline"]


def test_an_entry_stays_with_its_sources_when_the_lms_changes_the_name(tmp_path):
    renamed = replace(downloaded("Ada King", 1), files=plain("", "v1").files)
    for digest, score in ((renamed.digest[:12], 85), ("0" * 12, None)):
        overrides = entry('"Ada Byron_1"') + f'digest = "{digest}"'
        assert decide(tmp_path, [renamed], overrides=overrides).terms[renamed.id].override == score
