"""Uploads, mailed versions and corrected copies: which is graded, how late, and what is flagged."""

import shutil

import pytest

from tests.course.courses import as_csv, decide, flag_keys
from tests.intake.packing import JAVA, PYTHON, write_tree, zipped
from tests.support.intake import collect_hand_ins

LATE = 'deadline = "2026-01-12"\nlate_penalty_per_day = 10'
IN_TIME, TWO_DAYS_LATE = "2026-01-12 10:00", "2026-01-14 10:00"
COST = '[[deduction]]\nname = "corrected-copy"\npoints = 1\n'
MAILED, FIXED = PYTHON + "# mailed\n", PYTHON + "# fixed\n"


class Course:
    """Ada has uploaded, and Wanda has not. It remembers from run to run as the store does."""

    def __init__(self, folder):
        self.folder, self.seen, self.time = folder, {}, IN_TIME
        self.upload({"explorer.py": PYTHON})

    def upload(self, files, time=IN_TIME):
        shutil.rmtree(self.folder / "dl", ignore_errors=True)
        write_tree(self.folder / "dl/Ada", files)
        self.time = time

    def write(self, files):
        write_tree(self.folder, files)

    def decide(self, *lines, who="Ada"):
        self.write({"overrides.toml": "\n".join([COST, "[[override]]", f'id = "{who}"', *lines])})

    def run(self, who="Ada"):
        roster = as_csv(("name", "id", "submitted"), ("Ada", "1", self.time), ("Wanda", "2", ""))
        uploads = collect_hand_ins(self.folder / "dl")
        self.decisions = decide(self.folder, uploads, LATE, roster=roster, seen=self.seen)
        self.decisions.remember()
        self.seen = self.decisions.seen
        graded = next(each for each in self.decisions.as_graded() if each.id == who)
        self.texts, self.graded = {file.path: file.text for file in graded.files}, graded
        return self.decisions.terms[who]

    def suggested_line(self):
        (flag,) = self.run().flags
        return flag.text("en").rpartition(": ")[2]


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


@pytest.mark.parametrize("home", ["mailed", "corrections"])
def test_a_second_refused_upload_under_a_mailed_version_is_flagged(course, home):
    course.upload({"work.zip": b"damaged"})
    course.run()
    course.write({f"{home}/Ada/work.zip": zipped({"explorer.py": MAILED})})
    terms = course.run()
    assert (terms.flags, terms.correction) == ((), "")
    assert [each.key for each in terms.concessions] == ["marking.mailed"]
    course.upload({"work.zip": b"damaged too"}, TWO_DAYS_LATE)
    assert flag_keys(course.run()) == flag_keys(course.run()) == ["changed_under_mail"]
    course.decide(course.suggested_line())
    assert (course.run().flags, course.texts) == ((), {"explorer.py": MAILED})


def test_the_digest_that_all_refused_uploads_share_fits_only_the_first(course):
    course.upload({"work.zip": b"damaged"})
    course.decide('digest = "e3b0c44298fc"', "score = 50", 'reason = "x"')
    assert course.run().flags == ()
    course.upload({"work.zip": b"damaged too"})
    assert flag_keys(course.run()) == ["changed"]


def test_a_mailed_version_keeps_its_own_time_whatever_is_uploaded_later(course):
    course.write({"mailed/Ada/1_2026-01-12_1000/explorer.py": MAILED})
    course.upload({"work.zip": b"damaged"}, TWO_DAYS_LATE)
    assert course.run().late_penalty == 0
    course.write({"mailed/Ada/2_2026-01-13_0800/explorer.py": MAILED + "#"})
    assert course.run().late_penalty == 10
    course.decide('version = "upload"')
    assert (course.run().late_penalty, course.graded.refusal.key) == (20, "intake.corrupt")


def test_the_latest_version_counts_unless_one_is_chosen(course):
    course.run()
    course.write({f"mailed/Ada/{n}/explorer.py": f"{PYTHON}# {n}" for n in (2, 10)})
    assert (course.run().flags, course.texts) == ((), {"explorer.py": f"{PYTHON}# 10"})
    course.decide('version = "2"')
    assert (course.run().flags, course.texts) == ((), {"explorer.py": f"{PYTHON}# 2"})
    course.decide('version = "3"')
    assert flag_keys(course.run()) == ["no_such_version"]


@pytest.mark.parametrize(
    ("uploaded", "kept"),
    [
        ({"Explorer.java": JAVA}, {"explorer.py"}),
        ({"a/explorer.py": PYTHON, "b/explorer.py": PYTHON + "#"}, {"explorer.py"}),
        ({"src/explorer.py": PYTHON, "src/grid.py": "g"}, {"src/explorer.py", "src/grid.py"}),
    ],
)
def test_a_mailed_file_is_graded_with_the_uploads_helpers(course, uploaded, kept):
    course.upload(uploaded)
    course.write({"mailed/Ada/explorer.py": MAILED})
    course.run()
    assert course.texts.keys() == kept
    assert MAILED in course.texts.values()


def test_a_forgotten_helper_is_added_to_the_upload(course):
    course.write({"mailed/Ada/grid.py": "g"})
    course.run()
    assert course.texts == {"explorer.py": PYTHON, "grid.py": "g"}


@pytest.mark.parametrize("home", ["mailed", "corrections"])
def test_a_correction_lies_on_top_of_a_mailed_archive(course, home):
    course.run()
    archive = zipped({"src/explorer.py": MAILED, "src/grid.py": "g"})
    course.write({f"{home}/Ada/new.zip": archive, "corrections/Ada/src/explorer.py": FIXED})
    terms = course.run()
    assert course.texts == {"src/explorer.py": FIXED, "src/grid.py": "g"}
    assert terms.correction.endswith("-# mailed\n+# fixed\n")


