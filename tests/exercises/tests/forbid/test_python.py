import pytest

from grader.errors import InputError
from grader.exercises.tests.forbid.inspectors import Inspector
from grader.exercises.tests.forbid.rules import Rule, check_rules
from grader.model.hand_in import SourceFile

F = "def f(x):\n  "
TREE = "class T:\n def __init__(s, l=None): s.left = l\n"
CASES = [
    ("sorted", F + "return sorted(x) # BREACH"),
    ("sorted()", F + "return map(sorted, x) # BREACH"),
    ("sorted", F + "'''sorted(x)'''\n  return 'sorted' # sorted(x)"),
    ("sorted", "def sorted(x): return x\n" + F + "return sorted(x)"),
    ("sorted", F + "sorted = x\n  return sorted"),
    ("sorted", "def g(sorted): pass\n" + F + "return g(sorted(x)) # BREACH"),
    ("sorted", "sorted = sorted # BREACH\n" + F + "return sorted(x)"),
    ("sorted", "def f(x, s=sorted): return s(x) # BREACH"),
    ("sorted", "import builtins as b\n" + F + "return b.sorted(x) # BREACH"),
    ("sorted", "from builtins import sorted as s\n" + F + "return s(x) # BREACH"),
    ("sorted", F + "return __builtins__['sorted'](x) # BREACH"),
    ("sorted", F + "return getattr(__import__('builtins'), 'sorted')(x) # BREACH"),
    ("sorted", F + "return eval('sorted(x)') # BREACH"),
    ("sorted", F + "return eval('sor' + 'ted')(x) # DOUBT"),
    ("sorted", "import builtins\n" + F + "return getattr(builtins, x) # DOUBT"),
    ("sorted", F + "return getattr(x, x.name)"),
    ("sorted", F + "return f'{sorted(x)}' # BREACH"),
    ("sorted", "def g(x): return sorted(x) # BREACH\n" + F + "return globals()['g'](x)"),
    ("sorted", "def other_task(x): return sorted(x)\n" + F + "return x"),
    ("sorted", F + "pass\ndef test_f(): assert f([]) == sorted([])\ntest_f()"),
    ("sorted", F + "pass\nwant = sorted([1])\nprint(f([1]) == want, sorted([]))"),
    ("sorted", F + "pass\nif __name__ == '__main__':\n  f(sorted([]))"),
    ("sorted", "T = []\nT.append(sorted) # BREACH\n" + F + "return T[0](x)"),
    ("sorted", "def i():\n global s\n s = sorted\ni()\n" + F + "return s(x) # BREACH"),
    ("sorted", "n = 0\ndef test():\n global n\n n = sorted([])\n" + F + "return n"),
    ("sorted", "class A:\n def __iter__(s): return sorted(s) # BREACH\n" + F + "return A()"),
    ("sorted", "class A:\n def g(s): return sorted(s) # BREACH\n" + F + "return x(A()).g()"),
    ("sorted", "def sorted(): ...\ndel sorted\n" + F + "return sorted(x) # DOUBT"),
    ("sorted", "if False: sorted = None\n" + F + "return sorted(x) # DOUBT"),
    ("sorted", F + "return print.__self__.sorted(x) # BREACH"),
    ("os", "import random\n" + F + "random._os.getpid() # BREACH"),
    ("sort", F + "getattr(x, 'so' + 'rt')() # DOUBT"),
    ("list set", "def f(x: list[int]) -> set: return [*x]"),
    ("str list", F + "return ''.join([].copy())"),
    ("heapq", "import heapq\n" + F + "return x"),
    ("heapq", "from heapq import *\n" + F + "heapify(x) # BREACH"),
    ("heapq", F + "import _heapq\n  _heapq.heapify(x) # BREACH"),
    ("heapq", "import importlib\n" + F + "importlib.import_module('heapq') # BREACH"),
    ("heapq", "import sys\n" + F + "sys.modules['heapq'] # BREACH"),
    ("math.sqrt", "import math\n" + F + "return math.floor(x)"),
    ("math.sqrt", "import math\nm = math\n" + F + "return m.sqrt(x) # BREACH"),
    ("sqrt", "from math import *\n" + F + "return sqrt(x) # BREACH"),
    ("os.path", "import os.path as p\n" + F + "return p.join(x) # BREACH"),
    ("list.sort", F + "x.sort() # BREACH"),
    (".sort()", F + "(x\n   .sort()) # BREACH"),
    ("sort", "def sort(x): pass\n" + F + "sort(x)"),
    ("sort", "class A:\n def sort(s): pass\n" + F + "A().sort()"),
    ("sort", "class A:\n def sort(s): pass\n" + F + "x.sort() # DOUBT"),
    ("sort", "class A:\n def sort(s): s.items.sort() # BREACH\n def __init__(s): s.items = []\n"
     + F + "A().sort()"),
    ("list.count", F + "return 'a'.count(x)"),
    ("list.count", F + "return x.count(1) # DOUBT"),
    ("recursion", F + "return x and f(x - 1) # BREACH"),
    ("recursion", "def g(x): return f(x)\n" + F + "return g(x) # BREACH"),
    ("recursion", "g = lambda n: n and g(n - 1) # BREACH\n" + F + "return g(x)"),
    ("recursion", F + "return list(map(f, x)) # BREACH"),
    ("recursion", F + "def g(): g() # BREACH\n  g()"),
    ("recursion", F + "f.calls = 1\n  return f.calls"),
    ("recursion", "def g(): g()\n" + F + "return eval(x)"),
    ("recursion", TREE + " def h(s): return s.h() # BREACH\n" + F + "T().h()"),
    ("recursion", TREE + " def h(s): return s.left.h() # DOUBT\n" + F + "T(x).h()"),
    ("recursion", TREE + " def h(s): return s.left.h() # BREACH\n" + F + "x.left = T(); x.h()"),
    ("recursion", TREE + " def pop(s): return s.left.pop()\n" + F + "T(x).pop()"),
    ("recursion", TREE + "class U(T):\n def __init__(s): super().__init__()\n" + F + "U()"),
    ("recursion", "import math\ndef sqrt(x): return math.sqrt(x)\n" + F + "sqrt(x)"),
]  # fmt: skip


