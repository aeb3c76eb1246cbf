"""Decisions in text files, from the files to a hand-in's terms."""

from dataclasses import replace

import pytest

from grader.config.load import load_config
from grader.course.terms import Decider, find_hand_in
from grader.errors import InputError
from grader.messages import message
from grader.model.hand_in import HandIn, SourceFile
from grader.model.terms import CriterionMark, Deduction, LineComment, Member
from tests.course.courses import GERMAN, as_csv, decide, downloaded, flag_keys, participant, plain
from tests.intake.packing import PYTHON, write_tree, zipped
from tests.support.intake import collect_hand_ins

STYLE = '[[criteria]]\nname = "style"\npoints = 2'
BORDER = '[[deduction]]\nname = "border"\npoints = 1\ntext = "No border"\n'
ROSTER = as_csv(
    ("name", "id", "group", "submitted"),
    ("Ada Byron", "11", "Team", "2026-01-14 10:00"),
    ("Bob Stone", "12", "Team", ""),
    ("Cem Kaya", "13", "", "2026-01-14 10:00"),
    ("Dora Lenz", "14", "", ""),
)
CLASS = [plain("Team"), plain("Cem Kaya")]
LATE = 'deadline = "2026-01-12"\nlate_penalty_per_day = 10'


def entry(who, *lines):
    return "\n".join(("[[override]]", f'id = "{who}"', *lines, ""))


def test_the_apps_file_and_the_overrides_add_up(tmp_path):
    saved = entry("ada", "criteria = { style = 1.5 }", 'deductions = ["border"]', 'comment = "B"')
    write_tree(tmp_path, {"marking/ada.toml": saved, "marking/deductions/border.toml": BORDER})
    overrides = entry("ada", "adjust = -1", 'comment = "A"')
    terms = decide(tmp_path, [plain("ada")], STYLE, overrides=overrides).terms["ada"]
    assert terms.criteria == (CriterionMark("style", 2, 1.5),)
    assert terms.deductions == (Deduction("border", 1, "No border"),)
    assert (terms.adjust, terms.comment, terms.flags) == (-1, "A\n\nB", ())


def test_where_they_disagree_the_overrides_count_and_it_is_flagged(tmp_path):
    write_tree(
        tmp_path, {"marking/ada.toml": entry("ada", "criteria.style = 2", "reviewed = true")}
    )
    overrides = entry("ada", "criteria.style = 0")
    terms = decide(tmp_path, [plain("ada")], STYLE, overrides=overrides).terms["ada"]
    assert terms.criteria[0].points == 0
    assert [flag.params["keys"] for flag in terms.flags] == ["criteria.style"]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"marking/a.toml": entry("Team", "criteria.style = 3")}, "which is worth 2"),
        ({"marking/a.toml": entry("Team", "criteria.stlye = 1")}, "Did you mean `style`"),
        ({"marking/a.toml": BORDER, "marking/b.toml": BORDER}, "`border` is in .*a.toml already"),
        ({"marking/a.toml": "<<<<<<< HEAD"}, "a.toml: line 1 has a conflict marker"),
        (dict.fromkeys(("marking/a.toml", "marking/b.toml"), entry("Team", "adjust = 1")), "two e"),
        (
            {"marking/a.toml": entry("Team", "partners = [14]") + entry("13", "partners = [14]")},
            "partner of both",
        ),
        ({"corrections/13/a.py": PYTHON, "corrections/Cem Kaya/a.py": PYTHON}, "both correct"),
    ],
)
def test_what_is_unclear_stops_the_run(tmp_path, files, cause):
    with pytest.raises(InputError, match=cause):
        decide(write_tree(tmp_path, files), CLASS, STYLE, roster=ROSTER)


@pytest.mark.parametrize("who", [('"Bob Stone"',), ('"Team"', 'person = "Stone, Bob"')])
def test_a_decision_about_one_member_leaves_the_others_alone(tmp_path, who):
    overrides = "[[override]]\nid = " + "\n".join((*who, "adjust = -2", 'comment = "Absent"'))
    terms = decide(tmp_path, CLASS, roster=ROSTER, overrides=overrides).terms["Team"]
    bob = Member("Bob Stone", "12", adjust=-2, comment="Absent")
    assert (terms.members, terms.adjust, terms.comment) == ((Member("Ada Byron", "11"), bob), 0, "")
    assert terms.for_student().members == ()


