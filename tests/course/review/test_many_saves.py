"""A running app works only on what is new, and still agrees with one that reads everything."""

from grader.course.marking import files
from tests.course.review.tabs import ADA, BOB, CEM, Tab


def test_it_agrees_with_a_fresh_start_after_each_kind_of_change(course, monkeypatch):
    monkeypatch.setattr(files, "_SAVES_CHECKED_PER_SECOND", 0.001)
    tab, other = Tab(course), Tab(course, CEM, me="Lee")
    steps = (
        lambda: tab.save(adjust="1"),
        lambda: other.save(comment="From another app"),
        lambda: tab.save(adjust="2", seen={"adjust": "1"}),
        lambda: tab.for_many("give", ADA, BOB, comment="For both"),
        lambda: tab.undo(max(tab.room.decider.written.marks.saves)),
        lambda: min((course.folder / "marking/changes").iterdir()).unlink() or 200,
    )
    for step in steps:
        assert step() == 200, tab.text
        running, fresh = tab.room.decider.decide(), Tab(course).room.decider.decide()
        assert (running.terms, running.seen) == (fresh.terms, fresh.seen)
    assert (tab.room.row(ADA).result.terms.adjust, running.terms[CEM].comment) == (
        2,
        "From another app",
    )
