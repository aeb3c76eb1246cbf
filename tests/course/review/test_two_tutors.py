"""Two tutors on one app, each with a page that does not show the other's change yet."""

import io

import pytest

from grader.course.marking.addressees import file_stem
from grader.course.review.app import MAX_REQUEST_BYTES
from tests.course.review.conftest import CORRECT, UPLOADS, download
from tests.course.review.tabs import ADA, BOB, CEM, EVE, Tab, fill_disk

STYLE = "criteria.style"
PLACE = {"path": "explorer.py", "line": "2"}


@pytest.fixture
def kim(course):
    return Tab(course, CEM)


@pytest.fixture
def lee(course, kim):
    return Tab(course, CEM, "Lee", beside=kim)


def comments(tab):
    return [(each.text, each.author) for each in tab.entry.line_comments]


def new_deduction(tab, text="No comments", points="1"):
    assert tab.post("/token/deductions", action="new", text=text, points=points) == 200
    return next(n for n, (_, d) in tab.room.decider.dossiers.deductions.items() if d.text == text)


def holders(tab, name):
    return [key for key, each in tab.room.decider.decided.items() if name in each.entry.deductions]


def test_a_form_saves_only_the_fields_that_were_changed(kim, lee):
    blank = dict.fromkeys(("extension", "late_penalty", "score", "at_least", "reason"), "")
    assert kim.save(**blank | {"extension": "2025-12-05", "reason": "Ill"}) == 200
    assert kim.save(comment="Get well") == 200
    assert lee.save(**blank | {"at_least": "4"}) == 200
    entry = kim.entry
    assert (entry.extension, entry.reason, entry.comment) == ("2025-12-05", "Ill", "Get well")
    assert entry.at_least == 4


def test_a_deductions_text_and_its_points_are_two_fields(kim, lee):
    name = new_deduction(kim)
    form = {"action": "change", "name": name, "seen.points": "1", "seen.text": "No comments"}
    assert kim.post("/token/deductions", **form, points="-2", text="No comments") == 200
    assert lee.post("/token/deductions", **form, points="1", text="Undocumented") == 200
    assert lee.post("/token/deductions", **form, points="3", text="No comments") == 409
    _, saved = kim.room.decider.dossiers.deductions[name]
    assert (saved.points, saved.text) == (2, "Undocumented")


def test_the_same_field_shows_both_values_and_asks(kim, lee):
    assert kim.save(**{STYLE: "1,5"}) == 200
    assert lee.save(**{STYLE: "0"}, adjust="1") == 409
    (rival,) = lee.json["rivals"]
    assert (rival["label"], rival["theirs"], rival["by"]) == ("style", "1.5", "Kim")
    assert (lee.entry.criteria, lee.entry.adjust) == ({"style": 1.5}, None)
    assert lee.save(**{STYLE: "1.50"}) == 200
    assert lee.save(**{STYLE: "0"}, seen={STYLE: "1.5"}) == 200
    assert lee.entry.criteria == {"style": 0}


def test_a_save_for_sources_that_have_changed_is_held_back(course, kim):
    newer = UPLOADS | {CEM: {"explorer.py": CORRECT + "# Newer\n"}}
    (course.folder / "download.zip").write_bytes(download(newer))
    course.grade_here("download.zip")
    assert (kim.save(adjust="1"), kim.json, kim.saves) == (409, {"rivals": []}, [])


def test_remove_takes_the_comment_that_was_meant_however_often_it_is_sent(kim):
    for text in "ABCD":
        kim.save("comment_on_line", **PLACE, text=text)
    first, _, third, _ = kim.remarks()
    for remark in (first, first, third):
        assert kim.save("comment_on_line", **remark) == 200
    assert comments(kim) == [("B", "Kim"), ("D", "Kim")]
    kim.undo()
    kim.undo()
    assert [text for text, _ in comments(kim)] == list("ABCD")


def test_an_edited_comment_keeps_its_author_and_stays_one(kim, lee):
    for _ in range(2):  # The answer to the first was lost.
        kim.save("comment_on_line", **PLACE, text="Why?", new_id="0123abcd")
    (remark,) = kim.remarks()
    assert kim.save("comment_on_line", **remark, text="Why so?") == 200
    assert lee.save("comment_on_line", **remark, text="How?") == 409
    assert lee.save("comment_on_line", **remark | {"seen.text": "Why so?"}, text="How?") == 200
    assert comments(lee) == [("How?", "Kim")]


def test_a_second_editor_is_asked_and_a_correction_can_be_undone(course, kim, lee):
    assert kim.edit(CORRECT, points="1") == 200
    assert lee.save(**{STYLE: "2"}) == 200
    assert lee.edit(CORRECT + "# Lee\n", points="1") == 409
    assert "+# Lee" in lee.json["rivals"][0]["shown"]
    corrected = kim.result.points
    kim.reload()
    assert kim.save("remove_correction") == 200
    assert kim.undo() == 200
    assert (kim.result.points, kim.room.decider.decided[CEM].to_grade.files[0].text) == (
        corrected,
        CORRECT,
    )
    assert kim.undo() == 200
    assert (kim.result.terms.correction, kim.entry.deductions) == ("", ())
    assert kim.entry.criteria == {"style": 2}