def test_a_tutor_chooses_among_the_files_of_a_mailed_archive(course):
    course.write({"mailed/Ada/w.zip": zipped({"a/explorer.py": PYTHON, "b/explorer.py": MAILED})})
    course.run()
    course.decide('explorer = "b/explorer.py"', course.suggested_line())
    assert (course.run().flags, course.texts) == ((), {"b/explorer.py": MAILED})


@pytest.mark.parametrize("home", ["mailed", "corrections"])
def test_an_empty_file_does_not_turn_a_refused_upload_into_one_that_gets_0(course, home):
    course.upload({"work.zip": b"damaged"})
    course.run()
    course.write({f"{home}/Ada/explorer.py": "\n"})
    course.decide("reviewed = true")
    assert (flag_keys(course.run()), course.graded.refusal.key) == (["unread"], "intake.corrupt")


@pytest.mark.parametrize(
    ("place", "penalty", "flags"),
    [("wanda/2026-01-13", 10, []), ("2/1_2026-01-12_2359", 0, []), ("Wanda", 0, ["mail_untimed"])],
)
def test_an_absentee_gets_a_hand_in_by_mail(course, place, penalty, flags):
    course.write({f"mailed/{place}/explorer.py": MAILED})
    terms = course.run("Wanda")
    assert (terms.late_penalty, flag_keys(terms), terms.student_ids) == (penalty, flags, ("2",))
    assert (course.texts, course.decisions.absentees) == ({"explorer.py": MAILED}, ())


def test_a_mail_of_nobody_on_the_roster_is_named(course):
    course.write({"mailed/Eve/explorer.py": MAILED})
    course.run()
    assert "mailed/Eve was not graded: it matches no hand-in" in str(course.decisions.notices[0])


def test_without_a_roster_a_mail_of_a_new_name_is_graded_and_flagged(course):
    course.write({"mailed/Eve/explorer.py": MAILED})
    terms = decide(course.folder, collect_hand_ins(course.folder / "dl")).terms
    assert flag_keys(terms["Eve"]) == ["mailed_by_stranger"]


def test_decisions_about_the_upload_are_flagged_when_a_version_is_mailed(course):
    course.run()
    course.decide("adjust = -1", f'digest = "{course.graded.digest[:12]}"')
    course.write({"mailed/Ada/explorer.py": MAILED})
    assert flag_keys(course.run()) == ["changed"]


@pytest.mark.parametrize("change", [{"explorer.py": FIXED + "#"}, {"grid.py": "g"}, {}])
def test_a_review_ends_when_the_copy_changes(course, change):
    course.run()
    course.write({"corrections/Ada/explorer.py": FIXED})
    course.decide("reviewed = true")
    assert course.run().reviewed
    course.write({f"corrections/Ada/{path}": text for path, text in change.items()})
    if not change:
        shutil.rmtree(course.folder / "corrections")
    course.run()
    terms = course.run()
    assert (terms.reviewed, flag_keys(terms)) == (False, ["changed_since_review"])
    course.decide("reviewed = true", course.suggested_line())
    assert course.run().reviewed


def test_a_copy_that_changes_nothing_costs_nothing(course):
    course.run()
    course.decide('deductions = ["corrected-copy"]')
    for text, cost in ((FIXED, [1]), (PYTHON, [])):
        course.write({"corrections/Ada/explorer.py": text})
        assert [each.points for each in course.run().deductions] == cost


@pytest.mark.parametrize("folder", ["", "src/"])
@pytest.mark.parametrize("backup", ["explorer (1).py", "explorer-2.py", "explorer - Copy.py"])
def test_a_backup_never_wins_over_the_file_itself(course, folder, backup):
    course.upload({f"{folder}explorer.py": PYTHON})
    course.run()
    course.write({"corrections/Ada/explorer.py": FIXED, f"corrections/Ada/{backup}": PYTHON})
    assert (course.run().flags, course.texts) == ((), {f"{folder}explorer.py": FIXED})


@pytest.mark.parametrize(
    ("files", "flag"),
    [
        ({"explorer (1).py": FIXED, "explorer (2).py": FIXED + "#"}, "several_copies"),
        ({"explorer.py": f"<<<<<<< HEAD\n{FIXED}=======\n>>>>>>> main\n"}, "copy_in_conflict"),
        ({"Grid.java": "class Grid {}"}, "copy_unused"),
    ],
)
def test_a_doubtful_copy_is_flagged(course, files, flag):
    course.run()
    write_tree(course.folder / "corrections/Ada", files)
    assert flag_keys(course.run()) == [flag]


@pytest.mark.parametrize("is_remembered", [True, False])
def test_an_old_copy_over_a_new_upload_stays_flagged(course, is_remembered):
    if is_remembered:
        course.run()
    course.write({"corrections/Ada/explorer.py": FIXED})
    if is_remembered:
        assert course.run().flags == ()
    course.upload({"explorer.py": PYTHON + "# new"})
    flags = ["changed_under_correction" if is_remembered else "unconfirmed"]
    assert flag_keys(course.run()) == flag_keys(course.run()) == flags


def test_other_files_of_every_version_are_named_for_tas_alone(course):
    course.upload({"explorer.py": PYTHON, "essay.pdf": b"%PDF"})
    course.write({"mailed/Ada/w.zip": zipped({"explorer.py": MAILED, "map.png": b"x"})})
    terms = course.run()
    assert (terms.other_files, terms.for_student().other_files) == (("essay.pdf", "map.png"), ())
