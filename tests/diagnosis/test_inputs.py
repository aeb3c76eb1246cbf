"""Further inputs stay within what the tests suggest is valid."""

import pytest

from grader.diagnosis.inputs.calls import Call
from grader.diagnosis.inputs.varying import Inputs
from grader.exercises.io.layouts import calls_of, text_of


def variations(*samples):
    known = [(Call("f", values),) for values in samples]
    inputs = Inputs(known)
    found = [*inputs.others(200), *(each for calls in known for each in inputs.smaller(calls))]
    assert found == [*inputs.others(200), *(e for calls in known for e in inputs.smaller(calls))]
    assert len(found) > 10
    return [call.values for (call,) in found]


def test_lists_stay_sorted_free_of_repeats_and_not_empty_if_the_tests_have_them_so():
    for x, items in variations((5, [1, 5, 9]), (7, [2, 3, 7, 8, 12]), (2, [2, 4, 6, 7])):
        assert items == sorted(set(items))
        assert len(items) >= 2
        assert x in items


def test_a_list_may_be_empty_or_unsorted_once_a_test_has_one():
    found = [items for (items,) in variations(([3, 1, 2, 2],), ([],), ([5, 4, 8],))]
    assert [] in found
    assert any(items != sorted(items) for items in found)


def test_a_count_stays_within_the_list_and_a_record_keeps_its_fields():
    people = [("Ada", 36), ("Bo", 7), ("Cem", 20), ("Di", 51)]
    for items, count in variations((people, 3), (people[1:], 1), (people[::-2], 2)):
        assert 1 <= count <= len(items)
        assert all(name in dict(people) and 7 <= age <= 51 for name, age in items)


@pytest.mark.parametrize(
    ("texts", "is_valid"),
    [
        (["3\n4 5 6\n", "5\n9 1 2 8 7\n"], lambda lines: int(lines[0]) == len(lines[1].split())),
        (["2\nab\ncd\n", "4\nx\ny\nz\nw\n"], lambda lines: int(lines[0]) == len(lines) - 1),
        (
            ["4\n7\n9\nend\n", "3\n5\n8\n6\n2\nend\n"],
            lambda lines: lines.index("end") == len(lines) - 1,
        ),
    ],
)
def test_a_programs_input_keeps_its_layout(texts, is_valid):
    calls = calls_of(dict(zip("ab", texts, strict=True)), ["a", "b"])
    assert [*map(text_of, calls.values())] == texts
    others = Inputs((call,) for call in calls.values()).others(30)
    assert len(others) > 5
    assert all(is_valid(text_of(call).splitlines()) for (call,) in others)


def test_an_input_that_states_its_sizes_in_another_way_is_left_as_it_is():
    calls = calls_of({"a": "2 3\n1 2 3\n4 5 6\n", "b": "1 2\n7 8\n"}, ["a", "b"])
    assert Inputs((call,) for call in calls.values()).others(30) == []
