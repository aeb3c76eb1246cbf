"""Tasks and hand-ins from text."""

from dataclasses import replace
from textwrap import dedent

from benchmarks.own_tests import engine_for
from grader.exercises.tests.engine import Work
from grader.model.hand_in import SourceFile


def named(texts, default):
    """By path. One text stands for the default file."""
    texts = {default: texts} if isinstance(texts, str) else texts
    return {path: dedent(text) for path, text in texts.items()}


def work(texts, **more):
    return Work(tuple(SourceFile(*pair) for pair in named(texts, "task.py").items()), **more)


class Task:
    def __init__(self, bench, public, model, hidden=None):
        tests = named(public, "test_task.py"), named(hidden or {}, "test_task.py")
        self.engine = engine_for(bench, tests[0], named(model, "task.py"), tests[1])
        self.plan = self.engine.survey()

    def hurried(self, seconds):
        """With less time for each test, so that a loop costs the suite little."""
        parts = (
            replace(
                part,
                tests=tuple(
                    replace(test, seconds=seconds, round_trips=1000) for test in part.tests
                ),
            )
            for part in self.plan.parts
        )
        self.plan = replace(self.plan, parts=tuple(parts))
        return self

    def sit(self, hand_in):
        return self.engine.sit(self.plan, hand_in if isinstance(hand_in, Work) else work(hand_in))

    def results(self, hand_in, only=None, seconds=None):
        """By the test's name, without its file. With `seconds`, it is run as a variant."""
        sitting = self.sit(hand_in)
        if seconds:
            found = sitting.run_variant(work(hand_in).sources, only, seconds=seconds)
        else:
            found = sitting.run(only)
        return {result.name.partition("::")[2]: result for result in found}

    def verdicts(self, hand_in, **options):
        return [result.verdict for result in self.results(hand_in, **options).values()]
