"""What a class gets beside its points, from the hand-ins to the pages."""

import os
import re
from unittest.mock import patch

import pytest

from grader.config.load import load_config
from grader.exercises.tests.feedback import diagnosis
from grader.exercises.tests.python.lab.process import LabProcess
from tests.course.review.tabs import Tab
from tests.intake.packing import write_tree
from tests.reports.markup import Page
from tests.student.kit.kits import Student, kit_of, unwrapped
from tests.student.kit.test_secrets import opened
from tests.support.course import Course
from tests.support.feedback import FILES, LISTS, REMOVING, RIGHT


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = Course(write_tree(tmp_path_factory.mktemp("feedback"), FILES))
    course.grade_here()
    return course


def page(course, name, *, staff=False):
    path = f"ta-only/{name}.ta-only.html" if staff else f"students/{name}.html"
    return (course.out / path).read_text("utf-8")


def changes(course, name):
    diff = course.results()[name]["suggested_fix"]["diff"]
    return [
        line[0] + line[1:].strip() for line in diff.split("\n") if re.match(r"[-+](?![-+])", line)
    ]


def places(course, name):
    findings = course.results()[name]["findings"]
    return [(at["path"], at["line"]) for each in findings for at in each["places"][:1]]


def only(course, folder, name):
    copy = course.copy_to(folder / "course")
    for other in copy.results().keys() - {name}:
        copy.withdraw(other)
    return copy


def test_a_failing_task_gets_its_place_a_smaller_input_and_a_fix(graded):
    assert places(graded, "ben") == [("lists.py", 2), ("evens.py", 4)]
    assert changes(graded, "ben")[:2] == ["-for x in items:", "+for x in items[:]:"]
    assert graded.results()["ben"]["suggested_fix"]["score"] == 100
    text = Page(page(graded, "ben")).text
    assert "It goes wrong even with without([2, 2], [2])" in text
    assert "This loop changes items while it goes through it" in text
    assert "Call python3 evens.py Input 2 " in text
    assert "items[:]" not in text


def test_calls_on_an_object_are_shrunk_too(graded):
    text = Page(page(graded, "cem")).text
    assert "account = Account() account.withdraw(20) Call account.balance Expected -20" in text
    assert "it is written self.balance" in text
    assert places(graded, "cem") == [("account.py", 9)]


def test_each_failing_function_gets_its_finding_and_its_part_of_the_fix(graded):
    assert places(graded, "hal") == [("lists.py", 2), ("lists.py", 13), ("account.py", 9)]
    assert [line for line in changes(graded, "hal") if line[0] == "+"] == [
        "+for x in items[:]:",
        "+return count * 31415 if count > 9 else count",
        "+self.balance -= amount",
    ]
    assert "This loop changes items" in Page(page(graded, "hal")).text


def test_a_function_that_only_uses_a_wrong_one_is_not_blamed(graded):
    tests = [each["test"] for each in graded.results()["ben"]["findings"]]
    assert tests == ["test_lists.py::test_some", "a"]


def test_a_function_that_is_not_begun_leaves_the_others_their_fix(graded):
    assert changes(graded, "ivy") == ["-for x in items:", "+for x in items[:]:"]
    assert graded.scores()["ivy"] < graded.results()["ivy"]["suggested_fix"]["score"] < 100
    text = Page(page(graded, "ivy", staff=True)).text
    assert "price(3) gives None" in text
    assert "some tests still fail. This task would then earn 1.33 of 2 points." in text


def test_the_staff_see_each_tasks_fix_and_take_them_at_once(graded, tmp_path):
    text = Page(page(graded, "hal", staff=True)).text
    assert text.count("This task would then earn 2 of 2 points.") == 2
    tab = Tab(only(graded, tmp_path, "hal"), "hal")
    assert "<code>without([1, 2, 2, 3, 7, 8], [2, 8])</code>" in tab.html
    assert "With this fix, account earns 2 of 2 points." in tab.html
    assert tab.save("take_fix", points="1") == 200
    assert tab.result.earned == 100


