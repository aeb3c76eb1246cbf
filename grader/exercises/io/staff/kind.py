"""Reads a task of kind `io` from a course."""

from grader.exercises.io.public import PublicPrograms
from grader.exercises.io.task import ProgramTask
from grader.exercises.tests.staff.kind import TestsKind
from grader.languages.toolchains import Guests


class ProgramKind(TestsKind):
    task_type = ProgramTask
    public_type = PublicPrograms

    def guests(self) -> Guests:
        from grader.exercises.io.languages import PROGRAM_LANGUAGES

        return PROGRAM_LANGUAGES
