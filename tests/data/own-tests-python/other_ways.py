"""Appended to the model: as correct, by other means."""

import typing


def count_words(text):
    counts = collections.defaultdict(int)
    for word in text.split():
        counts[word] += 1
    return counts


def evens(limit):
    return (number for number in range(0, limit, 2))


class Point(typing.NamedTuple):
    x: int
    y: int


class Grid(list):
    pass


def grid(size):
    return Grid([0] * size for _ in range(size))


def half(number):
    return fractions.Fraction(number, 2)


class adder:
    def __init__(self, amount):
        self.amount = amount

    def __call__(self, number):
        return number + self.amount


class Stack(collections.UserList):
    def push(self, item):
        self.data.append(item)


def sum_input():
    return sum(map(int, sys.stdin.read().split()))


def greet():
    sys.stdout.write(f"Hello, {input('Name? ')}\n")
    sys.stderr.write("done\n")


def count_lines(path):
    with open(path) as file:
        return sum(1 for _ in file)
