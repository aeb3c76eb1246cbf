"""`grade kit`."""

from pathlib import Path

import click
from msgspec.structs import replace

from grader.cli.options import config_option
from grader.config.load import load_config
from grader.course.versions import with_stored_version
from grader.messages import LANGS, Lang
from grader.student.kit.contents import make_kit
from grader.student.kit.folder import write_kit
from grader.student.kit.public_part import public_part


@click.command("kit")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    required=True,
    metavar="DIR",
    help="A new or empty folder, or an earlier kit that nobody has worked in.",
)
@config_option
@click.option("--lang", type=click.Choice(LANGS), help="Of the starters and the self-check.")
def command(out: Path, config: Path | None, lang: Lang | None) -> None:
    """Make the kit that students get: task sheet, starters, public mazes and self-check."""
    course = with_stored_version(load_config(config))
    assignment, lang = public_part(course), lang or course.settings.lang
    assignment = replace(assignment, settings=replace(assignment.settings, lang=lang))
    notices: list[str] = []
    write_kit(make_kit(assignment, course, notices), out)
    for notice in notices:
        click.echo(notice, err=True)
    click.echo(f"Wrote the kit to {out}")
    click.echo(f"Public mazes: {len(assignment.mazes)}. Language: {lang}.")
    click.echo("Zip the folder and hand it out. Its README.md tells students where to begin.")
