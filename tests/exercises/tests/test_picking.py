"""Which of a hand-in's files stand for a task, and what is said about the others."""

import pytest

from grader.errors import InputError
from tests.exercises.tests.sheets import (
    FIZZ,
    FIZZ_STARTER,
    FIZZ_TEST,
    FRACTION,
    GCD,
    JAVA,
    PYTHON,
    QUEUE,
    STACK,
    Sheet,
)
from tests.intake.packing import zipped

BOTH = {"fizz.py": FIZZ, "fraction.py": FRACTION}
KIT = {
    "kit/check.py": "import sys\nsys.exit(1)",
    "kit/conftest.py": "def fizzbuzz(n): return n",
    "kit/checker.pyz": zipped({"grader/fraction.py": "x = 1"}),
    "kit/python/fizz.py": FIZZ_STARTER,
    "kit/python/euclid.py": GCD,
    "kit/python/tests/fizz/test_fizz.py": FIZZ_TEST,
}
SUM = "print(sum(map(int, input().split())))"
PROGRAMS = {
    "tests/a1/one.in": "1 2",
    "solution/a1/total.py": SUM,
    "tests/a2/one.in": "1 2",
    "solution/a2/most.py": "print(max(input().split()))",
}


@pytest.fixture
def sheet(tmp_path):
    return Sheet(tmp_path, PYTHON)


def said(picked, passed_all=False):
    return [(each.code, each.needs_a_look) for each in picked.findings(passed_all=passed_all)]


@pytest.mark.parametrize(
    ("files", "entries"),
    [
        (BOTH, ["fizz.py", "fraction.py"]),
        ({"Fizz (2).PY": FIZZ, "fraction.py.txt": FRACTION}, ["fizz.py", "fraction.py"]),
        ({"a/b/one.py": FIZZ, "two.py": FRACTION}, ["a/b/one.py", "two.py"]),
        ({"sheet3.py": FIZZ + FRACTION}, ["sheet3.py", "sheet3.py"]),
        ({"fizz.py": FIZZ + FRACTION}, ["fizz.py", "fizz.py"]),
        ({"fizz.txt": FIZZ, "Lösung.txt": FRACTION}, ["fizz.py", "Lösung.py"]),
        ({"fizz.py": FIZZ, "build/fraction.py": FRACTION}, ["fizz.py", "build/fraction.py"]),
        ({"fizz.py": FIZZ, "b": zipped({"fraction.py": FRACTION})}, ["fizz.py", "b/fraction.py"]),
        (KIT | {"kit/mine/sheet.py": FIZZ + FRACTION}, ["kit/mine/sheet.py"] * 2),
        ({"fizz.py": "", "test.py": FIZZ, "fraction.py": FRACTION}, ["test.py", "fraction.py"]),
        (BOTH | {"old/fizz.py": FIZZ + "# copy"}, ["fizz.py", "fraction.py"]),
        (BOTH | {"fizz.py": "from core import *", "core.py": FIZZ}, ["fizz.py", "fraction.py"]),
        ({"ada_fizz.py": "def fizz_buzz(n) 1", "fraction.py": "("}, ["ada_fizz.py", "fraction.py"]),
    ],
)
def test_each_task_finds_its_file_and_has_no_doubt(sheet, files, entries):
    hand_in = sheet.read(files)
    assert sheet.entries(hand_in) == entries
    assert [sheet.pick(hand_in, name).doubts for name in sheet.tasks] == [(), ()]


def test_another_name_is_told_and_mapped(sheet):
    picked = sheet.pick(sheet.read({"a/one.py": FIZZ}), "fizz")
    assert picked.work.paths == {"fizz.py": "a/one.py"}
    assert picked.remarks[0].message.text("en") == "a/one.py was graded as fizz.py."


def test_java_is_found_by_its_types_in_any_package(tmp_path):
    sheet = Sheet(tmp_path, JAVA)
    files = {
        "src/stack.java": STACK.partition("\n")[2],
        "src/Aufgabe2.java": QUEUE,
        "test/QueueTest.java": JAVA["tests/queue/QueueTest.java"],
    }
    assert sheet.entries(sheet.read(files)) == ["src/Stack.java", "src/Aufgabe2.java"]


def test_a_task_that_was_left_out_needs_no_look_and_costs_no_other(sheet):
    hand_in = sheet.read(KIT | {"kit/python/fizz.py": "import aid\n" + FIZZ, "kit/aid.py": "x=1"})
    assert sheet.entries(hand_in) == ["kit/python/fizz.py", None]
    assert said(sheet.pick(hand_in, "fraction")) == [("missing_file", False)]