def test_a_partner_who_uploaded_nothing_is_no_longer_absent(tmp_path):
    overrides = entry("Dora Lenz", "adjust = -1") + entry("Cem Kaya", 'partners = ["Lenz, Dora"]')
    decisions = decide(tmp_path, CLASS, roster=ROSTER, overrides=overrides)
    dora = Member("Dora Lenz", "14", is_partner=True, adjust=-1)
    assert decisions.terms["Cem Kaya"].members == (Member("Cem Kaya", "13"), dora)
    assert (decisions.absentees, decisions.notices) == ((), ())
    config = load_config(tmp_path / "grade.toml")
    found = [find_hand_in(config, CLASS, name) for name in ("Dora Lenz", "12", "nobody")]
    assert found == ["Cem Kaya", "Team", None]


def test_a_partner_with_a_hand_in_or_none_on_the_roster_gets_nothing(tmp_path):
    overrides = entry("Cem Kaya", 'partners = ["Bob Stone", "Eve"]')
    decisions = decide(tmp_path, CLASS, roster=ROSTER, overrides=overrides)
    terms = decisions.terms["Cem Kaya"]
    assert (len(terms.members), flag_keys(terms)) == (1, ["partner_handed_in"])
    assert "`Eve` of `Cem Kaya` is not on the roster" in str(decisions.notices[0])


@pytest.mark.parametrize(
    ("line", "penalty", "said"),
    [
        ("extension = 2026-01-13", 10, "The deadline was extended to 2026-01-13 23:59."),
        ("late_penalty = 0", 0, "The late penalty of 20% was waived."),
        ("late_penalty = 5", 5, "The late penalty was lowered from 20%."),
    ],
)
def test_what_was_granted_is_said(tmp_path, line, penalty, said):
    overrides = entry("Cem Kaya", line, 'reason = "ill"')
    terms = decide(tmp_path, CLASS, LATE, roster=ROSTER, overrides=overrides).terms["Cem Kaya"]
    assert (terms.late_penalty, [each.text("en") for each in terms.concessions]) == (
        penalty,
        [said],
    )


@pytest.mark.parametrize(
    ("lines", "flags"),
    [(["adjust = 1"], ["draft"]), (["reviewed = true"], []), (["score = 0", 'reason = "x"'], [])],
)
def test_a_decided_hand_in_needs_no_more_looks(tmp_path, lines, flags):
    roster = as_csv(GERMAN, participant(1, "Ada Byron", status="Entwurf (nicht abgegeben)"))
    decisions = decide(
        tmp_path, [downloaded("Ada Byron", 1)], roster=roster, overrides=entry("1", *lines)
    )
    assert flag_keys(decisions.terms["Ada Byron_1"]) == flags


def test_notices_can_be_told_in_german(tmp_path):
    (tmp_path / "overrides.toml").write_text(entry("eve", "adjust = 1"))
    (tmp_path / "grade.toml").write_text("")
    (notice,) = Decider(load_config(tmp_path / "grade.toml"), CLASS, {}).decide().notices
    assert notice.text("de").endswith("wurde nicht angewendet: Keine Abgabe passt dazu.")


NESTED = HandIn("ada", (SourceFile("src/explorer.py", "a\nb\n"), SourceFile("src/grid.py", "g\n")))


@pytest.mark.parametrize("path", ["src/explorer.py", "explorer.py", "project/src/explorer.py"])
def test_a_corrected_file_takes_the_place_of_the_original(tmp_path, path):
    decisions = decide(write_tree(tmp_path, {f"corrections/ada/{path}": "a\r\nc\r\n"}), [NESTED])
    assert decisions.to_grade["ada"].files == (
        SourceFile("src/explorer.py", "a\nc\n"),
        NESTED.files[1],
    )
    terms = decisions.terms["ada"]
    assert terms.correction == (
        "--- a/src/explorer.py\n+++ b/src/explorer.py\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n"
    )
    assert terms.upload_digest == NESTED.digest


