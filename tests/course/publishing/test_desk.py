"""What the review app gets: one hand-in at a time, from any folder."""

from dataclasses import replace

from grader.course.class_run import grade_class, last_order
from grader.course.desk import Desk
from grader.course.publishing.exporting import open_publication
from grader.model.hand_in import SourceFile
from tests.course.publishing.conftest import ADA, BOB, CEM
from tests.support.course import correct


def test_stored_results_come_before_decisions_and_need_no_sandbox(course, monkeypatch):
    monkeypatch.setattr("grader.course.desk.plan_grading", None)
    order = last_order(course.out)
    desk = Desk(order)
    assert {key: each.score for key, each in desk.results().items()} == {
        ADA: 66.67,
        BOB: 100,
        CEM: 100,
    }
    result, evidence = desk.graded(order.hand_ins[0])
    assert result == desk.results()[ADA]
    ((task,), (of_mazes,)) = order.sheet, evidence.values()
    assert tuple(attempt.maze for attempt in of_mazes.attempts) == task.suite.mazes


def test_a_copy_is_graded_on_the_spot_and_not_run_again(course):
    order = last_order(course.out)
    desk, text = Desk(order), correct(7)
    copy = replace(order.hand_ins[0], files=(SourceFile("explorer.py", text),))
    assert desk.graded(copy)[0].score == 100
    assert desk.results()[ADA].score == 66.67
    course.write(f"corrections/{ADA}/explorer.py", text)
    runs = []
    assert grade_class(order, lambda done, total: runs.append(done.runs)).results[0].score == 100
    assert runs == [0]


def test_a_config_edited_after_it_was_read_counts_as_changed(course):
    order = last_order(course.out)
    course.configure("[scoring]\npass_mark = 10")
    grade_class(order)
    with open_publication(course.out, anyway=True) as publication:
        assert "grade.toml has changed" in publication.warnings[0]
