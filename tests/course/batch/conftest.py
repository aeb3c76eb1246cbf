"""Two nights of one class, as they go when nothing disturbs them."""

import pytest

from tests.support.course import Course, correct, half_right


@pytest.fixture(scope="session")
def first_night(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first_night")
    course = Course.create(folder, ada=half_right(), bob=correct(1), cem=correct(2), dan=correct(3))
    course.grade_here()
    return course


def before_second_night(first_night, folder):
    """Ada improves, Bob stays as he is, Cem edits, Dan withdraws and Eva is new."""
    course = first_night.copy_to(folder / "course")
    course.hand_in("ada", correct())
    course.hand_in("cem", correct(4))
    course.withdraw("dan")
    course.hand_in("eva", correct(5))
    return course


@pytest.fixture(scope="session")
def second_night(first_night, tmp_path_factory):
    course = before_second_night(first_night, tmp_path_factory.mktemp("second_night"))
    course.grade_here()
    return course


@pytest.fixture
def course(first_night, tmp_path):
    return before_second_night(first_night, tmp_path)
