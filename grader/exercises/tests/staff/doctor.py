"""Tries a task's tests on wrong programs, and tells a lecturer what they let through."""

import textwrap
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field

import click

from grader.config.load import Config
from grader.diagnosis.edits.mutants import Mutant, mutants
from grader.exercises.tests.engine import Sitting, Work
from grader.exercises.tests.material import sources_in
from grader.exercises.tests.records import TestResult, Verdict
from grader.exercises.tests.task import TestsTask
from grader.languages.registry import LANGUAGES
from grader.model.hand_in import Files, SourceFile
from grader.model.result import MAX_SCORE
from grader.runner.sandbox_choice import choose_sandbox
from grader.runner.workbench import Workbench

MAX_MUTANTS = 60
MAX_SECONDS = 30
"""Both for each task and language. No mutant is begun after that time."""
_NAMES_SHOWN = 10
_WIDTH = 79


@dataclass
class Mutations:
    caught: int = 0
    by_hidden_alone: int = 0
    survivors: list[Mutant] = field(default_factory=list)
    untried: int = 0


def try_tests(task: TestsTask, config: Config, sandbox: str) -> bool:
    """Prints the report. False if a program that does none of the work gets full marks."""
    settings, course = config.settings, [config.path.parent]
    chosen = choose_sandbox(sandbox, task.languages, course, settings.versions, [task.guests()])
    with closing(Workbench(settings, chosen)) as bench:
        task.prepare(bench, {})
        verdicts = [_try_in(language, task, bench) for language in task.materials]
    return all(verdicts)


def _try_in(language: str, task: TestsTask, bench: Workbench) -> bool:
    material, plan, shares = task.materials[language], task.plans[language], task.shares(language)
    engine, model = task.engine(bench, language), Work.of(material.solution)
    hidden = {test.name for test in plan.tests if test.hidden}
    click.echo(f"\nTask `{task.name}` in {LANGUAGES[language].title}")
    counts = f"{len(shares) - len(hidden)} public, {len(hidden)} hidden"
    click.echo(f"  The model solution passes every test: {counts}.")

    def is_stopped(what: str, results: Sequence[TestResult]) -> bool:
        passed = [result.name for result in results if result.verdict is Verdict.PASSED]
        earned = sum(shares[name] for name in passed)
        worth = f", worth {float(earned):.0f}% of the task:" if passed else "."
        click.echo(_wrapped(f"{what} passes {len(passed) or 'none'} of them{worth}"))
        for name in passed[:_NAMES_SHOWN]:
            click.echo(f"      {name}{' (hidden)' * (name in hidden)}")
        if passed[_NAMES_SHOWN:]:
            click.echo(f"      and {len(passed) - _NAMES_SHOWN} more")
        return earned < MAX_SCORE

    is_sound = True
    if sources_in(material.starter):
        with closing(engine.sit(plan, Work.of(material.handed_out))) as sitting:
            is_sound = is_stopped("The starter", sitting.run())
    with closing(engine.sit(plan, model)) as sitting:
        hollow = LANGUAGES[language].editing().hollow
        given = sources_in(material.given)
        own = tuple(file for file in model.sources if file not in given)
        files = (*(SourceFile(file.path, hollow(file.text)) for file in own), *given)
        what = "A program that does nothing, with objects that equal everything,"
        is_sound &= is_stopped(what, sitting.run_variant(files))
        found = _mutate(sitting, own, given, hidden, in_main=task.table.kind == "io")
    for line in _described(found):
        click.echo(line)
    if not is_sound:
        click.echo(_wrapped("So full marks take no work. Add a test that checks a result."))
    return is_sound


def _mutate(
    sitting: Sitting, model: Files, given: Files, hidden: set[str], *, in_main: bool
) -> Mutations:
    pending, found = mutants(model, in_main=in_main), Mutations()
    deadline = time.monotonic() + MAX_SECONDS
    while (
        pending
        and found.caught + len(found.survivors) < MAX_MUTANTS
        and time.monotonic() < deadline
    ):
        mutant = pending.pop(0)
        files = tuple(mutant.file if file.path == mutant.file.path else file for file in model)
        results = sitting.run_variant(files + given, stop_at_failure=True)
        failed = next((each for each in results if each.verdict is not Verdict.PASSED), None)
        if failed is None:
            found.survivors.append(mutant)
        elif failed.verdict is not Verdict.NOT_COMPILED:
            found.caught += 1
            found.by_hidden_alone += failed.name in hidden
    found.untried = len(pending)
    return found


def _described(found: Mutations) -> Iterator[str]:
    if not (tried := found.caught + len(found.survivors)):
        yield _wrapped("The model solution offers no line to put a small fault into.")
        return
    text = f"The tests notice {found.caught} of {tried} one-line changes to the model solution"
    text += f", {found.by_hidden_alone} by hidden tests alone." if found.by_hidden_alone else "."
    if found.untried:
        limits = f"{MAX_MUTANTS} changes and {MAX_SECONDS} s"
        text += f" {found.untried} more were not tried: the limits are {limits}."
    if found.survivors:
        text += " Those below get full marks. Add a test for each that makes the program wrong; "
        text += "some may change no result."
    yield _wrapped(text)
    place = None
    for mutant in sorted(found.survivors, key=lambda each: (each.file.path, each.line)):
        if place != (place := f"{mutant.file.path}:{mutant.line}"):
            yield f"    {place}\n      - {mutant.old}"
        yield f"      + {mutant.new or '(the line is left out)'}"


def _wrapped(text: str) -> str:
    return textwrap.fill(text, _WIDTH, initial_indent="  ", subsequent_indent="  ")
