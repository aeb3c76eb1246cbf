"""Students are told apart by what the tasks ask for."""

import pytest

from grader.intake.alternatives import alternatives, with_choices
from tests.exercises.tests.sheets import FIZZ, FRACTION, JAVA, PYTHON, QUEUE, STACK, Sheet
from tests.intake.packing import note_keys, zipped

BOTH = {"fizz.py": FIZZ, "fraction.py": FRACTION}
NEW_FIZZ, NEW_FRACTION = FIZZ + "new = 1\n", FRACTION + "new = 1\n"


@pytest.fixture
def sheet(tmp_path):
    return Sheet(tmp_path, PYTHON)


def counts(hand_ins):
    return {each.id: len(each.files) + len(each.others) for each in hand_ins}


@pytest.mark.parametrize("is_zipped", [False, True])
@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({f"{name}/fizz.py": FIZZ for name in ("ada", "bo", "cy")}, {"ada": 1, "bo": 1, "cy": 1}),
        ({"ada.py": FIZZ, "bo.py": FIZZ + FRACTION}, {"ada": 1, "bo": 1}),
        (
            {"ada_fizz.py": FIZZ, "ada_fraction.py": FRACTION, "fizz - Bo Li.py": FIZZ},
            {"ada": 2, "Bo Li": 1},
        ),
        (BOTH, {"all": 2}),
        ({"one.py": FIZZ, "two.py": FRACTION}, {"all": 2}),
        ({"fizz/main.py": FIZZ, "fraction/main.py": FRACTION}, {"all": 2}),
        ({"Aufgabe 1/fizz.py": FIZZ, "Aufgabe 2/fraction.py": FRACTION}, {"all": 2}),
        (
            {"task1.zip": zipped({"a.py": FIZZ}), "task2.zip": zipped({"b.py": FRACTION})},
            {"all": 2},
        ),
        ({"ada_7_11_fizz.py": FIZZ, "ada_7_12_fraction.py": FRACTION}, {"ada_7": 2}),
    ],
)
def test_a_class_and_one_student_are_told_apart(sheet, files, expected, is_zipped):
    inside = {"all.zip": zipped(files)} if is_zipped else {f"all/{p}": c for p, c in files.items()}
    assert counts(sheet.collect(inside, "all.zip" if is_zipped else "all")) == expected


def test_a_java_package_is_one_students(tmp_path):
    files = {"de/uni/one/Stack.java": STACK, "de/uni/two/Queue.java": QUEUE}
    assert counts(Sheet(tmp_path, JAVA).collect(files)) == {"class": 2}


def test_a_zip_of_programs_under_any_name_is_a_class(tmp_path):
    sheet = Sheet(tmp_path, {"tests/sum/a.in": "1", "solution/sum/total.py": "print(input())"})
    files = {"all.zip": zipped({f"{name}.py": "print(1)" for name in ("ada", "bo", "cy")})}
    assert counts(sheet.collect(files, "all.zip")) == {"ada": 1, "bo": 1, "cy": 1}


@pytest.mark.parametrize(
    ("files", "inner", "expected"),
    [
        ({"ada.pdf": "1", "ada.png": "2", "bo.xlsx": "3", "README": ""}, "", {"ada": 2, "bo": 1}),
        ({"all.zip": zipped({"ada.pdf": "1", "bo/x.pdf": "2"})}, "all.zip", {"ada": 1, "bo": 1}),
        ({"Ada_7_assignsubmission_file/essay.pdf": "1"}, "", {"Ada_7": 1}),
        ({"ada.pdf": "1"}, "ada.pdf", {"ada": 1}),
    ],
)
def test_people_alone_mark_any_upload(tmp_path, files, inner, expected):
    hand_ins = Sheet(tmp_path, {}).collect(files, inner)
    assert counts(hand_ins) == expected
    assert all(each.fingerprint and not (each.notes or each.refusal) for each in hand_ins)


def test_a_later_archive_that_lacks_a_task_does_not_withdraw_it(sheet):
    files = {"work.zip": zipped(BOTH), "work (2).zip": zipped({"fizz.py": NEW_FIZZ})}
    hand_in = sheet.read(files)
    assert sheet.entries(hand_in) == ["work (2).zip/fizz.py", "work.zip/fraction.py"]
    assert alternatives(hand_in, sheet.wanted) == {}


def test_an_older_upload_is_chosen_for_its_task_alone(sheet):
    hand_in = sheet.read(BOTH | {"fizz (2).py": NEW_FIZZ, "fraction (2).py": NEW_FRACTION})
    assert alternatives(hand_in, sheet.wanted) == {
        "fizz": ["fizz (2).py", "fizz.py"],
        "fraction": ["fraction (2).py", "fraction.py"],
    }
    one = with_choices(hand_in, sheet.wanted, {"fizz": "fizz.py"})
    assert [file.text for file in one.files] == [FIZZ, NEW_FRACTION]
    assert note_keys(one).count("latest_version") == 1
    both = with_choices(hand_in, sheet.wanted, {"fizz": "fizz.py", "fraction": "fraction.py"})
    assert [file.text for file in both.files] == [FIZZ, FRACTION]


def test_an_older_archive_is_chosen_for_one_task(sheet):
    later = {"fizz.py": NEW_FIZZ, "fraction.py": NEW_FRACTION}
    hand_in = sheet.read({"work.zip": zipped(BOTH), "work (2).zip": zipped(later)})
    chosen = with_choices(hand_in, sheet.wanted, {"fizz": "work.zip"})
    assert sheet.entries(chosen) == ["work.zip/fizz.py", "work (2).zip/fraction.py"]


def test_choosing_a_rival_leaves_the_other_task_its_file(sheet):
    hand_in = sheet.read({"fizz.py": FIZZ + FRACTION, "better.py": NEW_FIZZ})
    chosen = with_choices(hand_in, sheet.wanted, {"fizz": "better.py"})
    assert sheet.entries(chosen) == ["better.py", "fizz.py"]
    assert sheet.pick(chosen, "fizz").doubts == ()
