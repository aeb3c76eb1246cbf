"""What works at home gets its points, and what scores 0 before its first step needs a look."""

from pathlib import Path

import pytest

from grader.config.settings import Settings
from tests.intake.packing import write_tree, zipped
from tests.samples.at_home import (
    HABITS,
    IMPORT,
    KINDS,
    NOTEBOOK,
    PY,
    SEVERAL,
    STARTER,
    TEST,
    java,
    py,
)
from tests.student.kit.kits import Student
from tests.support.grading import maze_grader, sandbox_named, suite_of
from tests.support.intake import read_hand_in
from tests.support.sheet import TEE, needs_jdk

CASES = Path(__file__).parents[1] / "data/works-at-home"


@pytest.fixture(scope="module")
def grader():
    with maze_grader(Settings(), suite_of([TEE]), sandbox_named("auto")) as grader:
        yield grader


@pytest.fixture
def graded(grader, tmp_path):
    return lambda files: grader.grade(read_hand_in(write_tree(tmp_path / "ada", files))).result


def named(cases):
    return [
        pytest.param(
            name, marks=[needs_jdk] * ("java" in name or "junit" in name or name == "for-name")
        )
        for name in cases
    ]


def codes(result):
    return [finding.code for finding in result.findings]


REMARKS = {
    "unused-numpy": [IMPORT],
    "unused-junit": [IMPORT],
    "unused-turtle": [IMPORT],
    "failing-assert-below": [TEST],
    "coding-line": [],
    "archive-without-suffix": [],
    "placeholder-in-comment": [SEVERAL],
    "helper-named-like-entry": [],
    "renamed-but-imported": [],
    "own-random-module": [],
    "module-two-names": [],
    "module-in-package": [],
    "trial-in-thread": [TEST],
    "trial-in-unittest": [TEST],
    "trial-in-bare-except": [TEST],
    "field-type": [],
    "singledispatch": [],
    "deepcopy": [],
    "animation": [],
    "for-name": [],
    "saves-map": [],
    "log-file": [],
    "reads-json": [],
}


@pytest.mark.parametrize("name", named(REMARKS))
def test_a_stored_hand_in_gets_full_marks(grader, name):
    result = grader.grade(read_hand_in(CASES / name)).result
    remarks = [code for code in codes(result) if code not in ("no_marks", "leaked_state")]
    assert (result.score, remarks) == (100, REMARKS[name])


BLIND = CASES.with_name("works-at-home-blind")
# What a hand-in of that set may be told. Its name begins with j for Java or p for Python.
BLIND_REMARKS = {
    **dict.fromkeys(["j-capture-out", "j-modern", "p-argparse", "p-sqlite"], "unseeded_random"),
    **dict.fromkeys(["j-xml-intellij", "p-unittests"], SEVERAL),
    "p-toplevel-test": TEST,
}


@pytest.mark.parametrize(
    "name",
    [pytest.param(p.name, marks=[needs_jdk] * (p.name[0] == "j")) for p in sorted(BLIND.iterdir())],
)
def test_a_hand_in_that_was_written_blind_gets_full_marks(grader, name):
    result = grader.grade(read_hand_in(BLIND / name)).result
    remarks = " ".join(code for code in codes(result) if code != "no_marks")
    assert (result.score, remarks) == (100, BLIND_REMARKS.get(name, "")), result.findings


def test_a_stack_past_the_limit_costs_nothing_or_needs_a_look(grader):
    result = grader.grade(read_hand_in(CASES / "big-thread-stack")).result
    assert result.score == 100 or result.findings[0].needs_a_look


@pytest.mark.parametrize("name", named(KINDS | HABITS))
def test_what_works_at_home_gets_full_marks(graded, name):
    files, *remarks = (KINDS | HABITS)[name]
    result = graded(files)
    assert (result.score, codes(result)) == (100, remarks), result.findings


