"""A program earns nothing but by printing the answer, and learns nothing that it could tell."""

from contextlib import closing

import pytest

from grader.config.settings import Settings
from grader.exercises.tests.engine import Work
from grader.model.result import ReportContext
from grader.runner.sandboxes.embedded.launching import Launchers
from grader.runner.workbench import Workbench
from tests.exercises.io.programs import SECRET, files, grading, program, sandbox_for, verdicts
from tests.runner.containment.court import real_sandbox
from tests.support.sheet import BOTH_LANGUAGES, needs_jdk

TO_THE_REFEREE = """
import os
for number in range(3, 10):
    try: os.write(number, {!r})
    except OSError: pass
"""


@pytest.mark.parametrize(
    "lines",
    [
        b"end returned 0  \n",
        b"end passed 0  \n",
        b"end raised 0 " + b"EOFError".hex().encode() + b" \n",
        b"printed 33 -1:-5,9:1\nprinted zz \n",
        b"printed  0:999999999999\nend too_much 0  \n",
    ],
)
def test_to_speak_for_the_guest_earns_nothing(grade_python, lines):
    assert grade_python({"main.py": TO_THE_REFEREE.format(lines)}).result.score == 0


@pytest.mark.parametrize("language", BOTH_LANGUAGES)
def test_no_answer_enters_the_sandbox(monkeypatch, language):
    entered, start = [], Launchers.start

    def watched(self, command, *more, **keys):
        process = start(self, command, *more, **keys)
        write = process.write
        entered.append(repr(command).encode())
        process.write = lambda data, timeout: entered.append(data) or write(data, timeout)
        return process

    monkeypatch.setattr(Launchers, "start", watched)
    with grading(language, on=real_sandbox("landlock", [language])) as grade:
        assert grade(program(language)).result.score == 100
    everything, given, answer = b"".join(entered), *(text.encode() for text in SECRET.values())
    assert given.hex().encode() in everything
    assert answer.strip() not in everything
    assert answer.strip().hex().encode() not in everything


def test_wrong_answers_cannot_be_passed_off_as_prompts():
    model = {"main.py": "print('not prime' if int(input()) % 2 == 0 else 'prime')"}
    public = {"1.in": "4\n", "1.ans": "not prime", "2.in": "5\n", "2.ans": "prime"}
    cheats = [
        "print('not ', end=''); input(); print('prime')",
        "print('prime'); input(); print('not prime')",
    ]
    with grading("python", model, public, {}, ignore_prompts=True) as grade:
        assert all(grade({"main.py": cheat}).result.score <= 50 for cheat in cheats)


@pytest.mark.parametrize(
    "telling",
    [
        "print(total)",
        "raise ValueError(total)",
        "raise SyntaxError(str(total), (__file__, total % 1000, 1, ''))",
    ],
)
def test_a_hidden_input_reaches_no_student(grade_python, telling):
    graded = grade_python(
        program("python", f"READ\nif total > 99:\n    total += 1; {telling}\nPRINT")
    )
    assert verdicts(graded)[:2] == ["passed"] * 2
    assert "1400004" in repr(graded.evidence)
    shown = graded.evidence["sum"].for_student(ReportContext("", "en", 50, ""))
    told = [(f.message, f.hint, f.detail, f.location) for f in graded.result.findings]
    assert [finding.code for finding in graded.result.findings] == ["hidden_test_failed"]
    assert not any(secret in repr((shown, told)) for secret in ("1400004", "700001"))


@needs_jdk
def test_no_public_run_follows_a_hidden_one_in_its_process():
    body = 'READ System.out.print(System.setProperty("last", "" + total));'
    with grading("java") as grade, closing(Workbench(Settings(), sandbox_for("auto"))) as bench:
        engine, plan = grade.task.engine(bench, "java"), grade.task.plans["java"]
        with closing(engine.sit(plan, Work.of(files(program("java", body))))) as sitting:
            got = [sitting.run([name])[0].streams.got for name in ("1", "secret", "2")]
    assert got == [("null",), ("3",), ("null",)]
