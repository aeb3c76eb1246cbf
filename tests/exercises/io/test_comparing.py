"""What counts as the same output."""

import pytest

from grader.exercises.io.comparing import Comparison, lines_of, without_prompts

EXACT, NEAR, ANY_CASE = Comparison(), Comparison(0.01), Comparison(ignore_case=True)


def difference(comparison, expected, got):
    return comparison.first_difference(lines_of(expected), lines_of(got))


@pytest.mark.parametrize(
    ("comparison", "expected", "got"),
    [
        (EXACT, "a\nb\n", "a \t\r\nb"),
        (EXACT, "a\n", "a\n\n \n"),
        (EXACT, "", "\n"),
        (EXACT, "gr\u00fcn", "gru\u0308n"),
        (ANY_CASE, "YES Stra\u00dfe", "yes STRASSE"),
        (NEAR, "x=3.14, y=-0.00", "x=3.15, y=0"),
        (NEAR, "1000.0", "1.009E3"),
        (NEAR, "3", "2.999"),
        (NEAR, "0.5", ".5"),
    ],
)
def test_what_is_forgiven(comparison, expected, got):
    assert difference(comparison, expected, got) is None


@pytest.mark.parametrize(
    ("comparison", "expected", "got", "index", "mistake"),
    [
        (EXACT, "a\nb", "", 0, "nothing"),
        (EXACT, "a\nb", "a", 1, "short"),
        (EXACT, "a", "a\nb", 1, "long"),
        (EXACT, "a\nb", "a\n\nb", 1, "spacing"),
        (EXACT, " a", "a", 0, "spacing"),
        (EXACT, "a", "a\u00a0", 0, "spacing"),
        (EXACT, "Yes", "yes", 0, "case"),
        (EXACT, "3", "3.0", 0, "number"),
        (EXACT, "3", "Number: 3", 0, "prompt"),
        (EXACT, "3", "13", 0, "other"),
        (NEAR, "3.14", "3.18", 0, "other"),
        (NEAR, "1000", "1001", 0, "other"),
        (NEAR, "1.0", "nan", 0, "other"),
        (NEAR, "1.0", "1e999", 0, "other"),
        (NEAR, "1.0", "1.0 1.0", 0, "other"),
        (NEAR, "1.0", "9" * 100_000, 0, "other"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_not(comparison, expected, got, index, mistake):
    assert difference(comparison, expected, got) == index
    assert comparison.mistake(lines_of(expected), lines_of(got), index) == mistake


@pytest.mark.parametrize(
    ("dialogue", "left"),
    [
        ("Welcome\nA number |3\n", "3\n"),
        ("a: |b? |3\n", "3\n"),
        ("|1\nEnter the next number\n|2\n", "1\n2\n"),
        ("|1 |2 |", "1 2 "),
        ("Results:\n|1\nResults:\n|2\n", "Results:\n1\nResults:\n2\n"),
        ("no read: \n", "no read: \n"),
    ],
)
def test_prompts(dialogue, left):
    """A bar stands where the program reads."""
    places = [len(dialogue[:at].replace("|", "")) for at, c in enumerate(dialogue) if c == "|"]
    printed = dialogue.replace("|", "").encode()
    assert without_prompts(printed, [(at, at) for at in places], {"Results:"}) == left