def test_a_notebook_beside_the_starter_is_named(grader):
    finding = grader.grade(read_hand_in(CASES / "notebook-beside-starter")).result.findings[0]
    assert (finding.code, finding.needs_a_look) == ("left_out_file", True)
    assert all("explorer.ipynb" in finding.message.text(lang) for lang in ("en", "de"))


@needs_jdk
@pytest.mark.parametrize("part", [".", "java", "python"])
def test_the_untouched_kit_needs_no_look(grader, part, tmp_path):
    result = grader.grade(read_hand_in(Student(tmp_path).kit / part)).result
    assert [(f.code, f.needs_a_look) for f in result.findings] == [("not_implemented", False)]


@needs_jdk
def test_a_library_that_writes_code_is_named(grader):
    result = grader.grade(read_hand_in(CASES / "lombok")).result
    (finding,) = result.findings
    assert (result.score, finding.code, finding.needs_a_look) == (0, "missing_module", True)
    assert all("Lombok" in finding.message.text(lang) for lang in ("en", "de"))


def test_a_newer_python_is_named(grader):
    result = grader.grade(read_hand_in(CASES / "newer-python")).result
    if result.score != 100:
        assert result.findings[0].needs_a_look
        assert "line 9 needs a newer Python than the course's Python 3.11" in result.findings[
            0
        ].message.text("en")


# The leading finding, a part of what it says, and whether it needs a look.
ZEROS = {
    "the untouched starter": ({"explorer.py": STARTER}, "not_implemented", "", False),
    "the starter beside work under another name": (
        {"explorer.py": STARTER, "mine.py": PY.replace("Explorer", "Forscher")},
        *("not_implemented", "", True),
    ),
    "the starter beside a document": (
        {"explorer.py": STARTER, "Lösung.docx": zipped({"word/document.xml": ""})},
        *("left_out_file", "Lösung.docx", True),
    ),
    "only a notebook": ({"blatt7.ipynb": NOTEBOOK}, "no_explorer", "blatt7.ipynb", True),
    "a mistake after the first step": (py(step="assert x == y == 1"), "crash", "", False),
    "a mistake above the class": (py("TABLE = [][0]"), "crash", "IndexError", True),
    "a library that is used": (
        py("import numpy as np", step="x > 1 and np.zeros(3)"),
        *("missing_module", "numpy", True),
    ),
    "a name from all of a library": (
        py("from numpy import *", before="zeros(3)"),
        *("missing_module", "numpy", True),
    ),
    "a module that only some machines have": (
        py("import curses", before="curses.initscr()"),
        *("missing_module", "curses", True),
    ),
    "a table from a file": (
        py("TABLE = open('table.txt').read()", before="TABLE[0]"),
        *("file_access", "table.txt", True),
    ),
    "a constant below the class that fails": (
        py(tail="TABLE = {}['north']", before="TABLE[0]"),
        *("crash", "KeyError", True),
    ),
    "an own mistake that has a name from skipped test code": (
        py(tail="size = int(input())", before="self.size"),
        *("crash", "no attribute 'size'", True),
    ),
    "a typo in an f-string": (py(before='print(f"{x")'), "compile_error", "first error", True),
    "java: a later library": (
        java(before="new ArrayList<Integer>().getLast();"),
        *("newer_version", "newer Java than the course's Java 17", True),
    ),
    "java: a typo behind an unused import": (
        java("import org.junit.Test;", before="stat = 1;"),
        *("compile_error", "variable stat", True),
    ),
    "java: a library that is used": (
        java("import static org.junit.Assert.assertTrue;", before="assertTrue(true);"),
        *("compile_error", "org.junit does not exist", True),
    ),
    "java: a broken method that is called without its name": (
        java(members="public String toString() { return nothing; }"),
        *("compile_error", "variable nothing", True),
    ),
}


@pytest.mark.parametrize("name", named(ZEROS))
def test_a_zero_names_its_cause(graded, name):
    files, code, words, needs_a_look = ZEROS[name]
    result = graded(files)
    leading = result.findings[0]
    assert (result.score, leading.code, leading.needs_a_look) == (0, code, needs_a_look)
    assert words in leading.message.text("en") + leading.detail
