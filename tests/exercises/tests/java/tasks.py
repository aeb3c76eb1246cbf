"""The tasks in data/, and small ones that a test spells out."""

from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from grader.config.limits import Limits
from grader.config.settings import Settings
from grader.config.tasks import TaskTable
from grader.exercises.tests.engine import Work
from grader.exercises.tests.java.engine import JUnitEngine
from grader.exercises.tests.java.jars import LIBRARIES, Jars
from grader.exercises.tests.material import Material
from grader.model.hand_in import DataFile
from grader.runner.workbench import Workbench
from tests.runner.containment.court import real_sandbox

DATA = Path(__file__).with_name("data")
IMPORTS = "import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assertions.*; "


@contextmanager
def bench_in(sandbox_name):
    if not all(map(Jars(()).has, LIBRARIES)):
        pytest.skip("it needs junit5, junit4, libassertj-core-java and libhamcrest-java")
    settings = Settings(limits=Limits(memory_mb=64, seconds=1))
    with closing(Workbench(settings, real_sandbox(sandbox_name, ["java"]))) as bench:
        yield bench


def texts_in(folder):
    return {file.name: file.read_text("utf-8") for file in sorted((DATA / folder).iterdir())}


def files(texts):
    return tuple(DataFile(path, text.encode()) for path, text in texts.items())


def sources(texts):
    return Work.of(files(texts)).sources


class Task:
    def __init__(self, bench, tests, model, hidden=None):
        table = TaskTable("task", 1, tests="tests", solution="solution")
        material = Material(table, "java", files(tests), files(hidden or {}), files(model))
        self.engine, self.model = JUnitEngine(bench, material), model
        self.plan = self.engine.survey()

    def sitting(self, texts):
        return closing(self.engine.sit(self.plan, Work.of(files(texts))))

    def run(self, texts, only=None):
        """The results by the tests' names, without their class."""
        with self.sitting(texts) as sitting:
            results = sitting.run(only)
            self.findings = sitting.build().findings
        return {result.name.partition(".")[2]: result for result in results}

    def edited(self, *pairs):
        """The model, with each first text replaced by the second."""
        texts = self.model
        for old, new in pairs:
            assert any(old in text for text in texts.values()), old
            texts = {path: text.replace(old, new) for path, text in texts.items()}
        return texts


def task_in(bench, name):
    return Task(bench, texts_in(f"{name}/tests"), texts_in(f"{name}/solution"))


def failures(results):
    return {name: result.verdict for name, result in results.items() if result.verdict != "passed"}
