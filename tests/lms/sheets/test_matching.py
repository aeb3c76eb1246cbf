"""Whose hand-in is it? A wrong answer gives one student another's grade."""

import pytest

from grader.model.hand_in import HandIn, Lms, Origin
from grader.model.result import Absentee
from tests.course.courses import GERMAN, as_csv, decide, downloaded, flag_keys, participant, plain
from tests.intake.packing import write_tree
from tests.support.intake import collect_hand_ins

ROSTER = """id,name,login,email,group
0123,Jörg Müller,s_123,jm@example.org,Nord
456,Ada Byron,ada,ab@example.org,Süd
"""


@pytest.mark.parametrize(
    "hand_in",
    [
        *map(plain, ("0123", "123", "S_123", "jm", "jm@example.org", "mueller_joerg")),
        downloaded("Jörg Müller", 456),
        downloaded("müllerjörg", 456, Lms.CANVAS),
        downloaded("J M", 456, Lms.ILIAS, folders=("Mueller_Joerg_s_123_456",)),
    ],
    ids=lambda hand_in: hand_in.id,
)
def test_a_roster_adds_name_and_id_and_shows_who_is_missing(tmp_path, hand_in):
    decisions = decide(tmp_path, [hand_in], roster=ROSTER)
    assert decisions.names == {hand_in.id: "Jörg Müller"}
    assert decisions.terms[hand_in.id].student_ids == ("0123",)
    assert decisions.absentees == (Absentee("Ada Byron", "456"),)
    assert (decisions.terms[hand_in.id].flags, decisions.notices) == ((), ())


def test_without_a_roster_nothing_is_added(tmp_path):
    decisions = decide(tmp_path, [plain("ada"), downloaded("Bob", 1)])
    assert (decisions.names, decisions.absentees) == ({"ada": "", "Bob_1": "Bob"}, ())


def test_a_stranger_is_flagged(tmp_path):
    decisions = decide(tmp_path, [plain("ada"), plain("eve")], roster=ROSTER)
    assert flag_keys(decisions.terms["eve"]) == ["not_listed"]


def test_two_hand_ins_of_one_person_are_both_flagged(tmp_path):
    terms = decide(tmp_path, [plain("ada"), plain("456")], roster=ROSTER).terms
    assert list(map(flag_keys, terms.values())) == [["two_hand_ins"]] * 2


def test_namesakes_are_told_apart_by_number_or_not_at_all(tmp_path):
    sheet = as_csv(GERMAN, participant(1, "Jan Koch"), participant(2, "Jan Koch"))
    terms = decide(tmp_path, [downloaded("Jan Koch", 2), plain("Jan Koch")], roster=sheet).terms
    assert terms["Jan Koch_2"].student_ids == ("2",)
    assert flag_keys(terms["Jan Koch"]) == ["ambiguous"]


def test_a_groups_number_is_not_taken_for_a_participants(tmp_path):
    members = [participant(n, name, group="Die Füchse") for n, name in ((1, "Ada"), (2, "Bob"))]
    sheet = as_csv(GERMAN, *members, participant(93, "Cem Kaya"), participant(94, "Dora Lenz"))
    hand_ins = [downloaded("Die Füchse", 93), downloaded("Die Eulen", 94)]
    decisions = decide(tmp_path, hand_ins, roster=sheet)
    assert decisions.terms["Die Füchse_93"].student_ids == ("1", "2")
    assert decisions.names["Die Füchse_93"] == "Die Füchse"
    assert flag_keys(decisions.terms["Die Eulen_94"]) == ["not_listed"]


def test_blind_marking_goes_by_number(tmp_path):
    sheet = as_csv(GERMAN, participant(7, "Ada Byron"))
    names = decide(tmp_path, [downloaded("Teilnehmerin", 7)], roster=sheet).names
    assert names == {"Teilnehmerin_7": "Ada Byron"}


def test_the_worksheet_of_another_assignment_matches_nobody(tmp_path):
    sheet = as_csv(GERMAN, participant(7, "Ada Byron"))
    decisions = decide(tmp_path, [downloaded("Ada Byron", 107)], roster=sheet)
    assert flag_keys(decisions.terms["Ada Byron_107"]) == ["not_listed"]
    assert "another course or assignment" in str(decisions.notices[0])


def test_a_hand_in_missing_from_the_download_is_noticed(tmp_path):
    rows = (participant(1, "Ada"), participant(2, "Bob"), participant(3, "Cem", submitted="-"))
    notices = decide(tmp_path, [downloaded("Ada", 1)], roster=as_csv(GERMAN, *rows)).notices
    (notice,) = map(str, notices)
    assert "no hand-in, for Bob (2)." in notice


def test_an_ilias_team_covers_its_members(tmp_path):
    folders = ("Byron_Ada_ada_9", "Müller_Jörg_other_8")
    team = HandIn("Team 3", (), "Team 3", Origin(Lms.ILIAS, "3", folders, is_group=True))
    decisions = decide(tmp_path, [team], roster=ROSTER)
    assert (decisions.terms["Team 3"].student_ids, decisions.absentees) == (("456", "0123"), ())


def test_a_moodle_draft_is_flagged(tmp_path):
    sheet = as_csv(GERMAN, participant(1, "Ada", status="Entwurf (nicht abgegeben)"))
    terms = decide(tmp_path, [downloaded("Ada", 1)], roster=sheet).terms
    assert flag_keys(terms["Ada_1"]) == ["draft"]


def matched(folder, files, roster):
    hand_ins = collect_hand_ins(
        write_tree(folder / "dl", dict.fromkeys(files, "class Explorer: 0"))
    )
    terms = decide(folder, hand_ins, roster=roster).terms
    return {key: " ".join((*each.student_ids, *flag_keys(each))) for key, each in terms.items()}


@pytest.mark.parametrize(
    "expected",
    [
        {"Gruppe_1_4711": "ada bo", "Die_Füchse_77": "avdb"},
        {"Die_Füchse_77": "avdb"},
        {"van_der_Berg_Anna_Maria_AVDB": "avdb", "Byron_Ada_123": "ada"},
        {"van_der_Berg_Anna_Maria_other_login": "avdb"},
    ],
)
def test_openolat_writes_underscores_for_spaces(tmp_path, expected):
    roster = "name,login,group\nAda Byron,ada,Gruppe 1\nBo Lund,bo,Gruppe 1\n"
    roster += "Anna Maria van der Berg,avdb,Die Füchse\n"
    files = [f"task/{name}/1_submissions/explorer.py" for name in expected]
    assert matched(tmp_path, files, roster) == expected


def test_github_classroom_goes_by_the_login_or_team_after_the_assignment(tmp_path):
    roster = "identifier,github_username,github_id,name,group_name\n"
    roster += "s1,inaroth,101,Ina Roth,\ns2,tb-codes,102,,\ns3,uma,103,,big-owls\ns4,,,,\n"
    expected = {"the-maze-InaRoth": "s1", "tb-codes": "s2", "the-maze-big-owls": "s3"}
    expected["the-maze-s4"] = "not_listed"
    assert matched(tmp_path, [f"{name}/explorer.py" for name in expected], roster) == expected


def test_google_forms_puts_the_name_last(tmp_path):
    files = "explorer - Ada Byron.py", "my - maze - Jörg Müller(1).py", "Ada Byron - Eve.py"
    assert sorted(matched(tmp_path, files, ROSTER).values()) == ["0123", "456", "not_listed"]
