"""Syntax that the course's toolchain has and the grader's own parsers lack."""

from dataclasses import replace

import pytest

from grader.languages.java.syntax import parse
from grader.languages.registry import LANGUAGES
from grader.model.hand_in import SourceFile
from tests.reports.sheets import hand_in, pages_of
from tests.support.sheet import java_text

NEWER = """import module java.base;
class A extends B {
    A(int n) {
        String größe = "ü"; if (n < 0) { throw new E(); }
        super(n);
        go(n);
    }
    int f(Object o) {
        if (o instanceof S.Pair(S.Dot(var x), int y) && x.isOk()) return 1;
        return switch (o) { case S.Dot(var x) when x.isOk() -> 2; default -> 3; };
    }
}"""


def calls_in(node):
    own = [(node.start_point.row + 1, node.text)] * (node.type == "method_invocation")
    return own + [call for child in node.children for call in calls_in(child)]


def test_newer_java_is_read_and_the_rest_keeps_its_place():
    root = parse(NEWER).root_node
    assert (root.has_error, root.end_byte) == (False, len(NEWER.encode()))
    assert calls_in(root) == [(6, b"go(n)"), (9, b"x.isOk()"), (10, b"x.isOk()")]


@pytest.mark.parametrize(
    ("language", "text", "line"),
    [
        ("java", NEWER, None),
        ("java", java_text(), None),
        ("java", "class A {\n int x = 1 ?? 2;\n}", 2),
        ("python", "x = 1\n", None),
        ("python", "x = 1\nlater syntax\n", 2),
    ],
)
def test_the_first_line_that_cannot_be_read(language, text, line):
    assert LANGUAGES[language].unreadable_line(text) == line


@pytest.mark.parametrize(("task", "is_told"), [("words", True), ("digits", False)])
def test_only_the_ta_is_told_why_a_mistake_has_no_place(task, is_told):
    result, evidence = hand_in()
    sources = (*evidence[task].sources, SourceFile("later.py", "x = 1\nlater syntax\n"))
    pages = pages_of(result, evidence | {task: replace(evidence[task], sources=sources)})
    assert ["cannot analyse later.py from line 2" in page for page in pages] == [False, is_told]
