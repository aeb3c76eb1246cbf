import re
import xml.etree.ElementTree as ElementTree

import pytest

from tests.student.kit.kits import STARTERS, Student, small_kit
from tests.support.sheet import BOTH_LANGUAGES, python_text

FAILS_ON_RING = {
    "python": "assert maze.width() != 7, 'not this one'",
    "java": 'if (maze.width() == 7) throw new IllegalStateException("not this one");',
}


@pytest.fixture
def student(tmp_path):
    return Student(tmp_path)


def failure_texts(student, *arguments, **options):
    """As an IDE gets them. None is green."""
    student.pytest(*arguments, "--junitxml", student.kit.parent / "out.xml", **options)
    cases = ElementTree.parse(student.kit.parent / "out.xml").iter("testcase")
    return {case.get("name"): case.findtext("failure") for case in cases}


@pytest.mark.parametrize("language", BOTH_LANGUAGES)
def test_one_test_per_maze_with_the_finding_as_its_text(language, student):
    student.solve(language, before=FAILS_ON_RING[language])
    texts = failure_texts(student, status=1)
    assert list(texts) == ["tee", "ring"]
    assert texts["tee"] is None
    assert texts["ring"].startswith("The program crashed")
    assert "not this one" in texts["ring"]
    assert f"{STARTERS[language]}:" in texts["ring"]


@pytest.mark.parametrize(
    ("cwd", "arguments"), [("python", ()), ("..", ()), (".", ("python/explorer.py",))]
)
def test_it_is_found_from_anywhere_and_pytest_never_imports_the_explorer(cwd, arguments, student):
    guard = "import sys\nassert 'pytest' not in sys.modules\n"
    student.write("python/explorer.py", guard + python_text())
    assert failure_texts(student, *arguments, cwd=cwd) == {"tee": None, "ring": None}


def test_one_test_by_its_id_beside_the_students_own_tests(student):
    student.solve(before=FAILS_ON_RING["python"])
    student.write("python/test_mine.py", "def test_mine():\n    import explorer\n")
    assert list(failure_texts(student, "python/explorer.py::tee", "python/test_mine.py")) == [
        "tee",
        "test_mine",
    ]


def test_a_project_without_an_explorer_is_red(student):
    (student.kit / "python/explorer.py").unlink()
    texts = failure_texts(student, "--maze-lang", "de", cwd="python", status=1)
    assert texts["tee"].startswith("Kein Explorer gefunden")
    assert texts["ring"] == 'Nicht ausgeführt. Siehe den Test "tee".'


def test_the_finding_is_given_once_and_is_that_of_all_mazes_whichever_are_selected(student):
    student.solve(before="maze.walk(3)")
    said, checked = student.pytest(status=1), student.check_here(status=1)
    (finding,) = re.findall(r"(?s)(?<=\n\n)[A-Z][a-z ]+\n  .*?(?=\nReport with)", checked)[:1]
    assert said.count(finding.strip()) == 1
    assert finding.strip() in student.pytest("-k", "ring", status=1)


def test_it_does_nothing_in_an_unrelated_project_with_a_grader_of_its_own(student, tmp_path):
    other = tmp_path / "other"
    other.mkdir()
    (other / "explorer.py").write_text(python_text())
    (other / "grader.py").write_text("WHOSE = 'theirs'")
    (other / "test_it.py").write_text(
        "import sys, grader\n"
        "def test_it():\n"
        "    assert grader.WHOSE == 'theirs'\n"
        "    assert 'maze_grader_pytest' in sys.modules and 'msgspec' not in sys.modules\n"
    )
    assert failure_texts(student, "--maze-lang=de", cwd=other) == {"test_it": None}


@pytest.mark.parametrize(
    ("change", "line"),
    [
        ({"before": "depth = 41\nmaze.walk(3)"}, "maze.walk(3)"),
        ({"before": "depth = 41\n[][depth]"}, "[][depth]"),
        ({"before": "depth = 41\nmaze.walk(0)\nreturn '?'"}, "return '?'"),
        (
            {"before": "depth = 36\nmaze.walk(0)\nwhile depth < 99:\n    depth += 1; maze.walk(3)"},
            "depth += 1; maze.walk(3)",
        ),
    ],
    ids=["wall", "crash", "return", "endless"],
)
def test_pdb_lands_in_the_students_code(change, line, student):
    student.solve(**change)
    said = student.pytest("--pdb", "-k", "tee", typed="p 'depth is %d' % depth\nc\n", status=1)
    assert f"explore_maze()\n-> {line}\n(Pdb) 'depth is " in said


def test_a_breakpoint_stops_in_a_helper_module(student):
    student.solve(before="import helper; helper.look(maze)")
    student.write("python/helper.py", "def look(maze):\n    breakpoint()\n    return 1\n")
    said = student.pytest("--maze-in-process", "-k", "ring", typed="p maze.width() * 6\nc\n")
    assert f"{student.kit}/python/helper.py(" in said
    assert "(Pdb) 42" in said


def test_in_process_each_maze_meets_fresh_modules(student):
    student.solve(before="import helper\nhelper.calls += 1\nassert helper.calls == 1")
    student.write("python/helper.py", "calls = 0")
    assert "2 passed" in student.pytest("--maze-in-process")


def test_in_process_a_loop_that_catches_everything_is_ended(student):
    loop = "for _ in range(10**7):\n    try:\n        maze.marks(0)\n    except:\n        pass"
    student.solve(before=f"{loop}\nprint('the loop ran out')")
    said = student.pytest("--maze-in-process", "-k", "tee", status=1)
    assert "Not a single step" in said
    assert "\nthe loop ran out" not in said


def test_in_process_pytest_timeout_is_the_backstop(tmp_path):
    # The backstop goes by the wall clock, so it has to leave the other maze room on a busy machine.
    student = Student(tmp_path, small_kit("[limits]\nseconds = 2.5"))
    student.solve(before="import time\nif maze.width() == 5: time.sleep(30)")
    texts = failure_texts(student, "--maze-in-process", status=1)
    assert "time.sleep(30)" in texts["tee"]
    assert texts["ring"] is None


def test_in_process_a_syntax_error_is_still_explained(student):
    student.solve(before="if True")
    assert "does not compile" in failure_texts(student, "--maze-in-process", status=1)["tee"]


def test_the_kit_uses_its_own_checker_though_another_version_is_imported(tmp_path):
    student = Student(tmp_path)
    student.solve()
    (tmp_path / "other/grader").mkdir(parents=True)
    (tmp_path / "other/grader/__init__.py").write_text("")
    assert "2 passed" in student.pytest("-p", "grader", env={"PYTHONPATH": str(tmp_path / "other")})
