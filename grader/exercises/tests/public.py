"""A task's public tests, as a kit carries them, and how a terminal tells of one that fails."""

from dataclasses import dataclass
from typing import ClassVar

import msgspec

from grader.config.settings import Settings
from grader.config.tasks import TaskTable
from grader.exercises.tests.material import Material
from grader.exercises.tests.records import TestResult, TestsEvidence
from grader.exercises.tests.task import TestsTask
from grader.messages import Lang, translate
from grader.model.result import Result
from grader.reports.wording import mistakes
from grader.student.check.console import GAP, Block, Layout
from grader.student.check.explanation import MAX_DETAIL_LINES, excerpt
from grader.student.check.project import Project
from grader.student.check.public_task import PublicTask


@dataclass(frozen=True, kw_only=True)
class PublicTests(PublicTask):
    task_type: ClassVar[type[TestsTask]] = TestsTask
    materials: dict[str, Material]
    """By language. Of the model solution they have the names of its sources, and no text."""
    plans: dict[str, str]
    """By language, as JSON."""

    @property
    def task_table(self) -> TaskTable:
        return self.materials[self.languages[0]].table

    def task(self, settings: Settings) -> TestsTask:
        task = self.task_type(self.task_table, self.materials)
        for language, plan in self.plans.items():
            plan_type = task.engine_type(language).plan_type
            task.plans[language] = msgspec.json.decode(plan, type=plan_type)
        return task

    def seconds(self, settings: Settings, language: str = "") -> dict[str, float]:
        plans = self.task(settings).plans
        plan = plans.get(language) or plans[self.languages[0]]
        return {test.name: test.seconds for test in plan.tests}

    def asked_for(self, language: str) -> list[str]:
        return [file.path for file in self.materials[language].asking.files]

    def first_steps(self, project: Project, lang: Lang) -> str:
        files = ", ".join(self.asked_for(project.language_of(self.name) or self.languages[0]))
        return translate("verdict.first_steps", lang, files=files)

    @staticmethod
    def sketch(result: Result, evidence: TestsEvidence, lang: Lang) -> list[Block]:
        leading = mistakes(result)[0]
        said = f"{leading.message.text(lang)} {leading.detail}"
        return [
            b for f in evidence.failures if f.name == leading.case for b in _told(f, said, lang)
        ]

    @staticmethod
    def tell_case(case: str, evidence: TestsEvidence, lang: Lang) -> list[Block]:
        return [b for each in evidence.failures if each.name == case for b in _told(each, "", lang)]


def _told(test: TestResult, said: str, lang: Lang) -> list[Block]:
    """Without the error if that has been `said`."""
    error = f"{test.failure.kind}: {test.failure.text}" if test.failure else ""
    relation = f"{test.relation} " if test.relation not in ("", "==") else ""
    parts = {
        "test": test.name + (f" ({test.place.path}:{test.place.line})" if test.place else ""),
        "call": "\n".join([*test.calls_before * test.has_earlier_steps, test.call]),
        "expected": test.expected and relation + test.expected,
        "got": test.got,
        "message": "" if test.message in said else test.message,
        "error": "" if error in said else error,
        "where": "" if said else "\n".join(f"{at.path}:{at.line}" for at in test.trace),
        "output": test.output.strip("\n"),
    }
    labels = {name: translate(f"verdict.label_{name}", lang) for name, t in parts.items() if t}
    width, blocks = max(map(len, labels.values())), []
    for name, label in labels.items():
        if "\n" in (text := parts[name]) or len(text) > 200:
            blocks += [Block(label, indent=2), *excerpt(text, MAX_DETAIL_LINES)]
        else:
            blocks.append(Block(f"{label:{width}} {text}", Layout.VERBATIM, indent=2))
    return [*blocks, GAP]