def test_a_finding_does_not_give_a_call_a_result_that_it_has_not_by_itself(graded):
    said = {
        name: each["findings"][0]["message"]
        for name, each in graded.results().items()
        if each["findings"]
    }
    assert said["cem"].startswith(
        "After the earlier steps of the test `test_account.py::test_both`, `Account().balance`"
    )
    assert said["jon"].startswith("After `count_kept([2, 2, 5], [2])`, the test ")
    assert said["ben"].startswith("`without([1, 2, 2, 3, 7, 8], [2, 8])` gives ")


@pytest.mark.skipif(not os.environ.get("DOCKER_HOST"), reason="DOCKER_HOST names no engine")
def test_the_diagnosis_is_the_same_under_docker(graded, tmp_path):
    course = only(graded, tmp_path, "hal")
    course.grade_here(sandbox="docker")
    assert "docker" in (course.out / "results.json").read_text("utf-8")[:400]
    assert places(course, "hal") == places(graded, "hal")
    assert changes(course, "hal") == changes(graded, "hal")
    assert 'class="stepper"' in page(course, "hal")


def test_correct_work_is_not_accused(graded):
    ada = graded.results()["ada"]
    assert (ada["score"], ada["findings"], ada["suggested_fix"]) == (100, [], None)


def test_a_syntax_error_is_mended(graded):
    assert changes(graded, "fay")[1].endswith("== 0))")


def test_a_function_that_is_not_begun_is_not_written_for_the_student(graded):
    assert graded.results()["gil"]["suggested_fix"] is None


def test_nothing_that_a_variant_prints_or_raises_reaches_the_student(graded):
    assert "31415" in changes(graded, "eva")[1]
    assert places(graded, "eva") == [("lists.py", 14)]
    assert "31415" not in page(graded, "eva").replace("314150", "")


def test_what_hidden_tests_have_shown_is_for_the_staff_even_if_students_see_edits(graded, tmp_path):
    course = graded.copy_to(tmp_path / "course")
    course.write("grade.toml", FILES["grade.toml"] + '[reports]\nstudents_see = "edit"\n')
    with patch.object(diagnosis, "diagnose", side_effect=AssertionError):
        course.grade_here()
    assert "items[:]" in Page(page(course, "ben")).text
    assert changes(course, "dan") == ["-first = items[0]"]
    student, staff = page(course, "dan"), page(course, "dan", staff=True)
    for secret in ("8128", 'class="fix"', 'class="stepper"', "Look here"):
        assert (secret in student, secret in staff) == (False, True), secret


def test_other_weights_run_nothing_again(graded, tmp_path):
    course = only(graded, tmp_path, "ben")
    course.edit("grade.toml", "points = 2\n", "points = 2\nweights = {test_some = 3}\n")
    with patch.object(LabProcess, "ask", side_effect=AssertionError):
        course.grade_here()
    assert course.scores()["ben"] < graded.scores()["ben"]
    assert places(course, "ben") == places(graded, "ben")
    assert changes(course, "ben") == changes(graded, "ben")


def test_the_score_stands_if_the_diagnosis_fails_and_its_error_is_not_told(graded, tmp_path):
    course = only(graded, tmp_path, "cem")
    course.edit("submissions/cem/account.py", "# cem", "# again")
    with patch.object(LabProcess, "ask", side_effect=ValueError("of the model")):
        course.grade_here()
    assert course.scores()["cem"] == graded.scores()["cem"]
    assert course.results()["cem"]["findings"][-1]["code"] == "no_diagnosis"
    assert "of the model" not in page(course, "cem")


def test_the_kits_check_has_places_and_the_debugger_but_no_value_of_the_model(graded, tmp_path):
    course = graded.copy_to(tmp_path / "course")
    course.write("solution/lists/lists.py", LISTS + "ODD = [27183, 16181]\n")
    test = "from lists import *\ndef test_odd(): assert without(ODD, []) == ODD\n"
    course.write("tests/lists/test_odd.py", test)
    kit = kit_of(load_config(course.folder / "grade.toml"))
    assert not [name for name, content in opened(kit) if b"27183" in content]
    student = Student(tmp_path, kit)
    write_tree(student.kit / "python", RIGHT | {"lists.py": REMOVING + "ODD = [1]\n"})
    assert "This loop changes items" in unwrapped(student.check_here(status=1))
    assert any('class="stepper"' in each.read_text("utf-8") for each in student.kit.rglob("*.html"))
