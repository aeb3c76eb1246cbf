"""What the debugger on a page needs: the lines that ran, with those around them, and the steps."""

from dataclasses import dataclass
from itertools import accumulate, takewhile

from markupsafe import Markup

from grader.exercises.tests.records import Example, TestsEvidence
from grader.model.run import Location
from grader.reports.rendering import json_for_script
from grader.reports.task_view import Work

_AROUND = 3
_BYTES_PER_STEP = 200


@dataclass(frozen=True)
class Row:
    place: Location
    text: str
    is_suspect: bool
    follows_a_gap: bool


@dataclass(frozen=True)
class Stepper:
    files: dict[str, list[Row]]
    steps: Markup
    """As JSON, for each: the index of its row, the functions, and the variables."""
    is_whole: bool


def stepper_for(example: Example, work: Work[TestsEvidence]) -> Stepper | None:
    steps = [step for step in example.steps if work.sources.line(step.place) is not None]
    sizes = accumulate(_BYTES_PER_STEP + len(repr(step.variables)) for step in steps)
    steps = steps[: len(list(takewhile(lambda size: size < work.room // 5, sizes)))]
    if not steps:
        return None
    findings = (each for each in work.result.findings if each.case == example.test)
    suspects = {at for each in findings for place in each.places[:1] for at in place.locations}
    near = {
        Location(step.place.path, step.place.line + by)
        for step in steps
        for by in range(-_AROUND, _AROUND + 1)
    }
    shown = sorted(
        (at for at in near if work.sources.line(at) is not None), key=lambda at: (at.path, at.line)
    )
    files: dict[str, list[Row]] = {}
    for at in shown:
        rows = files.setdefault(at.path, [])
        is_apart = bool(rows) and rows[-1].place.line != at.line - 1
        rows.append(Row(at, work.sources.line(at) or "", at in suspects, is_apart))
    indexes = {at: index for index, at in enumerate(shown)}
    data = [(indexes[step.place], step.functions, step.variables) for step in steps]
    return Stepper(
        files, json_for_script(data), example.is_whole and steps[-1] is example.steps[-1]
    )
