"""A program's public tests, as a kit carries them."""

from dataclasses import dataclass, replace

from grader.exercises.io.task import ProgramTask
from grader.exercises.tests.public import PublicTests
from grader.exercises.tests.records import TestResult, TestsEvidence
from grader.messages import Lang
from grader.model.result import Result
from grader.student.check.console import Block


@dataclass(frozen=True, kw_only=True)
class PublicPrograms(PublicTests):
    task_type = ProgramTask

    @staticmethod
    def sketch(result: Result, evidence: TestsEvidence, lang: Lang) -> list[Block]:
        return PublicTests.sketch(result, _as_texts(evidence), lang)

    @staticmethod
    def tell_case(case: str, evidence: TestsEvidence, lang: Lang) -> list[Block]:
        return PublicTests.tell_case(case, _as_texts(evidence), lang)


def _as_texts(evidence: TestsEvidence) -> TestsEvidence:
    def told(test: TestResult) -> TestResult:
        if not (streams := test.streams):
            return test
        expected, got = map("\n".join, (streams.expected, streams.got))
        return replace(test, expected=expected, got=got, message="")

    return replace(evidence, failures=tuple(map(told, evidence.failures)))
