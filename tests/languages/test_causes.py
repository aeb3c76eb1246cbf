"""A usual slip is named only where the source shows it."""

import pytest

from grader.languages.causes import with_usual_slip
from grader.messages import message
from grader.model.finding import Finding
from grader.model.hand_in import SourceFile
from grader.model.run import Location

TAKES = "TypeError: A.go() takes 1 positional argument but 2 were given"
UNBOUND = "UnboundLocalError: cannot access local variable 'n' where it is not associated"
NULL = 'NullPointerException: Cannot load from int array because "this.a" is null'
FIELD = "class A {\n int[] a;\n A() {\n  int[] a = {1};\n }\n int f() { return a[0]; }\n%s}"


@pytest.mark.parametrize(
    ("path", "text", "line", "error", "slip"),
    [
        ("a.py", "class A:\n def go(x): pass\nA().go(1)", 3, TAKES, ("self_parameter", 2)),
        ("a.py", "class A:\n def go(self): pass\nA().go(1)", 3, TAKES, None),
        ("a.py", "class A:\n @staticmethod\n def go(x): pass\nA.go(1, 2)", 4, TAKES, None),
        (
            "a.py",
            "class A:\n def f(self):\n  self.n = 0\n  print(n)",
            4,
            "NameError: name 'n' is",
            ("self_prefix", 4),
        ),
        ("a.py", "class A:\n def f(self):\n  print(n)", 3, "NameError: name 'n' is", None),
        ("a.py", "n = 0\ndef f():\n n += 1", 3, UNBOUND, ("global", 2)),
        ("a.py", "def f(x):\n if x: n = 1\n return n", 3, UNBOUND, None),
        ("A.java", FIELD % "", 6, NULL, ("hidden_field", 4)),
        ("A.java", FIELD % " void g() { this.a = new int[1]; }\n", 6, NULL, None),
        (
            "A.java",
            "class A {\n  void f() {\n    g();\n  void g() {}\n}",
            4,
            "A.java:4: x",
            ("missing_brace", 3),
        ),
        (
            "A.java",
            "class A {\n  void f() {\n    g();\n    }\n  }\n}",
            6,
            "A.java:6: x",
            ("extra_brace", 4),
        ),
        ("A.java", 'class A {\n  void f() {\n  g("{")\n      }\n}', 3, "A.java:3: x", None),
    ],
)
def test_the_slip_and_its_line(path, text, line, error, slip):
    plain = Finding(
        "crash", message("findings.nothing"), location=Location(path, line), detail=error
    )
    named = with_usual_slip(plain, [SourceFile(path, text)])
    found = named.hint and (named.hint.key.removeprefix("causes."), named.places[0].line)
    assert found == slip
