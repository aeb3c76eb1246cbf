from contextlib import closing

import pytest

from grader.config.settings import Settings
from grader.exercises.tests.forbid.inspectors import Inspector
from grader.exercises.tests.forbid.rules import Rule
from grader.model.finding import Severity
from grader.model.hand_in import SourceFile
from grader.runner.workbench import Workbench
from tests.support.grading import sandbox_named


@pytest.fixture(scope="package")
def bench():
    with closing(Workbench(Settings(), sandbox_named("auto"))) as bench:
        yield bench


@pytest.fixture(scope="package")
def judged(bench):
    """Compares the findings with the lines that end in `BREACH` or `DOUBT`."""

    def judge(language, forbid, asked, texts, used=1):
        files = [SourceFile(path, text) for path, text in texts.items()]
        rule = Rule(Inspector(language), tuple(forbid.split()), tuple(asked.split()))
        found = rule.judge(bench, files, [*texts][:used])
        words = {Severity.MISTAKE: "BREACH", Severity.REMARK: "DOUBT"}
        assert [
            (words[f.severity], f.location and f.location.path, f.location and f.location.line)
            for f in found
        ] == [
            (line.split()[-1], path, number)
            for path, text in texts.items()
            for number, line in enumerate(text.split("\n"), start=1)
            if line.endswith(tuple(words.values()))
        ]
        assert all(f.needs_a_look and f.message.text("de") and f.hint.text("de") for f in found)

    return judge
