"""The zip for ILIAS's multi-feedback upload."""

from pathlib import Path

from grader.model.terms import Member, Terms
from tests.lms.exports.outputs import entries_of, export, graded, write_reports

FEEDBACK = Path("reports/export/ilias-feedback.zip")


def test_each_person_has_their_own_folder():
    write_reports(Path(), graded("ilias-sec.zip")[:1])
    assert export("ilias").exit_code == 0
    assert entries_of(FEEDBACK) == {
        "multi_feedback/Babbage_Charles_cb_302/report.html": "for Babbage_Charles_cb_302"
    }


def test_a_team_has_one_folder_and_points_of_one_member_are_named():
    terms = Terms(members=(Member("Ada", "ada"), Member("Charles", "cb", adjust=-20)))
    write_reports(Path(), graded("ilias-team.zip", terms=terms)[:1])
    said = export("ilias").stderr
    assert entries_of(FEEDBACK) == {"multi_feedback/Team_t5/report.html": "for Team 5"}
    assert "Enter by hand: Charles has 80 points for Team 5" in said
    assert "Only the newest ILIAS" in said