@pytest.mark.parametrize(("forbid", "text"), CASES)
def test_one_file(judged, forbid, text):
    judged("python", forbid, "f", {"a.py": text})


@pytest.mark.parametrize(
    "text",
    [
        "n = input()\nif __name__ == '__main__':\n  print(sum(n)) # BREACH",
        "sum = sum([1]) # BREACH",
        "sum = 0\nfor n in input():\n  sum += 1\nprint(sum)",
    ],
)
def test_all_of_a_program_counts(judged, text):
    judged("python", "sum", "__main__", {"a.py": text})


@pytest.mark.parametrize(
    "texts",
    [
        {"a.py": F + "pass", "old.py": F + "math.sqrt(x)", "broken.py": "def ("},
        {
            "a.py": "import aid\n" + F + "aid.g()",
            "s/aid.py": "import math\ndef g(): math.e # BREACH",
        },
        {"a.py": "from aid import *\n" + F + "e() # BREACH", "aid.py": "from math import e"},
        {"a.py": "from aid import *", "aid.py": "import math\n" + F + "math.e # BREACH"},
        {"a.py": "from . import aid\n" + F + "aid.g()", "aid.py": "import math\ndef h(): math.e"},
    ],
)
def test_several_files(judged, texts):
    judged("python", "math", "f", texts)


def test_a_source_that_is_too_deep_needs_a_look_and_harms_no_other(bench, judged):
    rule = Rule(Inspector("python"), ("sorted",), ("f",))
    (finding,) = rule.judge(bench, [SourceFile("a.py", "x = 1" + " + 1" * 20_000)], ["a.py"])
    assert (finding.code, finding.needs_a_look) == ("unchecked_rule", True)
    judged("python", "sorted", "f", {"a.py": F + "sorted(x) # BREACH"})


def check(bench, forbid, text=F + "pass"):
    rule = Rule(Inspector("python"), tuple(forbid), ("f",))
    check_rules(bench, [(rule, [SourceFile("a.py", text)])])


@pytest.mark.parametrize("entry", ["sortd", "math.root", "numpy", "list.order", "", "a b", "f"])
def test_an_entry_that_means_nothing_is_refused(bench, entry):
    known = "sorted sort str.split Counter deque.pop os.path.join Recursion java.util.Arrays"
    with pytest.raises(InputError, match=f"^`{entry}` in `forbid` names nothing"):
        check(bench, [*known.split(), entry])


def test_a_model_that_breaks_its_rule_is_refused(bench):
    with pytest.raises(InputError, match=r"model solution breaks .* a.py, line 2 uses `min`"):
        check(bench, ["min"], F + "return min(x)")
