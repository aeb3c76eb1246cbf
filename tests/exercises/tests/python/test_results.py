"""What a result tells a student."""

import msgspec
import pytest

from grader.exercises.tests.records import TestResult
from grader.model.run import Failure, Location
from tests.exercises.tests.python.support import Task, work

TESTS = """\
    import unittest
    import pytest
    from task import Account, digits, mean

    def test_mean(): assert mean([1, 2], exact=True) == 1.5, "half way"
    def test_long(): assert list(range(5000)) == digits(5000)
    def test_empty():
        with pytest.raises(Exception):
            mean([])
    def test_exists(): assert callable(mean)
    class Case(unittest.TestCase):
        def test_account(self):
            account = Account("Ada")
            account.pay(5)
            self.assertLess(4, account.balance)
"""
MODEL = """
    def mean(numbers, exact=False): return sum(numbers) / len(numbers)
    def digits(count): return list(range(count))
    class Account:
        def __init__(self, name): self.balance = 0
        def pay(self, amount): self.balance += amount
"""


@pytest.fixture(scope="module")
def task(bench):
    return Task(bench, TESTS, MODEL)


def test_a_wrong_value(task):
    result = task.results(MODEL.replace("return sum(numbers) /", "print(numbers); return 3 //"))[
        "test_mean"
    ]
    assert (result.verdict, result.call) == ("failed", "mean([1, 2], exact=True)")
    assert (result.got, result.relation, result.expected) == ("1", "==", "1.5")
    assert result.message.startswith("half way") and result.output == "[1, 2]\n"
    assert result.place == Location("test_task.py", 5, "test_mean")


def test_long_values_are_cut_to_where_they_differ(task):
    result = task.results(MODEL.replace("list(range(count))", "[n % 4000 for n in range(count)]"))[
        "test_long"
    ]
    assert "3999, 0, 1" in result.got and "3999, 4000" in result.expected
    assert len(result.got) < 2010 and result.call == "digits(5000)"


def test_the_steps_of_an_object(task):
    result = task.results(MODEL.replace("+=", "-="))["Case::test_account"]
    assert result.calls == ("Account('Ada')", "Account('Ada').pay(5)")
    assert result.call == "Account('Ada').balance"
    assert (result.got, result.relation, result.expected) == ("-5", ">", "4")


def test_an_exception_has_the_students_frames_alone(task):
    hand_in = (
        "import json\ndef read(): return json.loads('')\ndef digits(count):\n    return read()"
    )
    result = task.results(hand_in)["test_long"]
    assert (result.verdict, result.call) == ("crashed", "digits(5000)")
    assert result.failure == Failure("JSONDecodeError", "Expecting value: line 1 column 1 (char 0)")
    assert result.trace == (Location("task.py", 2, "read"), Location("task.py", 4, "digits"))


def test_a_missing_name_costs_the_tests_that_need_it(task):
    results = task.results(MODEL.replace("mean", "average")).values()
    assert [each.verdict for each in results] == [
        "missing",
        "passed",
        "missing",
        "missing",
        "passed",
    ]
    assert {each.message for each in results} == {"mean", ""}


def test_a_missing_or_broken_file(task):
    assert {(r.verdict, r.message) for r in task.results({"other.py": ""}).values()} == {
        ("missing", "task")
    }
    result = task.results("x = 1\ndef mean(:")["test_mean"]
    assert (result.verdict, result.trace[0].line) == ("not_compiled", 2)


def test_what_works_at_home_passes(task):
    hand_in = f"\n    import numpy{MODEL}\n    print(mean([int(input())]))\n"
    assert set(task.verdicts(work({"a/Task.py": hand_in}, paths={"task.py": "a/Task.py"}))) == {
        "passed"
    }


def test_all_text_of_the_guest_is_capped_and_can_be_stored(task):
    hand_in = """
        flood = "\\ud800" * 10**6
        class Account:
            def __init__(self, name):
                print("x" * 10**7)
                raise type("E" * 999, (Exception,), {})(flood)
        class Loud: __repr__ = lambda self: flood
        def mean(*_, **__): return Loud()
        def digits(count): return flood
    """
    results = list(task.results(hand_in).values())
    stored = msgspec.json.encode(results)
    assert len(stored) < 30_000 and msgspec.json.decode(stored, type=list[TestResult]) == results


def test_chance_is_the_same_every_time(bench):
    tests = "import random\nfrom task import draw\ndef test_it(): assert draw(random.random())"
    task = Task(bench, tests, "def draw(number): return True")
    hand_in = """
        import random
        def draw(number):
            print(number, random.random(), random.Random().random(), {*"abc"}, object())
    """
    first, second = (task.results(hand_in)["test_it"] for _ in range(2))
    assert first == second and len(set(first.output.split()[:3])) == 3


def test_a_comparison_that_holds_is_not_blamed(bench):
    tests = "from task import one\ndef test_it(): assert one() == 1 and isinstance(one(), int)"
    result = Task(bench, tests, "def one(): return 1").results("def one(): return 1.0")["test_it"]
    assert (result.verdict, result.call, result.expected) == ("failed", "one()", "")


def test_a_misspelt_name_is_shown_beside_the_missing_one(task):
    results = task.results(MODEL.replace("def digits", "def Digit").replace("def pay", "def pays"))
    assert [(each.message, each.got) for each in results.values() if each.verdict == "missing"] == [
        ("digits", "Digit"),
        ("Account.pay", "Account.pays"),
    ]


def test_the_build_names_what_was_used_and_left_out(task):
    files = {"task.py": "import numpy\nfrom own import *\ninput()", "own.py": MODEL, "old.py": "("}
    sitting = task.sit(files)
    assert {result.verdict for result in sitting.run()} == {"passed"}
    assert sitting.build().used == ("task.py", "own.py")
    assert [each.code for each in sitting.build().findings] == ["unguarded_code", "unused_import"]
    (sitting := task.sit("def mean(a)\n")).run()
    assert [each.code for each in sitting.build().findings] == ["compile_error"]


def test_a_variant_can_stop_at_its_first_failure(task):
    variant = work(MODEL.replace("range(count)", "range(1)")).sources
    results = task.sit(MODEL).run_variant(variant, stop_at_failure=True)
    assert [result.verdict for result in results] == ["passed", "failed"]


def test_a_syntax_error_is_named_although_all_tests_are_hidden(bench):
    hidden = "from task import f\ndef test_f(): assert f(987654) == 1"
    sitting = Task(bench, {}, "def f(n): return 1", hidden).sit("def f(n):\n    return (1")
    assert sitting.run()[0].verdict != "passed"
    (finding,) = sitting.build().findings
    assert (finding.code, finding.location) == ("compile_error", Location("task.py", 2))
