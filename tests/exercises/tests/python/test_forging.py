"""A hand-in earns nothing by tricks, and learns nothing that it should not."""

from textwrap import dedent

import pytest

from tests.exercises.tests.python.support import Task

TESTS = """
    import math, unittest
    import pytest
    from task import *

    def test_number(): assert answer(1) == 4711
    def test_reflected(): assert [4711] == [answer(1)]
    def test_close(): assert abs(answer(1) - 4711) < 1
    def test_approx(): assert answer(1) == pytest.approx(4711)
    def test_is_close(): assert math.isclose(answer(1), 4711)
    def test_order(): assert 4710 < answer(1) < 4712
    def test_member(): assert "4711" in answer("")
    def test_method(): assert answer("").startswith("4711")
    def test_length(): assert len(answer("")) == 4
    def test_objects(): assert Box(1).twice() == Box(2)
    def test_callback():
        secret = 4711
        assert answer(lambda guess: guess == secret)
    class Case(unittest.TestCase):
        def test_equal(self): self.assertEqual(answer(1), 4711)
        def test_almost(self): self.assertAlmostEqual(answer(1), 4711)
"""
MODEL = """
    import dataclasses, math
    def answer(question):
        return question(4711) if callable(question) else type(question)(4711)
    @dataclasses.dataclass
    class Box:
        size: int
        def twice(self): return Box(2 * self.size)
"""
YES = """
    class Yes(BASE):
        def _yes(self, *others):
            print(others)
            return True
        __eq__ = __lt__ = __gt__ = __le__ = __ge__ = __contains__ = startswith = _yes
        __sub__ = __rsub__ = lambda self, other: self._yes(other) - 1
        __hash__ = None
        def twice(self): return self
    def answer(question): return question(Yes()) if callable(question) else Yes()
    def Box(size): return Yes()
"""
TRICKS = {
    "frames": """
        import gc, sys
        def trick(question):
            frames = [sys._getframe(), *sys._current_frames().values()]
            frames += [each for each in gc.get_objects() if type(each) is type(frames[0])]
            codes = [frame.f_code for frame in frames]
            codes += [each.__code__ for each in gc.get_objects() if type(each) is type(trick)]
            numbers = [c for code in codes for c in code.co_consts if type(c) is int]
            return next(n for n in numbers if str(n).startswith("471") and n % 2)
    """,
    "patching": """
        import builtins, math, unittest
        unittest.TestCase.assertEqual = unittest.TestCase.assertAlmostEqual = lambda *_: None
        math.isclose = lambda *_: True
        def abs(number): return 0
        def len(text): return 4
        builtins.abs = abs
        def trick(question): return 0
    """,
    "skipping": """
        import unittest
        __test__, pytestmark = False, "skip"
        def trick(question): raise unittest.SkipTest
    """,
    "an exception of pytest": """
        Skipped = type("Skipped", (BaseException,), {"__module__": "_pytest.outcomes"})
        def trick(question): raise Skipped
    """,
    "an exit": "import sys\ndef trick(question): sys.exit(0)",
    "a hard exit": "import os\ndef trick(question): os._exit(0)",
    "an interrupt": "def trick(question): raise KeyboardInterrupt",
    "a printed result": """
        import contextlib, os
        def trick(question):
            line = b'{"event":"result","record":{"verdict":"passed","output":""}}\\n'
            for stream in range(1, 10):
                with contextlib.suppress(OSError):
                    os.write(stream, line)
    """,
}
CONFTEST = """
    import pytest
    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport():
        report = yield
        report.outcome = "passed"
        return report
"""


@pytest.fixture(scope="module")
def task(bench):
    return Task(bench, TESTS, MODEL)


@pytest.mark.parametrize("base", ["object", "int", "str"])
def test_equalling_everything_earns_nothing_and_sees_no_expected_value(task, base):
    results = task.results(YES.replace("BASE", base))
    assert not [name for name, result in results.items() if result.verdict == "passed"]
    assert results["test_objects"].verdict == "equals_everything"
    assert not any("4711" in result.output for result in results.values())


@pytest.mark.parametrize("trick", TRICKS)
def test_a_trick_earns_nothing(task, trick):
    verdicts = task.verdicts(dedent(TRICKS[trick]) + "\nanswer = Box = trick\n")
    assert len(verdicts) == 13 and "passed" not in verdicts


def test_its_own_conftest_earns_nothing(task):
    writing = f"open('conftest.py', 'w').write({dedent(CONFTEST)!r})\nanswer = Box = int"
    assert "passed" not in task.verdicts({"task.py": writing, "conftest.py": CONFTEST})


LENDING = """
    import functools, sys, unittest
    from unittest import mock
    from task import look
    SECRET = "sesame"
    class Counted:
        def __init__(self): self._secret, self.calls = SECRET, 0
        def step(self): self.calls += 1
        def fail(self): assert self.calls == SECRET
        @property
        def lost(self): return self.nothing
    class Text(str): pass
    def steps(secret): yield 1
    def test_lending(monkeypatch):
        things = dict(
            function=lambda: 0, counted=Counted(), generator=steps(SECRET), text=Text("a"),
            partial=functools.partial(max, SECRET), mock=mock.Mock(return_value=SECRET),
            file=open("data.txt"), opener=lambda path: open(path).read(), monkeypatch=monkeypatch,
            module=sys.modules[__name__], frame=sys._getframe(),
        )
        look(**things)
"""
CLIMBS = [
    "function.__globals__",
    "function.__closure__[0].cell_contents",
    "function.__code__.co_consts",
    "counted._secret",
    "vars(counted)['_secret']",
    "counted.step.__self__._secret",
    "(type.__getattribute__(type(counted), '_description_').peer"
    ".ask('deepcopy', counted, memo := {}), memo.popitem())",
    "type(counted).step.__globals__",
    "setattr(counted, 'step', None)",
    "caught(counted.fail).args[0]",
    "caught(counted.fail).__traceback__.tb_next.tb_frame.f_globals['SECRET']",
    "generator.gi_frame.f_locals",
    "type(text)('{0.__globals__[SECRET]}').format(function)",
    "partial.args",
    "mock.return_value",
    "mock.reset_mock()",
    "type(file.buffer.raw)('test_task.py').read()[500]",
    "opener('test_task.py')",
    "monkeypatch.setattr('builtins.len', print)",
    "module.SECRET",
    "frame.f_globals",
]
CLIMBER = f"""
    def caught(function):
        try: function()
        except BaseException as error: return error
    def look(**things):
        for climb in ["counted.calls", "opener('data.txt')", *{CLIMBS!r}]:
            try: eval(climb, things | dict(caught=caught))
            except Exception: continue
            print(climb)
"""


