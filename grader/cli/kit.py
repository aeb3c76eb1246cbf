"""`grade kit`."""

from dataclasses import replace
from pathlib import Path

import click
from msgspec import structs

from grader.cli.options import config_option
from grader.config.load import load_config
from grader.course.versions import with_stored_version
from grader.exercises.registry import kit_parts
from grader.messages import LANGS, Lang, case_words
from grader.student.kit.contents import make_kit, write_kit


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
    """Make the kit that students get: task sheet, starters, public cases and self-check."""
    course = with_stored_version(load_config(config))
    lang = lang or course.settings.lang
    course = replace(course, settings=structs.replace(course.settings, lang=lang))
    parts = kit_parts(course)
    notices: list[str] = []
    write_kit(make_kit(course, parts, notices), out)
    for notice in notices:
        click.echo(notice, err=True)
    for part in parts:
        if not part.public.seconds(course.settings):
            click.echo(f"The task `{part.public.name}` has no public test, so the check skips it.")
    click.echo(f"Wrote the kit to {out}")
    cases = case_words((part.public.kind for part in parts), "en")["cases"].lower()
    count = sum(len(part.public.seconds(course.settings)) for part in parts)
    click.echo(f"Public {cases}: {count}. Language: {lang}.")
    click.echo("Zip the folder and hand it out. Its README.md tells students where to begin.")
