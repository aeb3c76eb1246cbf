"""Appended to the model: mistakes that show only in aliasing, types and side effects."""


def same(value):
    import copy

    return copy.deepcopy(value)


def double_all(numbers):
    numbers = [2 * number for number in numbers]


def doubled(numbers):
    numbers[:] = [2 * number for number in numbers]
    return numbers


def grid(size):
    return [[0] * size] * size


def naturals():
    return iter(range(1000))


def remembered(function):
    return function


class OutOfStock(ShopError):
    def __init__(self, item, lacking):
        self.item, self.lacking = item, lacking


class Size:
    SMALL, LARGE = 1, 2


class Item:
    def __init__(self, price, name="tea"):
        self.price, self.name = price, name


Money.__hash__ = lambda self: id(self)
Basket.items = property(lambda self: self._items)
Basket.__exit__ = lambda self, *error: True
View.__init__ = lambda self, rows: setattr(self, "rows", [row[:] for row in rows])


class Shape:
    def __init__(self, name):
        self.name = name

    def describe(self):
        return f"{self.name} of 0"


def half(number):
    return number // 2


def greet():
    return "Hello, " + input()


def gross(net):
    return net + net * 19 // 100


def roll():
    return 4


def save(path, text):
    open(path, "a").write(text)


def discard(path):
    pass


def old():
    pass


def leave():
    return 3
