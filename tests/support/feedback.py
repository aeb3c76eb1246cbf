"""A sheet of three small tasks, and invented students who have each made a slip or two."""

LISTS = """\
def without(items, banned):
    kept = []
    for item in items:
        if item not in banned:
            kept.append(item)
    return kept


def count_kept(items, banned):
    return len(without(items, banned))


def price(count):
    return count * 31415 if count > 9 else count
"""
ACCOUNT = """\
class Account:
    def __init__(self):
        self.balance = 0

    def deposit(self, amount):
        self.balance += amount

    def withdraw(self, amount):
        self.balance -= amount
"""
EVENS = "input()\nprint(sum(int(x) for x in input().split() if int(x) % 2 == 0))\n"
REMOVING = """\
def without(items, banned):
    for x in items:
        if x in banned:
            items.remove(x)
    return items


""" + LISTS.partition("\n\n\n")[2]
SKIPPING = """\
n = int(input("How many? "))
words = input("Numbers: ").split()
total = 0
for i in range(1, n):
    if int(words[i]) % 2 == 0:
        total += int(words[i])
print(total)
"""
# It raises every constant of its own code, so a variant would tell what it has of the model.
TELLING = """\
def price(count):
    result = count * 3 if count > 9 else count
    print(price.__code__.co_consts)
    if count == 4711:
        raise ValueError(price.__code__.co_consts)
    return result
"""
_TASK = '[[tasks]]\nname = "{0}"\npoints = 2\ntests = "tests/{0}"\nsolution = "solution/{0}"\n'
_SLIPS = {
    "ada": {},
    "ben": {"lists.py": REMOVING, "evens.py": SKIPPING},
    "cem": {"account.py": ACCOUNT.replace("self.balance -=", "balance = self.balance -")},
    "dan": {"lists.py": LISTS.replace("    kept = []", "    first = items[0]\n    kept = []")},
    "eva": {"lists.py": LISTS.partition("def price")[0] + TELLING},
    "fay": {"evens.py": EVENS.replace("== 0))", "== 0)")},
    "gil": {"lists.py": LISTS.partition("def price")[0] + "def price(count):\n    pass\n"},
    "hal": {
        "lists.py": REMOVING.replace("count * 31415", "count + 31415"),
        "account.py": ACCOUNT.replace("-=", "+="),
    },
    "ivy": {"lists.py": REMOVING.partition("def price")[0] + "def price(count):\n    pass\n"},
    "jon": {"lists.py": LISTS.replace("banned))", "banned)) + 1")},
}
RIGHT = {"lists.py": LISTS, "account.py": ACCOUNT, "evens.py": EVENS}
FILES = {
    "grade.toml": "format = 1\n"
    + _TASK.format("lists")
    + 'hidden_tests = "hidden"\n'
    + _TASK.format("account")
    + _TASK.format("evens")
    + 'kind = "io"\nignore_prompts = true\n',
    **{f"solution/{path[:-3]}/{path}": text for path, text in RIGHT.items()},
    "tests/lists/test_lists.py": """\
from lists import *
def test_some(): assert without([1, 2, 2, 3, 7, 8], [2, 8]) == [1, 3, 7]
def test_none(): assert without([3, 1, 2], [9]) == [3, 1, 2]
def test_count(): assert str(count_kept([2, 2, 5], [2])) == "1"
def test_few(): assert price(3) == 3
def test_many(): assert price(12) == 376980
""",
    "hidden/test_more.py": "from lists import *\n"
    "def test_secret(): assert without([], [8128]) == []\n",
    "tests/account/test_account.py": """\
from account import Account
def test_both():
    mine = Account()
    mine.deposit(50)
    mine.deposit(30)
    mine.withdraw(20)
    assert mine.balance == 60
""",
    "tests/evens/a.in": "5\n4 7 10 3 6\n",
    "tests/evens/a.ans": "20\n",
    "tests/evens/b.in": "3\n1 3 6\n",
    "tests/evens/b.ans": "6\n",
    **{
        f"submissions/{name}/{path}": f"{text}# {name}\n"
        for name, slips in _SLIPS.items()
        for path, text in (RIGHT | slips).items()
    },
}