@pytest.mark.parametrize("paths", [["base.py"], ["build/walk.py"], ["build/walk.py", "grid.py"]])
def test_a_corrected_helper_is_neither_renamed_nor_taken_for_clutter(tmp_path, paths):
    """Alone in a folder, `base.py` would pass for the Explorer, and `build` for a tool's output."""
    texts = {"base.py": PYTHON, "build/walk.py": "w\n", "explorer.py": "e\n", "grid.py": "g\n"}
    hand_in = HandIn("ada", tuple(SourceFile(*each) for each in texts.items()))
    mended = {path: texts[path] + "# Mended\n" for path in paths}
    write_tree(tmp_path / "corrections/ada", mended)
    graded = decide(tmp_path, [hand_in]).to_grade["ada"]
    assert {file.path: file.text for file in graded.files} == texts | mended


def test_a_mailed_archive_replaces_a_refused_one_and_is_still_late(tmp_path):
    write_tree(tmp_path, {"corrections/Cem Kaya/new.zip": zipped({"explorer.py": PYTHON})})
    refused = HandIn("Cem Kaya", (), refusal=message("intake.encrypted", path="a.zip"))
    decisions = decide(tmp_path, [refused], LATE, roster=ROSTER)
    graded = decisions.to_grade["Cem Kaya"]
    assert replace(graded, notes=()) == plain("Cem Kaya", PYTHON)
    assert decisions.terms["Cem Kaya"].late_penalty == 20


def test_a_correction_is_flagged_when_the_original_changes(tmp_path):
    write_tree(tmp_path, {"corrections/ada/explorer.py": "mended"})
    decide(tmp_path, [plain("ada", "v1")]).remember()
    (flag,) = decide(tmp_path, [plain("ada", "v2")]).terms["ada"].flags
    assert flag.key == "marking.changed_under_correction"
    confirmed = entry("ada", flag.text("en").rpartition(": ")[2])
    assert decide(tmp_path, [plain("ada", "v2")], overrides=confirmed).terms["ada"].flags == ()


@pytest.mark.parametrize(
    ("path", "cause", "flags"),
    [
        ("adda/explorer.py", "it matches no hand-in. Did you mean `ada`?", []),
        ("explorer.py", "it belongs in a folder named after its hand-in.", []),
        ("ada/notes.pdf", "it holds no source code.", ["unread"]),
        ("ada/work.zip", "work.zip is damaged", ["unread"]),
    ],
)
def test_a_correction_that_cannot_be_graded_is_noticed(tmp_path, path, cause, flags):
    decisions = decide(write_tree(tmp_path, {f"corrections/{path}": "x"}), [NESTED])
    assert (decisions.to_grade, flag_keys(decisions.terms["ada"])) == ({}, flags)
    assert f" was not graded: {cause}" in str(decisions.notices[0])


def test_a_comment_follows_its_line(tmp_path):
    comments = 'line_comments = [{path = "src/explorer.py", line = 2, text = "Why?", code = "b"}]'
    moved = replace(NESTED, files=(SourceFile("src/explorer.py", "new\na\n  b\n"),))
    terms = decide(tmp_path, [moved], overrides=entry("ada", comments)).terms["ada"]
    assert terms.line_comments == (LineComment("src/explorer.py", 3, "Why?"),)


def test_a_ta_chooses_among_versions(tmp_path):
    files = {"ada/explorer.py": PYTHON, "ada/explorer (2).py": PYTHON + "# newer"}
    hand_ins = collect_hand_ins(write_tree(tmp_path / "in", files))
    decisions = decide(tmp_path, hand_ins, overrides=entry("ada", 'explorer = "explorer.py"'))
    assert [file.text for file in decisions.to_grade["ada"].files] == [PYTHON]
    assert (decisions.terms["ada"].flags, decisions.terms["ada"].correction) == ((), "")
    gone = decide(tmp_path, hand_ins, overrides=entry("ada", 'explorer = "other.py"'))
    assert flag_keys(gone.terms["ada"]) == ["no_such_file", "latest_version"]