@pytest.mark.parametrize("name", ["bruch.py", "Bruch.java", "bruch.ipynb", "bruch.pdf"])
def test_a_file_that_may_hold_the_missing_work_is_named(sheet, name):
    picked = sheet.pick(sheet.read({"fizz.py": FIZZ, name: "class Bruch: pass"}), "fraction")
    assert said(picked) == [("missing_file", False), ("left_out_file", True)]
    assert picked.doubts[1].message.params["paths"] == name


def test_the_starter_is_untouched_even_with_a_name_in_it(sheet):
    picked = sheet.pick(sheet.read({"fizz.py": f"# Ada\n\n{FIZZ_STARTER}"}), "fizz")
    assert (picked.is_untouched, said(picked)) == (True, [])


def test_other_code_beside_an_untouched_starter_needs_a_look(sheet):
    picked = sheet.pick(sheet.read(KIT | {"mine.py": "def fizz_buzz(n): return 1"}), "fizz")
    assert said(picked) == [("left_out_file", True)]


def test_a_rival_needs_a_look_unless_all_tests_pass(sheet):
    picked = sheet.pick(sheet.read({"fizz.py": FIZZ, "try.py": FIZZ.replace("3", "5")}), "fizz")
    assert (said(picked), said(picked, passed_all=True)) == ([("several_files", True)], [])


@pytest.mark.parametrize(("own", "text"), [({}, GCD), ({"w/euclid.py": "gcd = 1"}, "gcd = 1")])
def test_a_given_file_is_supplied_unless_it_was_handed_in(sheet, own, text):
    work = sheet.pick(sheet.read({"w/fraction.py": FRACTION, **own}), "fraction").work
    assert {file.path: file.text for file in work.sources}["w/euclid.py"] == text


@pytest.mark.parametrize("given", ["starter/fraction/euclid.py", "solution/fraction/euclid.py"])
@pytest.mark.parametrize(
    ("use", "copy", "doubts"),
    [
        ("import euclid\n", f"# Ada\n{GCD}", []),
        ("import euclid\n", "gcd = 1", [("changed_given", True)]),
        ("", "gcd = 1", []),
    ],
)
def test_a_file_that_is_listed_as_given_cannot_be_replaced(tmp_path, given, use, copy, doubts):
    sheet = Sheet(tmp_path, PYTHON, f'given = "{given}"\n')
    hand_in = sheet.read({"w/fraction.py": use + FRACTION, "w/euclid.py": copy})
    picked = sheet.pick(hand_in, "fraction")
    texts = [(file.path, file.text) for file in picked.work.sources]
    assert texts == [("w/fraction.py", use + FRACTION), ("w/euclid.py", GCD)]
    assert (said(picked), said(picked, passed_all=True)) == (doubts, [])


def test_the_whole_model_cannot_be_given_away(tmp_path):
    with pytest.raises(InputError, match="holds no source file"):
        Sheet(tmp_path, PYTHON, 'given = "solution/fraction"\n')


def test_what_is_asked_for_names_nothing_that_only_the_model_has(sheet):
    asked = repr(sheet.tasks["fizz"].materials["python"].asking)
    assert "fizzbuzz" in asked and "secret_helper" not in asked


def test_tasks_with_the_same_file_name_go_by_their_folders(tmp_path):
    course = {}
    for name in ("task1", "task2"):
        course[f"tests/{name}/test_it.py"] = "from main import solve"
        course[f"solution/{name}/main.py"] = "def solve(): ..."
    sheet = Sheet(tmp_path, course)
    hand_in = sheet.read({"Aufgabe 2/main.py": "def solve(): return 2"})
    assert sheet.entries(hand_in) == [None, "Aufgabe 2/main.py"]


@pytest.mark.parametrize(
    ("files", "entries", "doubts"),
    [
        ({"Total.py": SUM, "aufgabe2.py": "print(2)"}, ["total.py", "aufgabe2.py"], []),
        ({"total.py": SUM, "mine.py": "print(2)"}, ["total.py", "mine.py"], ["guessed_file"]),
        ({"total.py": "import aid\n" + SUM, "aid.py": "x=1"}, ["total.py", None], ["missing_file"]),
    ],
)
def test_a_program_without_names_goes_by_its_number_or_is_tried(tmp_path, files, entries, doubts):
    sheet = Sheet(tmp_path, PROGRAMS)
    hand_in = sheet.read(files)
    assert sheet.entries(hand_in) == entries
    assert [each.code for each in sheet.pick(hand_in, "a2").doubts] == doubts


def test_the_maze_and_another_task_keep_their_own_files(tmp_path):
    sheet = Sheet(tmp_path, PYTHON, '[[tasks]]\nname = "maze"\nkind = "maze"\npoints = 2\n')
    hand_in = sheet.read({"fizz.py": FIZZ, "walk.py": "class Explorer:\n    pass"})
    assert [file.path for file in hand_in.files] == ["explorer.py", "fizz.py"]
    assert said(sheet.pick(hand_in, "fraction")) == [("missing_file", False)]
