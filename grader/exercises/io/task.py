"""A task whose program reads standard input and prints."""

from typing import TYPE_CHECKING

from grader.exercises.io.findings import output_finding
from grader.exercises.tests.task import TestsTask
from grader.languages.toolchains import Guests

if TYPE_CHECKING:
    from grader.exercises.io.engine import ProgramEngine
    from grader.exercises.io.pages.view import ProgramView


class ProgramTask(TestsTask):
    kind = "io"
    finding_of = staticmethod(output_finding)

    def engine_type(self, language: str) -> "type[ProgramEngine]":
        from grader.exercises.io.engine import ProgramEngine

        return ProgramEngine

    def guests(self) -> Guests:
        from grader.exercises.io.languages import PROGRAM_LANGUAGES

        return {language: PROGRAM_LANGUAGES[language] for language in self.materials}

    def view(self) -> "ProgramView":
        from grader.exercises.io.pages.view import ProgramView

        return ProgramView(self.table)
