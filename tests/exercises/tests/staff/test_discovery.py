"""`grade init` sorts a lecturer's folders into tasks."""

import tomllib

import pytest

from grader.course.new_course import NewCourse
from grader.errors import InputError
from tests.intake.packing import write_tree


def py(*modules):
    return "".join(f"import {name}\n" for name in modules) + "def test_it(): ...\n"


def junit(*classes, package=""):
    return f"{package and f'package {package};'} class T {{ @Test void t() {{ {classes} }} }}"


def course_of(folder, files, course="course", tests="t", solution="s"):
    write_tree(folder, files)
    given = {"tests": tests, "hidden_tests": "h", "solution": solution, "starter": "b"}
    paths = {
        key: folder / name if (folder / name).exists() else None for key, name in given.items()
    }
    return NewCourse(folder / course, paths, None)


LAYOUTS = {
    "flat, with a shared helper": (
        {"t/test_a.py": py("a"), "t/b_test.py": py("b"), "h/test_more.py": py("b"), "b/a.py": ""}
        | {"s/a.py": "import util", "s/b.py": "a = 1", "s/util.py": "", "t/words.txt": ""},
        {
            "a": "test_a.py words.txt | | a.py util.py | a.py",
            "b": "b_test.py words.txt | test_more.py | b.py |",
        },
    ),
    "a test of several files": (
        {"t/test_all.py": py("a", "b"), "s/a.py": "", "s/b.py": ""},
        {"course": "test_all.py | | a.py b.py |"},
    ),
    "in folders": (
        {"t/x/test_it.py": py("main"), "t/y/test_it.py": py("main"), "t/conftest.py": ""}
        | {"s/x/main.py": "", "s/y/main.py": "", "b/y/main.py": ""},
        {
            "x": "conftest.py test_it.py | | main.py |",
            "y": "conftest.py test_it.py | | main.py | main.py",
        },
    ),
    "a Python package": (
        {"t/shop/test_cart.py": py("shop.cart"), "s/shop/cart.py": "", "s/shop/__init__.py": ""},
        {"cart": "shop/test_cart.py | | shop/__init__.py shop/cart.py |"},
    ),
    "Java packages": (
        {"t/de/StackTest.java": junit("Stack", "Aid", package="de"), "t/de/Aid.java": "Stack"}
        | {"t/de/TestQueue.java": junit("Queue", package="de"), "s/de/Node.java": ""}
        | {"s/de/Stack.java": "Node", "s/de/Queue.java": "Node"},
        {
            "Queue": "de/TestQueue.java | | de/Node.java de/Queue.java |",
            "Stack": "de/Aid.java de/StackTest.java | | de/Node.java de/Stack.java |",
        },
    ),
    "Maven's src/test and src/main": (
        {"t/java/ATest.java": junit("A"), "s/java/A.java": ""},
        {"A": "ATest.java | | A.java |"},
    ),
    "streams beside unit tests that have inputs as data": (
        {"t/test_a.py": py("a"), "t/a1.in": "", "t/a1.ans": "", "t/b1.in": "", "t/b1.ans": ""}
        | {"s/a.py": "", "s/b.py": ""},
        {"a": "a1.ans a1.in test_a.py | | a.py |", "b": "b1.ans b1.in | | b.py |"},
    ),
    "a folder of streams beside one of unit tests": (
        {"t/x/test_a.py": py("a"), "t/y/1.in": "", "t/y/1.ans": "", "s/x/a.py": "", "s/y/b.py": ""},
        {"x": "test_a.py | | a.py |", "y": "1.ans 1.in | | b.py |"},
    ),
    "streams by name and by folder": (
        {"t/add1.in": "", "t/add1.ans": "", "t/echo/1.in": "", "t/echo/1.out": ""}
        | {"s/add.py": "", "s/Echo.java": ""},
        {"Echo": "echo/1.in echo/1.out | | Echo.java |", "add": "add1.ans add1.in | | add.py |"},
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_tasks(layout, tmp_path):
    files, expected = LAYOUTS[layout]
    found = {
        task.name: " | ".join(" ".join(sorted(each)) for each in task.places.values()).split()
        for task in course_of(tmp_path, files).tasks
    }
    assert found == {name: parts.split() for name, parts in expected.items()}


def test_one_folder_for_both_keeps_the_model_from_the_tests(tmp_path):
    files = {"x/leap.py": "", "x/leap_test.py": py("leap")}
    (task,) = course_of(tmp_path, files, tests="x", solution="x").tasks
    assert ([*task.tests], [*task.solution]) == (["leap_test.py"], ["leap.py"])


def test_what_lies_in_the_course_is_named_and_not_copied(tmp_path):
    files = {"t/test_a.py": py("a"), "t/test_b.py": py("b"), "s/a.py": "", "s/b.py": ""}
    text, copies = course_of(tmp_path, files, course=".").files(in_place=True)
    named = [(task["tests"], task["solution"]) for task in tomllib.loads(text)["tasks"]]
    assert (named, copies) == ([("t/test_a.py", "s/a.py"), ("t/test_b.py", "s/b.py")], {})


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"t/test_a.py": py("a"), "s/a.pdf": ""}, "no Python or Java source"),
        ({"t/notes.txt": "", "s/a.py": ""}, "no pytest, unittest or JUnit test"),
    ],
)
def test_folders_that_make_no_task(files, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        course_of(tmp_path, files)
