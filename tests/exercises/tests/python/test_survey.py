"""The plan, and the tests that are refused."""

import msgspec
import pytest

from grader.errors import InputError
from grader.exercises.tests.python.plan import PytestPlan
from tests.exercises.tests.python.support import Task

MODEL = '''
    class Box:
        """>>> 1\\n1"""
        def __eq__(self, other): return other == 1
        def __repr__(self): return "[Box() for _ in 'a'][0]"
    def one(): return 1
'''


def test_the_plan(bench):
    public = {
        "conftest.py": "import pytest\n@pytest.fixture\ndef number(): return 1",
        "test_task.py": """
            import pytest
            from task import one
            @pytest.mark.parametrize("text", ["a", "b"])
            def test_one(text): assert one() == 1
            @pytest.mark.skip
            def test_later(): pass
            @pytest.mark.timeout(7)
            def test_box(): pass
        """,
    }
    hidden = "import task\ndef test_box(number): assert task.Box() == number"
    plan = Task(bench, public, MODEL, hidden).plan
    assert [(test.name, test.hidden, test.seconds, test.permits) for test in plan.tests] == [
        ("test_task.py::test_one[a]", False, 2, ()),
        ("test_task.py::test_one[b]", False, 2, ()),
        ("test_task.py::test_box", False, 7, ()),
        ("hidden/test_task.py::test_box", True, 2, ("==",)),
    ]
    assert [part.asked for part in plan.parts] == [{"task.py": ("one",)}, {"task.py": ("Box",)}]
    assert "hidden/" not in str(plan.for_students()) and "Box" not in str(plan.for_students())
    assert msgspec.json.decode(msgspec.json.encode(plan), type=PytestPlan) == plan


def test_a_slow_model_gets_its_test_more_time(bench):
    model = """
        import time
        def one():
            end = time.process_time() + 0.25
            while time.process_time() < end: pass
    """
    assert (
        Task(bench, "from task import one\ndef test_it(): one()", model).plan.tests[0].seconds == 4
    )


def test_a_package_and_the_courses_settings(bench):
    tests = {
        "pytest.ini": "[pytest]\npython_functions = check_*\naddopts = --cov",
        "test_task.py": "from shop import one, parts\ndef check_it(): assert one() is parts.ONE",
    }
    model = {
        "shop/__init__.py": "from .parts import one",
        "shop/parts.py": "ONE = object()\none = lambda: ONE",
    }
    assert Task(bench, tests, model).verdicts(model) == ["passed"]


@pytest.mark.parametrize(
    "importing",
    [
        "from solution.task import one",
        "from .task import one",
        "from tests.helper import one",
        "from .helper import one",
        "import importlib.util as u\nspec = u.spec_from_file_location('it', '../task.py')\n"
        "spec.loader.exec_module(it := u.module_from_spec(spec))\none = it.one",
    ],
    ids=lambda text: text[:20],
)
def test_the_usual_ways_to_import(bench, importing):
    test = f"{importing}\ndef test_it(): assert one() == 1"
    tests = {"__init__.py": "", "helper.py": "from task import one", "test_task.py": test}
    assert Task(bench, tests, MODEL).verdicts("def one(): return 2") == ["failed"]


@pytest.mark.parametrize(
    ("test", "cause"),
    [
        ("def test_it(): assert one() == 2", r"test_it: assert 1 == 2 .*line 3"),
        ("def test_it(): task.two()", "test_it: the model has no two"),
        ("def test_it(nothing): pass", "test_it: FixtureLookupError"),
        ("def test_it(: pass", "test_task.py: SyntaxError"),
        ("import numpy", "test_task.py: ModuleNotFoundError: No module named 'numpy'"),
        ("def test_it(): os._exit(0)", "test_it: exited"),
        ("def test_it(): subprocess.run([sys.executable, 'task.py'])", "test_it: PermissionError"),
        ("def test_it(): exec(open('task.py').read(), {})", "test_it: it would run text"),
        ("def test_it(): eval(repr(Box()))", "test_it: it would run text"),
        ("def test_it(): doctest.run_docstring_examples('>>> 1', {})", "test_it: doctest would"),
        ("def test_it(): doctest.testmod(task)", "test_it: doctest would"),
        ("class TestBox(Box):\n def test_it(self): pass", "TestBox extends a class of the hand-in"),
        ("class Case(Box, unittest.TestCase): pass", "Case has bases both from"),
        (
            "def test_it():\n go = threading.Barrier(2)\n"
            " calling = lambda: (go.wait(), one(), go.wait(1))\n"
            " for _ in 'ab': threading.Thread(target=calling).start()\n"
            " [each.join() for each in threading.enumerate()[1:]]",
            "test_it: it calls the hand-in from several threads",
        ),
        ("", "no test that counts"),
    ],
    ids=lambda value: value[:25],
)
def test_a_refusal_names_the_test_and_the_cause(bench, test, cause):
    imports = (
        "import doctest, os, subprocess, sys, task, threading, unittest\nfrom task import Box, one"
    )
    with pytest.raises(InputError, match=cause):
        Task(bench, f"{imports}\n{test}", MODEL)


def test_a_star_never_lets_the_standard_library_answer_for_a_hand_in(bench):
    tests = "from task import *\ndef test_it(): assert gcd(4, 6) == 2"
    with pytest.raises(InputError, match="test_it: the model takes gcd from the standard library"):
        Task(bench, tests, "from math import gcd")
    renamed = Task(bench, tests.replace("gcd", "divisor"), "from math import gcd as divisor")
    assert renamed.verdicts("def divisor(a, b): return 1") == ["failed"]


def test_a_hand_in_may_mark_the_tests_objects_and_look_at_each_pair(bench):
    tests = """
        from task import visit
        class Node: size = 1
        def test_it(tmpdir):
            nodes = [Node() for _ in range(400)]
            assert visit(nodes, tmpdir.join("note")) == 400 and tmpdir.join("note").read() == ""
            assert not vars(nodes[0])
    """
    model = "def visit(nodes, path):\n open(path, 'w').close()\n return sum(n.size for n in nodes)"
    task = Task(bench, tests, model)
    assert task.plan.tests[0].round_trips > 2 * 400 * 400
    marking = "_seen for n in nodes if not hasattr(n, '_seen') and [setattr(n, '_seen', 1)]"
    assert task.verdicts(model.replace("size for n in nodes", marking)) == ["passed"]


def test_tests_that_never_meet_the_model_are_refused(bench):
    with pytest.raises(InputError, match="import nothing of the model solution, which has task"):
        Task(bench, "def test_it(): pass", MODEL)
