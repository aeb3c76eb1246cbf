"""A graded class from Moodle, with a roster, an override and hidden mazes."""

import pytest

from tests.support.course import Course, correct, half_right

ADA, BOB, CEM = "Ada Invented_101", "Bob Invented_102", "Cem Invented_103"
HIDDEN = """
[[groups]]
name = "secret"
hidden = true
generate = [{ kind = "bushy", size = "11x7" }]
"""
ROSTER = "name,id,submitted\n" + "".join(
    f"{name[:-4]},s{name[-3:]},2026-01-{day} 12:00\n"
    for name, day in ((ADA, 10), (BOB, 10), (CEM, 13))
)


def folder(hand_in_id):
    return f"{hand_in_id}_assignsubmission_file"


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    explorers = {folder(ADA): half_right(), folder(BOB): correct(), folder(CEM): correct()}
    course = Course.create(tmp_path_factory.mktemp("published"), **explorers)
    course.write("grade.toml", (course.folder / "grade.toml").read_text() + HIDDEN)
    course.configure('[course]\nroster = "people.csv"\ndeadline = "2026-01-12"\nlate_penalty = 20')
    course.write("people.csv", ROSTER)
    course.write("secret.seed", "a seed that is long enough\n")
    course.override(BOB, 'comment = "Neat."')
    course.grade_here()
    return course


@pytest.fixture
def course(published, tmp_path):
    return published.copy_to(tmp_path / "course")
