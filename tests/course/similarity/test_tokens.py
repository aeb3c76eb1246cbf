import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.course.similarity.tokens import fingerprints_of_files, tokenise
from grader.model.hand_in import SourceFile
from tests.course.similarity.disguises import disguise_java, disguise_python
from tests.course.similarity.samples import CORPUS
from tests.support.intake import EXPLORER


def symbols(text, language):
    return [[token.symbol for token in member] for member in tokenise(text, language, EXPLORER)]


def in_method(body):
    return symbols(f"class A {{ void f() {{ {body} }} }}", "java")


@pytest.mark.parametrize("path", sorted(CORPUS.glob("*/*.*[ay]")), ids=lambda p: p.parent.name)
def test_renaming_reformatting_and_reordering_change_no_fingerprint(path):
    text = path.read_text("utf-8")
    disguise = disguise_java if path.suffix == ".java" else disguise_python
    disguised = disguise(text, random.Random(path.parent.name))
    original = fingerprints_of_files([SourceFile(path.name, text)], EXPLORER)
    assert disguised != text
    assert len(original) > 40
    assert fingerprints_of_files([SourceFile(path.name, disguised)], EXPLORER) == original


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("if (a) b++;", "if ((größe)) { $b++; }"),
        ("x = 1;", "this.x = 1;"),
        ("int x = 1;", '@SuppressWarnings final int x = 1; System.err.println("x" + f(x));'),
        ("z.walk(LEFT);", "z.walk(Maze.Direction.LEFT);"),
        ("s += '#';", 's += "#";'),
        ('s = "north";', 's = "oben // nicht unten";'),
        ("a.forEach(); b = 1;", "a.forEach(System.out::println); b = 1;"),
    ],
)
def test_java_that_counts_as_the_same(one, other):
    assert in_method(one) == in_method(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("z.walk(d);", "z.mark(d);"),
        ("z.walk(LEFT);", "z.walk(RIGHT);"),
        ("x = 1;", "x = 2;"),
        ("x = a + b;", "x = a - b;"),
        ("s += '#';", "s += ' ';"),
    ],
)
def test_java_that_differs(one, other):
    assert in_method(one) != in_method(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("def f(a, b=1): return a", "def g(a: dict[int, str], b: int = 1) -> x[a, b]:\n return a"),
        ("x = [1, 2]", "x = [\n    1,  # one\n    2,\n]"),
        ("x = 1; y = 2", "import os\nx = \\\n 1\nprint(f'{x}',\n x)\n'''why'''\ny = 2"),
        ("def f(): return 1", "@staticmethod\ndef f():\n\treturn (1)"),
    ],
)
def test_python_that_counts_as_the_same(one, other):
    assert symbols(one, "python") == symbols(other, "python")


def test_a_method_named_record_is_no_type():
    body = "(int a) { a++; a--; } }"
    assert symbols(f"class A {{ void record{body}", "java") == symbols(
        f"class A {{ void note{body}", "java"
    )


def test_an_unclosed_bracket_spoils_one_python_function_only():
    sound = "def g(a):\n    return a + 1\n"
    assert symbols(f"def f(:\n    x = [\n{sound}", "python")[-1:] == symbols(sound, "python")


PIECES = [*"{}()[]\"'\\\n\t #@.:;=0é", '"""', "/*", "//", "f'", "def ", "class ", "System.out", "a"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)), st.sampled_from(["java", "python"]))
def test_any_text_gives_tokens_in_order_and_within_it(pieces, language):
    text = "".join(pieces)
    ends = [
        at for member in tokenise(text, language, EXPLORER) for token in member for at in token[1:]
    ]
    assert [0, *ends, len(text)] == sorted([0, *ends, len(text)])
