import asyncio
import collections.abc
import copy
import dataclasses
import datetime
import decimal
import enum
import fractions
import inspect
import json
import math
import types
import unittest

import pytest
import shop
from shop import *

ONE = Money(1)
VALUES = [None, True, 1.0, -0.0, 10**5000, 2j, "ä\ud800", b"\0\xff", (), range(3), frozenset({(1,)})]
VALUES += [bytearray(b"a"), collections.deque([1], 2), {(1, 2): {3}}, collections.OrderedDict(a=1)]


@pytest.mark.parametrize("value", VALUES, ids=range(len(VALUES)))
def test_a_value_keeps_its_type(value):
    assert apply(type, value) is type(value)
    assert apply(copy.copy, value) == value


@pytest.mark.parametrize("value", [[1], {"a": 1}, {1}, (1, [2]), "some text", object()], ids=range(6))
def test_an_argument_comes_back_as_itself(value):
    assert same(value) is value


def test_not_a_number():
    assert math.isnan(same(math.nan))


def test_a_change_in_place():
    numbers = [1, 2]
    double_all(numbers)
    assert numbers == [2, 4]


def test_a_change_of_type_in_place():
    numbers = [0.0, False]
    double_all(numbers)
    assert type(numbers[1]) is int


def test_no_change_in_place():
    numbers = [1, 2]
    assert doubled(numbers) is not numbers
    assert numbers == [1, 2]


def test_rows_are_apart():
    rows = grid(2)
    rows[0][0] = 1
    assert isinstance(rows, list) and rows == [[1, 0], [0, 0]]


def test_a_result_is_a_copy():
    basket = Basket([1])
    basket.items.append(2)
    assert len(basket) == 1


def test_an_argument_stays_shared():
    rows = [[1], [2]]
    view = View(rows)
    rows[1].append(4)
    assert view.total() == 7
    view.blank()
    assert rows == [[0], [2, 4]]


def test_a_circle_and_great_depth():
    circle = []
    circle.append(circle)
    assert apply(len, circle) == 1
    chain = None
    for number in range(20_000):
        chain = (number, chain)
    assert apply(len, chain) == 2


def test_a_kind_of_dict():
    counts = count_words("a b a")
    assert isinstance(counts, dict) and counts == {"a": 2, "b": 1} and counts["c"] == 0


def test_any_iterable():
    assert list(evens(5)) == [0, 2, 4] and 2 in evens(5) and 3 not in evens(5)


def test_a_generator():
    numbers = naturals()
    assert inspect.isgenerator(numbers) and isinstance(numbers, collections.abc.Iterator)
    assert [next(numbers), next(numbers), numbers.send(5)] == [0, 1, 6]


def test_functions():
    assert adder(2)(3) == 5 and callable(adder(1))
    assert apply(sorted, [1, 2], key=adder(0), reverse=True) == [2, 1]
    assert isinstance(doubled, types.FunctionType) and doubled.__name__ == "doubled"
    assert list(inspect.signature(doubled).parameters) == ["numbers"]


def test_a_docstring():
    assert doubled.__doc__ == "Returns a new list."


def test_the_source():
    assert "while" not in inspect.getsource(adder if inspect.isfunction(adder) else doubled)


def test_a_decorator():
    calls = []

    @remembered
    def fibonacci(number):
        calls.append(number)
        return number if number < 2 else fibonacci(number - 1) + fibonacci(number - 2)

    assert fibonacci(10) == 55 and fibonacci.__name__ == "fibonacci"
    assert len(calls) == 11


def test_an_exception_of_its_own():
    with pytest.raises(ValueError, match="2 tea too few") as caught:
        take({"tea": 1}, "tea", 3)
    assert isinstance(caught.value, ShopError) and caught.type is OutOfStock
    assert (caught.value.item, caught.value.args) == ("tea", ("2 tea too few",))


def test_a_standard_exception():
    with pytest.raises(KeyError) as caught:
        take({}, "tea", 1)
    assert type(caught.value) is KeyError and caught.value.args == ("tea",)
    with pytest.raises(FileNotFoundError) as caught:
        count_lines("nowhere")
    assert (caught.value.errno, caught.value.filename) == (2, "nowhere")


def test_a_cause():
    with pytest.raises(ShopError) as caught:
        parse("{")
    assert isinstance(caught.value.__cause__, json.JSONDecodeError)


def test_an_exception_of_the_test():
    class Own(Exception):
        pass

    def fail():
        raise error

    error = Own(1)
    with pytest.raises(Own) as caught:
        apply(fail)
    assert caught.value is error


def test_an_enum():
    assert issubclass(Size, enum.Enum) and isinstance(Size.SMALL, Size)
    assert Size(2) is Size.LARGE is Size["LARGE"] and Size.SMALL in Size
    assert [size.name for size in Size] == ["SMALL", "LARGE"] and Size.SMALL != 1


