"""The history says why a grade has changed, and whose it is."""

import pytest

from tests.course.batch.accidents import history_of
from tests.course.in_process import call
from tests.course.publishing.conftest import ADA, BOB, CEM, folder
from tests.support.course import correct
from tests.support.sheet import HOOK


def weigh(course):
    course.edit("grade.toml", 'name = "trees"', 'name = "trees"\nweight = 3')


def replace_a_maze(course):
    course.write("mazes/ring.txt", HOOK.text)


@pytest.mark.parametrize(
    ("change", "causes"),
    [
        (lambda c: c.hand_in(folder(ADA), correct()), {ADA: ("sources",)}),
        (replace_a_maze, {ADA: ("mazes",)}),
        (weigh, {ADA: ("rubric",)}),
        (lambda c: c.edit("grade.toml", "penalty = 20", "penalty = 10"), {CEM: ("rubric",)}),
        (
            lambda c: c.configure("[scoring]\npoints = 12"),
            dict.fromkeys((ADA, BOB, CEM), ("rubric",)),
        ),
        (lambda c: c.override(BOB, "score = 5"), {BOB: ("decision",)}),
        (lambda c: c.override(BOB, "adjust = -1"), {BOB: ("decision",)}),
        (lambda c: c.override(CEM, "late_penalty = 0"), {CEM: ("decision",)}),
        (lambda c: c.write(f"corrections/{ADA}/explorer.py", correct()), {ADA: ("decision",)}),
        (lambda c: c.override(CEM, 'extension = "2026-01-14"'), {CEM: ("extension",)}),
        # Bob passes every maze, so the weights have no part in his grade.
        (
            lambda c: (weigh(c), c.override(BOB, "score = 5")),
            {ADA: ("rubric",), BOB: ("decision",)},
        ),
    ],
)
def test_each_change_has_its_cause(course, change, causes):
    change(course)
    results = course.grade_here().results
    assert {each.id: each.history[1].causes for each in results if each.history[1:]} == causes


def test_a_change_without_effect_is_not_blamed_later(course):
    course.edit("grade.toml", 'name = "trees"', 'name = "trees"\nweight = 1.00001')
    course.grade_here()
    course.hand_in(folder(ADA), correct())
    assert [entry.causes for entry in course.grade_here().results[0].history] == [(), ("sources",)]


def test_history_takes_any_name_from_any_folder(course, tmp_path):
    course.override(BOB, "score = 5")
    course.grade_here()
    out, course.folder = course.out, tmp_path
    lines = call(course.folder, "history", "s102", "--out", out).stdout.splitlines()
    assert [line.split()[1] for line in lines[2:]] == ["100.00", "5.00"]
    assert lines[-1].endswith("decision")


def test_a_changed_name_in_moodle_keeps_one_history(course):
    married = "Ada Changed_101"
    course.withdraw(folder(ADA))
    course.hand_in(folder(married), correct())
    changes = course.grade_here().changes
    assert [(c.id, c.kind, c.before) for c in changes] == [(married, "improved", 66.67)]
    assert [row[2] for row in history_of(course) if row[0].startswith("Ada")] == [66.67, 100]
    assert {row[0] for row in history_of(course)} == {married, BOB, CEM}
    assert not [*course.out.rglob("Ada_Invented*"), *course.out.glob("set-aside")]
    assert "66.67" in call(course.folder, "history", ADA).stdout