def test_undo_goes_back_step_by_step_and_can_be_undone(kim, lee):
    kim.save(adjust="1")
    kim.save(adjust="2", seen={"adjust": "1"})
    lee.save(comment="Lee's")
    assert (kim.undo(), kim.status, kim.entry.adjust) == (200, "Undone: Adjust: 2", 1)
    assert (kim.undo(), kim.entry.adjust, kim.entry.comment) == (200, None, "Lee's")
    assert (kim.undo(kim.saves[-1]), kim.status, kim.entry.adjust) == (200, "Redone: Adjust: 1", 1)


def test_undo_leaves_what_somebody_has_changed_since(kim, lee):
    kim.save(adjust="1")
    lee.save(adjust="2", seen={"adjust": "1"})
    assert (kim.undo(), "changed again since" in kim.text, kim.entry.adjust) == (400, True, 2)


def test_taking_back_from_many_leaves_what_was_given_singly(kim, lee):
    name = new_deduction(kim)
    lee.save("deduct", name=name, given="")
    lee.save(comment="For Cem")
    for status in ("Saved for 4.", "Saved for 0. 4 had it already."):
        kim.for_many("give", ADA, BOB, CEM, EVE, name=name, comment="For all")
        assert (kim.status, lee.entry.comment) == (status, "For Cem\n\nFor all")
    to_many = kim.saves[-1]
    Tab(kim.course, EVE, "Lee", beside=kim).save("deduct", name=name, given="")
    for status in ("Undone for 4.", "That was undone already."):
        assert (kim.post("/token/", action="undo", save=to_many), kim.status) == (200, status)
    assert (holders(kim, name), lee.entry.comment) == ([CEM, EVE], "For Cem")


def test_on_a_full_disk_a_save_for_many_is_not_made_at_all(course, kim, monkeypatch):
    name = new_deduction(kim)
    before = sorted(course.folder.rglob("marking/**/*"))
    fill_disk(monkeypatch, after=0)
    assert (kim.for_many("give", ADA, CEM, name=name), "No space left" in kim.text) == (400, True)
    assert (holders(kim, name), sorted(course.folder.rglob("marking/**/*"))) == ([], before)


def test_all_with_one_cause_are_reviewed_at_once(course):
    for _ in range(6):
        course.edit("worksheet.csv", "Zur Bewertung abgegeben", "Entwurf (nicht abgegeben)")
    course.grade_here("download.zip")
    tab = Tab(course)
    for each in (ADA, BOB, CEM):
        Tab(course, each, beside=tab).save("full_marks")
    page = tab.client.get("/token/", query_string={"cause": "draft"}).text
    form = dict(tab.hidden_fields(page))
    stems = [name.removeprefix("version.") for name in form if name.startswith("version.")]
    assert file_stem(ADA) in stems
    assert tab.post("/token/", **form | {"action": "review", "stem": stems}) == 200
    assert tab.status == "Reviewed 2. Left 3 with a further cause. Left 1 with unmarked criteria."
    assert [row.result.id for row in tab.room.rows() if not row.reasons] == [ADA, CEM]
    tab.undo(tab.saves[-1])
    assert all(row.reasons for row in tab.room.rows())


def test_a_removed_partner_leaves_nothing_behind(kim):
    kim.save("partner", person="14", add="")
    kim.save(person="14", adjust="-1")
    assert kim.save("partner", person="14") == 200
    assert (len(kim.result.terms.members), kim.room.notices) == (1, ())
    kim.undo()
    assert kim.result.terms.members[1].adjust == -1


def test_a_percentage_may_have_its_sign_and_a_name_any_case(course):
    tab = Tab(course, CEM, "kim")
    assert tab.save(late_penalty="10 %", score="50%", reason="Agreed") == 200
    assert (tab.entry.late_penalty, tab.entry.score, tab.entry.saved_by) == (10, 50, "Kim")
    tab.save(tutor="lee", seen={"tutor": "Kim"})
    page = tab.client.get("/token/", query_string={"tutor": "Lee"}).text
    assert "Cem Kaya" in page and "Kim (mine)" in page
    assert '<option value="lee">' not in page


def test_deductions_can_be_taken_to_the_next_sheet(kim, graded_once, tmp_path):
    name = new_deduction(kim, 'Too "long"', "1,5")
    next_sheet = graded_once.copy_to(tmp_path / "next")
    next_sheet.write("marking/deductions.toml", kim.client.get("/token/deductions.toml").text)
    tab = Tab(next_sheet)
    tab.save("deduct", name=name, given="")
    assert [(each.text, each.points) for each in tab.result.terms.deductions] == [
        ('Too "long"', 1.5)
    ]


def test_code_in_a_comment_keeps_its_indentation(kim):
    code = "    if a:\r\n        b()\r\n    c()\r\n"
    kim.save("comment_on_line", **PLACE, text=code)
    assert kim.result.terms.line_comments[0].text == "if a:\n    b()\nc()"


def test_a_file_that_is_too_large_is_refused_in_plain_words(kim):
    file = io.BytesIO(bytes(MAX_REQUEST_BYTES)), "big.zip"
    assert (kim.save("upload", file=file), "30 MB at most" in kim.text) == (413, True)
