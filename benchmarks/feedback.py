"""Measures the feedback on real students' faulty Python programs: fixes, places and time.

FILE is the Refactory data set as gzipped JSON: `given`, `model`, `cases`, `correct` and `wrong`.
A program that one changed line mends is one that differs in a single line from a correct one.
"""

import argparse
import gzip
import io
import json
import time
import tokenize
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any

from grader.config.limits import Limits
from grader.config.settings import Settings
from grader.config.tasks import TaskTable
from grader.exercises.tests.material import Material
from grader.exercises.tests.task import TestsTask
from grader.grading.job import Grader
from grader.model.finding import Severity
from grader.model.hand_in import DataFile, HandIn, SourceFile
from grader.model.result import Result
from grader.runner.sandbox_choice import choose_sandbox

_LAYOUT = (tokenize.COMMENT, tokenize.NL, tokenize.NEWLINE, tokenize.INDENT, tokenize.DEDENT)
_LEAST_LINES = 5


def tokens_of(text: str) -> list[tokenize.TokenInfo]:
    found = []
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            found += [token] if token.type not in _LAYOUT and token.string else []
    return found


def share_changed(before: str, after: str, given: str) -> float:
    """Tokens added, removed or replaced, over those that the student wrote."""
    old, new = ([token.string for token in tokens_of(text)] for text in (before, after))
    changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    count = sum(max(b - a, d - c) for tag, a, b, c, d in changes if tag != "equal")
    return count / max(len(old) - len(tokens_of(given)), 1)


def code_lines(text: str) -> dict[int, tuple[object, ...]]:
    """By number, each line's indentation and tokens. Docstrings are left out."""
    lines = defaultdict(list)
    for token in tokens_of(text):
        lines[token.start[0]].append(token)
    return {
        number: (own[0].start[1], *(token.string for token in own))
        for number, own in lines.items()
        if any(token.type != tokenize.STRING for token in own)
    }


def single_lines(wrong: Sequence[str], correct: Sequence[str]) -> dict[str, set[int]]:
    """For a program of five lines or more, each line in which alone a correct one differs."""

    def without_each(text: str) -> Iterator[tuple[int, object]]:
        lines = code_lines(text)
        code = tuple(lines.values())
        for at, number in enumerate(lines if len(lines) >= _LEAST_LINES else ()):
            yield number, (code[:at], code[at + 1 :])

    known = {rest for text in correct for _, rest in without_each(text)}
    found = {text: {n for n, rest in without_each(text) if rest in known} for text in wrong}
    return {text: lines for text, lines in found.items() if lines}


def task_of(question: Any) -> TestsTask:
    tests = (
        f"def test_{i}():\n    assert {call} == {result}\n"
        for i, (call, result) in enumerate(question["cases"])
    )
    suite = DataFile("test_task.py", "\n".join(["from task import *\n", *tests]).encode())
    model = DataFile("task.py", f"{question['given']}\n{question['model']}".encode())
    table = TaskTable("task", 1, tests="tests", solution="solution")
    return TestsTask(table, {"python": Material(table, "python", (suite,), (), (model,))})


def timed(grader: Grader, text: str) -> tuple[Result, float]:
    """With the seconds that the diagnosis has added."""
    scored = [time.perf_counter()]
    hand_in = HandIn("student", (SourceFile("task.py", text),))
    result = grader.grade(hand_in, on_scored=lambda _: scored.append(time.perf_counter())).result
    return result, time.perf_counter() - scored[-1]


def measure(grader: Grader, question: Any, options: Any, seconds: list[float]) -> Counter[str]:
    def sample(texts: Sequence[str], count: int) -> list[str]:
        return Random(options.seed).sample(list(texts), min(count, len(texts)))

    given, tally = question["given"] + "\n", Counter[str]()
    singles = single_lines(question["wrong"], question["correct"])
    faulty, one_line = sample(question["wrong"], options.faulty), sample([*singles], options.lines)
    for text in dict.fromkeys([*faulty, *one_line]):
        result, took = timed(grader, given + text)
        mistakes = [each for each in result.findings if each.severity is Severity.MISTAKE]
        tally["failed diagnoses"] += any(each.code == "no_diagnosis" for each in result.findings)
        if not mistakes:
            tally["faulty by the data, but passing"] += 1
            continue
        fix, first = result.suggested_fix, next((f.places[0].line for f in mistakes if f.places), 0)
        is_fixed = bool(fix and fix.passes_all)
        share = share_changed(given + text, fix.files[0].text, given) if fix and is_fixed else 1
        is_right = first - given.count("\n") in singles.get(text, ())
        if text in faulty:
            seconds.append(took)
            tally.update(faulty=1, fixed=is_fixed, small=share <= 0.25)
        if text in one_line:
            tally.update({"one line": 1, "named first": is_right})
        if options.show:
            line = f"line {first} {'right' if is_right else singles.get(text, '')}"
            print(f"=== {took:.2f} s, share {share:.2f}, {line}")
            print(fix.diff if fix else text.strip(), flush=True)
    for text in sample(question["correct"], options.correct):
        result, _ = timed(grader, given + text)
        is_accused = result.suggested_fix or any(
            each.severity is Severity.MISTAKE for each in result.findings
        )
        tally.update(correct=1, accused=bool(is_accused))
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("exercises", nargs="+")
    for name, what in ("faulty", "faulty"), ("lines", "one-line"), ("correct", "correct"):
        parser.add_argument(f"--{name}", type=int, default=100, help=f"{what} programs of each")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", action="store_true", help="each fix, or the program without one")
    options = parser.parse_args()
    questions = json.loads(gzip.decompress(options.file.read_bytes()))
    settings, total, seconds = Settings(limits=Limits(seconds=0.5)), Counter[str](), list[float]()
    for name in options.exercises:
        sandbox = choose_sandbox("auto", ["python"])
        with Grader(settings, (task_of(questions[name]),), sandbox) as grader:
            grader.prepare()
            total.update(tally := measure(grader, questions[name], options, seconds))
        print(name, dict(tally), flush=True)
    print(dict(total))
    if seconds[1:]:
        print(f"seconds: median {median(seconds):.2f}, 9 of 10 {quantiles(seconds, n=10)[-1]:.2f}")


if __name__ == "__main__":
    main()
