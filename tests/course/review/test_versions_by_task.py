"""Choices, corrections and mails for one task leave the other tasks as they are."""

import io
import re

import pytest

from tests.course.review.tabs import Tab
from tests.course.review.test_tasks import DOUBLE, FILES, HALF, NO_HALF, SQUARE
from tests.intake.packing import write_tree, zipped
from tests.support.course import Course

WRONG = {"double.py": SQUARE, "half.py": NO_HALF}


@pytest.fixture
def opened(tmp_path):
    def opened(own):
        files = {path: text for path, text in FILES.items() if not path.startswith("submissions")}
        course = Course(write_tree(tmp_path, files | {f"submissions/ada/{p}": own[p] for p in own}))
        course.grade_here()
        return Tab(course, "ada")

    return opened


def score(tab):
    return tab.room.row("ada").result.score


def mail(tab, name, content):
    assert tab.save("upload", file=(io.BytesIO(content), name)) == 200, tab.text


def test_each_task_has_a_choice_of_its_own(opened):
    tab = opened(WRONG | {"both.py": DOUBLE + HALF})
    assert re.findall(r"Which file counts for (\w+)", tab.text) == ["double", "half"]
    assert score(tab) == 0
    tab.save("choose_version", counts="upload/half/both.py")
    assert score(tab) == 50
    tab.save("choose_version", counts="upload/double/both.py")
    assert (score(tab), tab.entry.files) == (100, {"double": "both.py", "half": "both.py"})
    tab.undo()
    assert score(tab) == 50


def test_a_mailed_archive_with_one_task_keeps_the_others_and_their_corrections(opened):
    tab = opened(WRONG)
    assert tab.edit(DOUBLE, points="0") == 200, tab.text
    assert score(tab) == 50
    mail(tab, "late.zip", zipped({"sheet/halb.py": HALF}))
    assert score(tab) == 100
    mail(tab, "double.py", (SQUARE + "# again").encode())
    assert (score(tab), tab.room.decider.decided["ada"].terms.correction) == (50, "")


def test_a_mailed_essay_counts_where_people_alone_mark(tmp_path):
    files = {"grade.toml": 'tasks = []\n[[criteria]]\nname = "proof"\npoints = 6\n'}
    course = Course(write_tree(tmp_path, files | {"submissions/ada.pdf": "%PDF first"}))
    course.grade_here()
    tab = Tab(course, "ada")
    mail(tab, "second.pdf", b"%PDF second")
    assert tab.room.decider.decided["ada"].terms.other_files == ("ada.pdf", "second.pdf")
