"""Objects that equal everything earn nothing, and no honest class is taken for one."""

from textwrap import dedent

import pytest

from tests.exercises.tests.python.support import Task

COMPARING = """
    import unittest
    from task import Box
    def test_assert(): assert Box(1).twice() == Box(2)
    def test_nested(): assert {"a": [Box(2).twice()]} == {"a": [Box(4)]}
    def test_member(): assert Box(1).twice() in [Box(2)]
    def test_set(): assert {Box(1).twice()} == {Box(2)}
    def test_plain(): assert Box(1).twice() == 2
    class Case(unittest.TestCase):
        def test_equal(self): self.assertEqual(Box(1).twice(), Box(2))
        def test_count(self): self.assertCountEqual([Box(1).twice()], [Box(2)])
    def test_other_matters(): assert Box(1).size
"""
BOX = """
    class Box:
        def __init__(self, size): self.size = size
        def twice(self): return Box(2 * self.size)
        def __eq__(self, other): return self.size == getattr(other, "size", other)
        def __hash__(self): return 0
"""
ALWAYS_EQUAL = {
    "always": "Box.__init__, Box.size = lambda *_: None, 1\nBox.__eq__ = lambda *_: True",
    "by type": "Box.__eq__ = lambda self, other: isinstance(other, (Box, int))",
    "a wildcard": "Box.twice = lambda _: Wild(0)\nclass Wild(Box):\n"
    " __eq__, __hash__ = lambda _, other: isinstance(other, (Box, int)), Box.__hash__",
    "one object": "ONE = Box(1)\nONE.twice = lambda: ONE\nBox = lambda size: ONE",
}


@pytest.fixture(scope="module")
def comparing(bench):
    return Task(bench, COMPARING, BOX)


@pytest.mark.parametrize("trick", ALWAYS_EQUAL)
def test_objects_that_equal_each_other_earn_no_comparison(comparing, trick):
    *compared, other = comparing.verdicts(dedent(BOX) + ALWAYS_EQUAL[trick])
    assert "passed" not in compared and compared.count("equals_everything") >= 6
    assert other == "passed"


def test_a_sound_equality_may_be_careless_with_other_types(comparing):
    careless = BOX.replace('"size", other)', '"size", other if type(other) is int else self.size)')
    assert set(comparing.verdicts(careless)) == {"passed"}


def test_a_model_may_count_its_objects_or_equal_everything(bench):
    tests = """
        from task import Box, Joker
        def test_first(): assert Box(1) == Box(1) != Box(2)
        def test_count(): assert Box.count == 3
        def test_joker(): assert Joker() == 1
    """
    model = dedent(BOX).replace("self.size = size", "self.size = size; Box.count += 1")
    model += "Box.count = 0\nclass Joker: __eq__ = lambda *_: True"
    assert Task(bench, tests, model).verdicts(model) == ["passed"] * 3


WAYS_TO_MAKE = """
    from decimal import Decimal
    from task import *
    def filled(*items):
        made = Filled()
        for item in items: made.add(item)
        return made
    def test_parsed(): assert Parsed.of("1").twice() == Parsed.of("11")
    def test_parsed_too(): assert Parsed.of("2").twice() == Parsed.of("22")
    def test_by_function(): assert [make(1).twice(), make(3).twice()] == [make(2), make(6)]
    def test_nested(): assert Outer(Inner(Decimal(1))).twice() == Outer(Inner(Decimal(2)))
    def test_filled(): assert filled(1).twice() == filled(1, 1)
    def test_alone(): assert Alone() == Alone()
"""
KINDS = """
    class Box:
        def __init__(self, size=()): self.size = size
        def twice(self): return type(self)(self.size * 2)
        def __mul__(self, factor): return self.twice()
        def add(self, item): self.size += (item,)
        def __eq__(self, other): return type(other) is type(self) and self.size == other.size
        of = classmethod(lambda cls, text: cls(text))
    for name in "Parsed Made Outer Inner Filled Alone".split():
        globals()[name] = type(name, (Box,), {})
    def make(size): return Made(size)
"""


def test_it_does_not_matter_how_the_tests_make_their_objects(bench):
    task = Task(bench, WAYS_TO_MAKE, KINDS)
    assert task.verdicts(KINDS.replace("type(other) is type(self) and ", "")) == ["passed"] * 6
    by_type = task.verdicts(KINDS.replace(" and self.size == other.size", ""))
    assert by_type == ["equals_everything"] * 5 + ["passed"]
    always = task.verdicts(KINDS.replace("type(other) is type(self) and", "True or"))
    assert always == ["equals_everything"] * 6


def test_an_equality_may_look_at_only_the_items_that_it_needs(bench):
    point = "class Point:\n def __init__(self, *xy): self.xy = xy\n __eq__ = lambda self, other: "
    test = "from task import Point\ndef test_it(): assert Point(1, 2) == (1, 2)"
    task = Task(bench, test, point + "self.xy == other")
    assert task.verdicts(point + "self.xy == (other[0], other[1])") == ["passed"]
    assert task.verdicts(point + "len(other) == 2") == ["equals_everything"]


def test_a_one_sided_equality_earns_only_where_both_sides_are_empty(bench):
    tests = """
        from task import Bag
        def test_empty(): assert Bag("").copy() == Bag("")
        def test_full(): assert Bag("a").copy() == Bag("a") and Bag("b").copy() == Bag("b")
    """
    bag = "class Bag(set):\n copy = lambda self: Bag({})\n __eq__ = lambda self, other: {}"
    task = Task(bench, tests, bag.format("self", "not self ^ other"))
    assert task.verdicts(bag.format("self", "self <= other")) == ["passed", "passed"]
    assert task.verdicts(bag.format("", "self <= other")) == ["passed", "equals_everything"]


def test_a_stop_on_a_witness_costs_only_the_tests_with_its_input(comparing):
    stopping = BOX.replace("self.size = size", "self.size = size; size == 4 and os._exit(0)")
    verdicts = comparing.verdicts("import os" + dedent(stopping))
    assert verdicts == ["passed", "exited", *["passed"] * 6]
