"""What the review app of an earlier release saved can be worked on, and stays as it is."""

import pytest

from grader.course.review.classroom import Classroom
from tests.course.review.tabs import Tab
from tests.releases.conftest import releases_with


def all_terms(course):
    return {row.result.id: row.result.terms for row in Classroom(course.out).rows()}


@pytest.mark.parametrize("release", releases_with("marking"), indirect=True)
def test_a_save_and_its_undoing_leave_all_else_that_was_marked(course):
    files = {path: path.read_bytes() for path in course.folder.glob("marking/**/*.toml")}
    before, first = all_terms(course), Tab(course, "Ada Invented_101")
    for hand_in_id in before:
        tab = Tab(course, hand_in_id, beside=first)
        assert tab.save("comment_on_line", path="a.py", line="1", text="New") == 200, tab.text
        assert tab.result.terms.line_comments[:-1] == before[hand_in_id].line_comments
        assert tab.undo() == 200
    assert all_terms(course) == before

    first.reload()
    assert first.save("comment_on_line", **first.remarks()[1], text="Longer") == 200
    assert first.save(person="110", adjust="-2", seen={"adjust": "-1"}) == 200
    terms = first.result.terms
    assert [(c.text, c.author) for c in terms.line_comments] == [
        ("Well named.", "Kim"),
        ("Longer", "Lee"),
    ]
    assert (terms.members[1].adjust, terms.members[1].comment) == (
        -2,
        "You missed the presentation.",
    )
    assert all(path.read_bytes() == content for path, content in files.items())
