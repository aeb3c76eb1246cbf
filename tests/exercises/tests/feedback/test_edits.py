"""The usual slips get their names, and the edits that undo slips come early."""

from itertools import islice

import pytest

from grader.exercises.tests.feedback.editor import ModelVocabulary, TaskEditor, places_of_fix
from grader.languages.causes import with_usual_slip
from grader.messages import message
from grader.model.finding import Finding
from grader.model.hand_in import SourceFile
from grader.model.run import Location

MODEL = """\
def best(pairs, limit):
    found = None
    for pair in pairs:
        if pair[1] <= limit and (found is None or pair[1] > found[1]):
            found = pair
    return found
"""


def files(text):
    return (SourceFile("task.py", text),)


def every_line(text):
    return {Location("task.py", n + 1): 1.0 for n in range(text.count("\n"))}


def named(text, unanswered=()):
    finding = Finding("test_failed", message("tests.not_started"))
    finding = with_usual_slip(finding, files(text), every_line(text), unanswered)
    return finding.hint and (finding.hint.key.removeprefix("causes."), finding.places[0].line)


LOOP = "def f(xs):\n    for x in xs:\n        if x:\n            {}\n        {}\n"


@pytest.mark.parametrize(
    ("text", "slip"),
    [
        (LOOP.format("return 1", "return 0"), ("return_in_loop", 5)),
        (LOOP.format("continue", "return 0"), None),
        (LOOP.format("xs.remove(x)", "pass"), ("changed_in_loop", 2)),
        (LOOP.format("xs.remove(x); break", "pass"), None),
        (LOOP.replace("in xs", "in xs[:]").format("xs.remove(x)", "pass"), None),
        ("def f(x):\n    print(x)\ny = f(1) + 1\n", ("print_for_return", 2)),
        ("def f(x):\n    print(x)\nf(1)\n", None),
        ("n = 0\ndef reset():\n    n = 0\n", ("global", 3)),
        ("n = 0\ndef f():\n    n = 1\n    return n\n", None),
        ("class A:\n    def f(self):\n        n = self.n + 1\n", ("self_prefix", 3)),
    ],
)
def test_a_silent_slip_is_named_only_where_the_source_proves_it(text, slip):
    assert named(text) == slip


def test_printing_is_a_slip_once_a_test_has_got_nothing():
    assert named("def f(x):\n    print(x)\n", ["f"]) == ("print_for_return", 2)


@pytest.mark.parametrize(
    ("body", "wrong", "right"),
    [
        ("for p in xs:\n        if {}:\n            return p", "p <= n", "p[1] <= n"),
        ("for p in xs:\n        if {}:\n            return p", "p < xs[0]", "p[1] < xs[0][1]"),
        ("return {}", "xs.sort()", "sorted(xs)"),
        ("return {}", "max(xs)", "max(xs, key=lambda x: x[1])"),
        ("if {}:\n        return 0", "n == 1 or 2", "n == 1 or n == 2"),
        ("if {}:\n        return 0", "xs == ()", "not xs"),
        ("{}\n    return xs", "xs = xs.append(n)", "xs.append(n)"),
        ("{}", "xs[0] = xs[n]\n    xs[n] = xs[0]", "xs[0], xs[n] = xs[n], xs[0]"),
        ("while n:\n        {}", "print(xs)", "print(xs)\n        n -= 1"),
        ("return {}", "'ä' + xz[n]", "'ä' + xs[n]"),
    ],
)
def test_the_edit_that_undoes_a_slip_is_among_the_first(body, wrong, right):
    before, after = (f"def best(xs, n):\n    {body.format(each)}\n" for each in (wrong, right))
    edits = TaskEditor(ModelVocabulary(files(MODEL), ()), ["task.py"])(
        files(before), every_line(before)
    )
    assert after in [file.text for _, file in islice(edits, 120)]


def test_a_line_that_is_added_at_the_head_of_a_block_counts_for_the_one_below():
    before = 'def f(x):\n    """Text."""\n    y = x[0]\n    print(y)\n'
    guarded = before.replace("    y =", "    if not x:\n        return 0\n    y =")
    for after, line in (guarded, 3), (before + "    return y\n", 4):
        assert [at.line for at in places_of_fix(files(before), files(after), ())] == [line]
