"""The old home of `read_status`, until course/terms.py has moved."""

from grader.lms.moodle.sheet import read_status

__all__ = ["read_status"]
