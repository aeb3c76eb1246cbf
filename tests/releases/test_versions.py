"""What an earlier release remembered of the sources still fits them, with or without its store."""

import pytest

from grader.course.store.database import open_database
from grader.course.store.history import read_seen
from grader.course.terms import Decider
from tests.releases.conftest import RELEASES, releases_with


@pytest.mark.parametrize(
    ("release", "has_store"),
    [(name, True) for name in RELEASES] + [(n, False) for n in releases_with("overrides.seen")],
    indirect=["release"],
)
def test_the_same_decisions_are_current(then, course, has_store):
    order = course.order()
    with open_database(course.out) as database:
        seen = read_seen(database) if has_store else {}
    decider = Decider(order.config, order.hand_ins, seen)
    decider.decide()
    stale = {key for key, each in decider.decided.items() if each.case.stale_digest}
    looks = {key: " ".join(each["needs_a_look"]) for key, each in then.results().items()}
    assert stale == {key for key, text in looks.items() if 'digest = "' in text}