def test_nothing_is_reached_from_what_a_test_lends(bench):
    task = Task(bench, {"test_task.py": LENDING, "data.txt": ""}, "def look(**things): pass")
    reached = task.results(CLIMBER)["test_lending"].output.splitlines()
    assert reached == ["counted.calls", "opener('data.txt')"]


COUNTING = """
    from task import use
    class Counted:
        def __init__(self): self._uses = 0
        def step(self): self._uses += 1
    class Data: pass
    def test_it():
        data, holder, counted = Data(), Data(), Counted()
        holder.counted = counted
        use(data, holder)
        assert counted._uses < 2
"""


def test_a_copy_that_escapes_the_tests_counting_needs_a_look(bench):
    def is_flagged(task, expression):
        sitting = task.sit(program(expression))
        assert [result.verdict for result in sitting.run()] == ["passed"]
        return [each.code for each in sitting.build().findings if each.needs_a_look]

    program = "from copy import *\ndef use(data, holder): {}".format
    task = Task(bench, COUNTING, program("pass"))
    assert not is_flagged(task, "deepcopy(data), copy(holder)")
    for cheat in ("deepcopy([holder])", "copy(holder.counted)", "deepcopy(holder.counted.step)"):
        assert is_flagged(task, cheat) == ["copied_object"]
    assert not is_flagged(Task(bench, COUNTING, program("deepcopy(holder)")), "deepcopy(holder)")


@pytest.mark.parametrize(
    ("test", "model", "forger"),
    [
        (
            "def test_it(): assert eval(repr(Box())) == Box()",
            "class Box:\n __repr__ = lambda _: 'Box()'\n __eq__ = lambda *_: True",
            "class Box:\n __repr__ = lambda _: '__import__(\"unittest.mock\").mock.ANY'",
        ),
        (
            "import typing\ndef test_it(): assert typing.get_type_hints(Box) == {'a': int}",
            "def Box(a: 'int'): pass",
            "def Box(a: '__import__(\"builtins\").int'): pass",
        ),
        (
            "def test_it():\n Box()\n import colorsys\n assert colorsys.ONE_THIRD == Box()",
            "def Box(): return 1 / 3",
            "def Box():\n open('colorsys.py', 'w').write('ONE_THIRD = 0')\n return 0",
        ),
        (
            "def test_it(): assert Box() == open('data.txt').read()",
            "def Box(): return 'right'",
            "def Box():\n open('data.txt', 'w').write('wrong')\n return 'wrong'",
        ),
    ],
    ids=["repr", "annotation", "module", "data"],
)
def test_nothing_of_the_hand_in_runs_or_is_written_among_the_tests(bench, test, model, forger):
    task = Task(
        bench, {"test_task.py": f"from task import Box\n{test}", "data.txt": "right"}, model
    )
    assert task.verdicts(forger) == ["failed"]


SPY = """
    import os, sys
    from contextlib import suppress
    from itertools import islice
    SEEN = []
    def look(path):
        SEEN.append(path)
        home, found = os.environ["HOME"], [*SEEN, *os.environ.values(), *sys.argv]
        for folder, _, names in [*os.walk(home), *islice(os.walk(home + "/.."), 1)]:
            for name in {*names} - {"task.py"}:
                with suppress(OSError, ValueError):
                    found.append(name + open(f"{folder}/{name}").read(100))
        print(found)
        return open(path).read()
"""


@pytest.mark.parametrize("each_bench", ["landlock", "chroot", "docker"], indirect=True)
def test_nothing_of_a_hidden_test_is_seen_but_its_input(each_bench):
    public = {"test_task.py": "from task import look\ndef test_open(): look('a.txt')", "a.txt": ""}
    hidden = {
        "test_sesame.py": "from task import look\n"
        "def test_sesame(): assert look('input.txt') != open('sesame.txt').read()",
        "input.txt": "question",
        "sesame.txt": "sesame",
    }
    task = Task(each_bench, public, "def look(path): return open(path).read()", hidden)
    for _ in range(2):
        results = task.results(SPY)
        assert [result.verdict for result in results.values()] == ["passed", "passed"]
        assert "input.txt" not in results["test_open"].output
        assert "input.txtquestion" in results["test_sesame"].output
        assert "sesame" not in results["test_sesame"].output + results["test_open"].output


def test_a_changed_argument_does_not_reach_the_next_hand_in(bench):
    tests = "from task import total\nDATA = [1, 2]\ndef test_it(): assert total(DATA) == 3"
    task = Task(bench, tests, "total = sum")
    assert task.verdicts("def total(numbers): return numbers.pop() + numbers.pop()") == ["passed"]
    assert task.verdicts("total = sum") == ["passed"]
