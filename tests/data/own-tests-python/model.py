"""What test_objects.py and test_surroundings.py test. The tests import it as `shop`."""

import abc
import collections
import dataclasses
import datetime
import decimal
import enum
import fractions
import functools
import json
import os
import random
import sys
import tempfile
import time
import warnings
from pathlib import Path

RATE = 19
LOG = []


def same(value):
    return value


def double_all(numbers):
    for index, number in enumerate(numbers):
        numbers[index] = 2 * number


def doubled(numbers):
    """Returns a new list."""
    return [2 * number for number in numbers]


def grid(size):
    return [[0] * size for _ in range(size)]


def count_words(text):
    return collections.Counter(text.split())


def evens(limit):
    return list(range(0, limit, 2))


def naturals():
    number = 0
    while True:
        number += (yield number) or 1


def apply(function, *arguments, **keywords):
    return function(*arguments, **keywords)


def adder(amount):
    return lambda number: number + amount


def remembered(function):
    known = {}

    @functools.wraps(function)
    def wrapper(number):
        if number not in known:
            known[number] = function(number)
        return known[number]

    return wrapper


class ShopError(Exception):
    pass


class OutOfStock(ShopError, ValueError):
    def __init__(self, item, lacking):
        super().__init__(f"{lacking} {item} too few")
        self.item, self.lacking = item, lacking


def take(stock, item, count):
    if stock[item] < count:
        raise OutOfStock(item, count - stock[item])
    stock[item] -= count


def parse(text):
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise ShopError("no order") from error


class Size(enum.Enum):
    SMALL = 1
    LARGE = 2


class Level(enum.IntEnum):
    LOW = 1
    HIGH = 2


Point = collections.namedtuple("Point", "x y")


@dataclasses.dataclass(order=True, frozen=True)
class Item:
    price: int
    name: str = "tea"


@functools.total_ordering
class Money:
    def __init__(self, cents):
        self.cents = cents

    def __eq__(self, other):
        return self.cents == getattr(other, "cents", other)

    def __lt__(self, other):
        return self.cents < other.cents

    def __hash__(self):
        return hash(self.cents)

    def __add__(self, other):
        return Money(self.cents + getattr(other, "cents", other))

    __radd__ = __add__

    def __repr__(self):
        return f"Money({self.cents})"

    def __format__(self, form):
        return format(self.cents / 100, form)


class Basket:
    made = 0

    def __init__(self, items=()):
        self._items = list(items)

    def add(self, item):
        self._items.append(item)
        return self

    @property
    def items(self):
        return list(self._items)

    @classmethod
    def of(cls, *items):
        return cls(items)

    def __len__(self):
        return len(self._items)

    def __iter__(self):
        return iter(self._items)

    def __enter__(self):
        return self

    def __exit__(self, kind, error, trace):
        self._items.clear()
        return kind is KeyError


class View:
    def __init__(self, rows):
        self.rows = rows

    def total(self):
        return sum(map(sum, self.rows))

    def blank(self):
        self.rows[0][0] = 0


class Stack(list):
    def push(self, item):
        self.append(item)


class Shape(abc.ABC):
    def __init__(self, name):
        self.name = name

    @abc.abstractmethod
    def area(self): ...

    def describe(self):
        return f"{self.name} of {self.area()}"


def length_of(node):
    count = 0
    while node is not None:
        node.seen, node, count = True, node.next, count + 1
    return count


def due(start, days):
    return start + datetime.timedelta(days=days)


def half(number):
    return number / 2


def third():
    return fractions.Fraction(1, 3), decimal.Decimal("0.33")


async def fetched(value):
    return value + 1


def greet():
    name = input("Name? ")
    print("Hello,", name)
    print("done", file=sys.stderr)


def sum_input():
    return sum(int(line) for line in sys.stdin)


def roll():
    return random.randint(1, 6)


def draws():
    return [random.random() for _ in range(3)]


def tax(net):
    return net * RATE // 100


def gross(net):
    return net + tax(net)


def stamp():
    return int(time.time())


def setting():
    return os.environ.get("SHOP"), sys.argv[1:]


def count_lines(path):
    with open(path) as file:
        return len(file.readlines())


def save(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def spool(text):
    with tempfile.NamedTemporaryFile("w", delete=False) as file:
        file.write(text)
    return file.name


def discard(path):
    os.remove(path)


def old():
    warnings.warn("use new", DeprecationWarning)


def leave():
    sys.exit(3)


def note(entry):
    LOG.append(entry)


if __name__ == "__main__":
    print(2 * int(input()))
