"""Grades and feedback in the forms that an LMS imports."""
