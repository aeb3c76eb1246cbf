"""Output folders as `grade` writes them, and ways to read what is exported from them."""

import csv
import io
import zipfile
from dataclasses import replace

from click.testing import CliRunner

from grader.cli.export import command
from grader.config.settings import Scoring
from grader.messages import message
from grader.model.hand_in import Lms, Origin
from grader.model.result import ClassResults, ReportContext, Result, Status
from grader.reports.file_names import page_paths
from grader.reports.results_json import render_results_json
from grader.scoring.score import with_terms
from tests.intake.packing import write_tree
from tests.lms.cases import download


def result(name, number, score, lms=Lms.MOODLE, scoring=None, **fields):
    """`score` is what it earned. With None it is not graded, and had 55 before."""
    if score is None:
        fields |= {"cause": message("intake.corrupt", path="work.zip"), "earlier_score": 55}
    origin = Origin(lms, str(number), (f"{name}_{number}_assignsubmission_file_",))
    raw = Result(
        f"{name}_{number}" if lms else name,
        Status.NOT_GRADED if score is None else Status.GRADED,
        **({"name": name, "origin": origin} if lms else {}) | fields,
        score=score,
        earned=score,
        label=message("marking.mazes"),
    )
    return with_terms(raw, raw.terms, scoring or Scoring())


def graded(name, score=100, **fields):
    """The hand-ins of a download in tests/data/lms, each with that score."""
    return [
        replace(result(each.id, 0, score, None, **fields), name=each.name, origin=each.origin)
        for each in download(name).values()
    ]


def write_reports(folder, results, lang="en", release_hidden=False, **class_fields):
    context = ReportContext("Maze", lang, 80, "none", release_hidden=release_hidden)
    everyone = ClassResults(context, tuple(results), "2026-01-13T08:00:00+01:00", **class_fields)
    files = {"results.json": render_results_json(everyone)}
    for each in results:
        student_page, staff_page = page_paths(each.id)
        files |= {student_page: f"for {each.id}", staff_page: "for TAs"}
    return write_tree(folder / "reports", files)


def export(*arguments):
    """Runs `grade export` in the working folder. An InputError is raised, not printed."""
    # `write_reports` leaves no record of what the results rest on.
    return CliRunner().invoke(command, [*arguments, "--accept=out_of_date"], catch_exceptions=False)


def rows_of(path):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))


def entries_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}
