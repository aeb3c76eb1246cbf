"""Which function a failure belongs to, and which fixes go together."""

from dataclasses import replace

import pytest

from grader.diagnosis.edits.borrowing import phrases_for
from grader.exercises.tests.findings import function_in
from grader.exercises.tests.records import TestResult, Verdict
from grader.languages.editing import Editable, Vocabulary
from grader.model.fix import SuggestedFix, taken_together
from grader.model.hand_in import SourceFile


@pytest.mark.parametrize(
    ("call", "function"),
    [
        ("median([1.5, abs(2)])", "median"),
        ("Account('a.b(').balance", "balance"),
        ('new Words("it\'s").count(")")', "count"),
        ("assertEquals(1.0, Stats.mean(of(1)), DELTA);", "mean"),
        ("assertThat(Stats.mode(xs)).isEqualTo(3);", "mode"),
        ("", ""),
    ],
)
def test_a_call_belongs_to_what_it_asks_for_last(call, function):
    assert function_in(call) == function


@pytest.mark.parametrize(
    ("calls", "is_later"),
    [
        (("A()", "A().next()"), False),
        (("A()", "A().next()", "A().next()"), True),
        (("A()", "A().add(1)", "A().next()"), True),
    ],
)
def test_steps_that_the_call_does_not_spell_out_are_earlier_ones(calls, is_later):
    assert TestResult("t", Verdict.FAILED, calls[-1], calls).has_earlier_steps == is_later


def test_two_fixes_of_one_file_are_not_taken_together():
    first = SuggestedFix("", 100, (SourceFile("a.py", "1"),))
    same, other = (replace(first, files=(SourceFile(path, "2"),)) for path in ("a.py", "b.py"))
    assert taken_together([first, same, other]) == [first, other]


@pytest.mark.parametrize(("entries", "is_lent"), [(19, True), (12, False)])
def test_the_models_table_is_lent_only_to_one_that_is_nearly_whole(entries, is_lent):
    def table(count):
        return repr({f"k{n}": n for n in range(count)})

    own, model = (
        Editable(SourceFile("a.py", f"TABLE = {table(n)}\n"), Vocabulary()) for n in (entries, 20)
    )
    texts = [phrase.text for phrase in phrases_for(own, own.functions[0], [model])]
    assert (table(20) in texts) == is_lent
