"""Grades the one upload that a platform hands to its autograder. Nothing is stored."""

import sys
from datetime import datetime
from pathlib import Path

import msgspec

from grader.config.load import Config
from grader.course.batch.keys import Machine
from grader.course.lateness import Calendar, Lateness
from grader.course.publishing.results import report_context
from grader.errors import InputError
from grader.exercises.registry import load_sheet, wanted_by
from grader.grading.job import Grader, languages_of
from grader.intake.collect import read_hand_in
from grader.model.result import ClassResults, Evidence, Result
from grader.model.results_file import ResultsFile
from grader.model.terms import Terms
from grader.reports.audience import for_student
from grader.reports.results_json import render_results_json
from grader.runner.sandbox_choice import choose_sandbox
from grader.scoring.score import with_terms


def grade_upload(
    config: Config, path: Path, submitted: datetime | None, due: datetime | None
) -> tuple[ResultsFile, Result, dict[str, Evidence]]:
    """The results as staff see them, and the result and evidence that the student may see."""
    settings, hand_in = config.settings, read_hand_in(path, wanted_by(config))
    sheet = load_sheet(config)
    private = config.path.parent, path
    languages, guests = languages_of(sheet, hand_in), [task.guests() for task in sheet]
    sandbox = choose_sandbox("auto", languages, private, settings.versions, guests)
    with Grader(settings, sheet, sandbox) as grader:
        try:
            grader.prepare_for(hand_in)
        except InputError as error:
            # The student is told the cause, and this one may quote a hidden test.
            print(error, file=sys.stderr)
            raise InputError("the model solution does not pass its tests here") from error
        graded = grader.grade(hand_in)
    due = due or settings.course.due()
    lateness = Calendar(config, None).between(submitted, due) if submitted and due else Lateness()
    terms = Terms(late_penalty=lateness.penalty, late_note=lateness.note, flags=hand_in.flags)
    result = with_terms(graded.result, terms, settings.scoring)
    context = report_context(settings, Machine(sandbox.name, {}))
    document = render_results_json(ClassResults(context, (result,), graded_at=""))
    results = msgspec.json.decode(document, type=ResultsFile)
    return results, *for_student(result, graded.evidence, context)