def test_an_enum_of_numbers():
    assert Level.HIGH == 2 and Level.LOW + 1 == 2 and isinstance(Level.LOW, int)


def test_a_named_tuple():
    x, y = point = Point(1, y=2)
    assert point == (1, 2) == (x, y) and point.y == 2 and point._replace(x=2) == Point(2, 2)
    assert {point: 1}[1, 2] == 1


def test_a_dataclass():
    item = Item(3)
    assert dataclasses.is_dataclass(item) and item == Item(3, "tea") and item < Item(4)
    assert dataclasses.asdict(item) == {"price": 3, "name": "tea"}
    assert dataclasses.replace(item, price=4).price == 4
    with pytest.raises(dataclasses.FrozenInstanceError):
        item.price = 1


def test_operators(money):
    assert money + ONE > money and money != Money(9) and sum([money, money]) == 2 * money.cents
    assert max([ONE, Money(7)]).cents == 7 and f"{Money(150):.1f}" == "1.5"


def test_hashes():
    assert len({Money(1), Money(1), ONE}) == 1
    assert same({Money(2): "two"})[Money(2)] == "two"


def test_a_repr_that_can_be_evaluated():
    assert eval(repr(ONE)) == ONE


@pytest.mark.parametrize("amount", [Money(1), Money(2)], ids=repr)
def test_parameters_from_the_hand_in(amount):
    assert type(amount) is Money and vars(amount) == {"cents": amount.cents}


def test_a_container():
    basket = Basket.of(1).add(2)
    assert basket.add(3) is basket and list(basket) == [1, 2, 3] and 2 in basket and not Basket()
    assert not hasattr(basket, "__getitem__") and not callable(basket)
    with pytest.raises(AttributeError):
        basket.items = []


def test_a_copy_of_an_object():
    basket = Basket([1])
    copy.deepcopy(basket).add(2)
    assert len(basket) == 1


def test_a_context_manager():
    with Basket([1]) as basket:
        raise KeyError
    assert len(basket) == 0
    with pytest.raises(IndexError), basket:
        raise IndexError


def test_a_wide_fixture(shared_basket):
    assert len(shared_basket.add("milk")) == 2


def test_what_the_last_test_left(shared_basket):
    assert shared_basket.items == ["tea", "milk"]


def test_a_kind_of_list():
    stack = Stack()
    stack.push(1)
    stack.append(2)
    assert len(stack) == 2 and 1 in stack and list(stack) == [1, 2] and stack.pop() == 2


class Square(Shape):
    def __init__(self, side):
        super().__init__("square")
        self._side = side

    def area(self):
        return self._side**2

    def describe(self):
        return super().describe().upper()


def test_a_subclass_in_the_tests():
    assert Square(2).describe() == "SQUARE OF 4" and isinstance(Square(1), Shape)


def test_an_abstract_class():
    with pytest.raises(TypeError):
        Shape("blob")


@dataclasses.dataclass
class Node:
    next: object = None


def test_objects_of_the_tests():
    first = Node(Node())
    assert length_of(first) == 2 and first.next.seen
    assert apply(dataclasses.asdict, Node(1)) == {"next": 1}


def test_standard_values():
    assert due(datetime.date(2020, 2, 28), 2) == datetime.date(2020, 3, 1)
    noon = datetime.datetime(2020, 1, 1, 12, tzinfo=datetime.timezone.utc)
    assert due(noon, 1) - noon == datetime.timedelta(1)
    assert third() == (fractions.Fraction(1, 3), decimal.Decimal("0.33"))


def test_approx():
    assert half(1) == pytest.approx(0.5) and [half(3)] == pytest.approx([1.5])


def test_a_coroutine():
    steps = fetched(1)
    with pytest.raises(StopIteration) as caught:
        steps.send(None)
    assert caught.value.value == 2 and asyncio.run(fetched(2)) == 3


def test_a_variable_of_the_module():
    shop.LOG.clear()
    log = shop.LOG
    note("sold")
    assert log == ["sold"] and not hasattr(shop, "nothing")


@pytest.mark.skip
def test_skipped():
    assert False


@pytest.mark.xfail
def test_expected_to_fail():
    assert half(1) == 7


class TestCase(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.money = Money(5)

    def test_subtests(self):
        for number in (2, 3):
            with self.subTest(number=number):
                self.assertAlmostEqual(half(number), number / 2)

    def test_assertions(self):
        self.assertEqual(self.money, Money(5))
        self.assertCountEqual(Basket([2, 1]), [1, 2])
        self.assertIsInstance(self.money, Money)
        with self.assertRaisesRegex(ShopError, "no order"):
            parse("")
