"""`grade similarity`: lists pairs of hand-ins that look alike."""

from collections.abc import Iterator
from pathlib import Path

import click

from grader.cli.options import PATH, config_option, folder_option
from grader.cli.terminal import printable
from grader.config.load import load_config
from grader.course.batch.order import people_paths
from grader.course.similarity.compare import Comparison, compare
from grader.course.similarity.page import render_page
from grader.course.terms import Decider
from grader.errors import InputError
from grader.exercises.registry import wanted_by
from grader.files import write_atomically
from grader.intake.collect import collect_hand_ins, read_hand_in
from grader.intake.wanted import Wanted
from grader.model.hand_in import SourceFile
from grader.reports.file_names import SIMILARITY_PAGE

_PAIRS_PRINTED = 10


@click.command("similarity")
@click.argument("path", type=PATH)
@click.option(
    "--starter",
    type=PATH,
    multiple=True,
    help="Given code besides the tasks' starters: a file, folder or archive. May be repeated.",
)
@click.option(
    "--earlier",
    type=PATH,
    multiple=True,
    help="An earlier year's class, in any form that PATH takes. May be repeated.",
)
@click.option(
    "--top",
    type=click.IntRange(1, 1000),
    metavar="N",
    default=50,
    show_default=True,
    help="How many pairs the page shows for each task.",
)
@folder_option("--out", "Where similarity.html goes.")
@config_option
def command(
    path: Path,
    starter: tuple[Path, ...],
    earlier: tuple[Path, ...],
    top: int,
    out: Path,
    config: Path | None,
) -> None:
    """List pairs of hand-ins that look alike, with their matching passages side by side.

    PATH is a folder with one folder, archive or source file per student, or an LMS download.
    Of each hand-in, the version that is graded is compared, task by task.
    The pairs are leads for a person. They change no score and no student's page.
    """
    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: --out must be a folder")
    years = {year.resolve(): year for year in earlier}
    if path.resolve() in years:
        raise InputError(f"{path}: is the class itself, so it cannot be an earlier year too")

    def others(folder: Path) -> list[Path]:
        return [p for p in (path, out, *starter, *earlier) if p.resolve() != folder.resolve()]

    course = load_config(config)
    wanted = wanted_by(course)
    if not wanted.requests:
        raise InputError(f"{course.path}: has no task with code, so there is nothing to compare")
    uploads = collect_hand_ins(
        path, wanted, ignore=[*others(path), course.path, *people_paths(course)]
    )
    hand_ins = Decider(course, uploads, {}).decide().as_graded()
    given = [file for each in starter for file in _read_starter(each, wanted)]
    old = {
        str(each): collect_hand_ins(each, wanted, ignore=others(each)) for each in years.values()
    }
    comparisons = {
        task: compare(hand_ins, request, starter=given, earlier=old)
        for task, request in wanted.requests.items()
    }
    write_atomically(out / SIMILARITY_PAGE, render_page(comparisons, top).encode())
    for task, comparison in comparisons.items():
        if len(comparisons) > 1:
            click.secho(f"Task {task}", bold=True)
        click.echo("\n".join(_summary(comparison, min(top, _PAIRS_PRINTED))))
    click.echo(f"For TAs only: {out / SIMILARITY_PAGE}")


def _read_starter(path: Path, wanted: Wanted) -> tuple[SourceFile, ...]:
    starter = read_hand_in(path, wanted)
    if starter.refusal is not None:
        raise InputError(f"{path}: {starter.refusal.text('en')}")
    if not starter.files:
        raise InputError(f"{path}: holds no source to use as starter code")
    return starter.files


def _summary(comparison: Comparison, top: int) -> Iterator[str]:
    earlier = comparison.compared_earlier
    yield f"Hand-ins compared: {comparison.compared}" + (
        f", and {earlier} from earlier years" if earlier else ""
    )
    if comparison.gaps:
        yield f"Not compared in full: {len(comparison.gaps)} (the page says why)"
    if comparison.typical is not None:
        yield f"Typical score of a hand-in's closest match: {comparison.typical:.0f}"
    yield "\nScore  Pair" if comparison.pairs else "\nNo two hand-ins share a passage."
    for pair in comparison.pairs[:top]:
        yield printable(f"{pair.score:5.0f}  {pair.first.label} and {pair.second.label}")
    yield ""
