"""`grade history`: a student's earlier scores."""

from difflib import get_close_matches
from pathlib import Path

import click

from grader.cli.terminal import printable, score_text, table
from grader.course.store.database import FILE_NAME, open_database
from grader.course.store.history import WITHDRAWN, History
from grader.errors import InputError


@click.command("history")
@click.argument("hand_in_id", metavar="ID")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    default="reports",
    metavar="DIR",
    help="The output folder of the runs. Default: reports.",
)
def command(hand_in_id: str, out: Path) -> None:
    """Lists the runs in which the sources or the score of hand-in ID changed."""
    if not (out / FILE_NAME).is_file():
        raise InputError(f"{out / FILE_NAME}: no such file. Run `grade PATH` first, or give --out.")
    with open_database(out) as database:
        entries = History(database).entries
    if hand_in_id not in entries:
        alike = [known for known in entries if hand_in_id.casefold() in known.casefold()]
        alike = alike[:5] or get_close_matches(hand_in_id.lower(), entries)
        advice = f" Did you mean {', '.join(alike)}?" if alike else ""
        raise InputError(printable(f"{out / FILE_NAME}: knows no hand-in `{hand_in_id}`.{advice}"))
    rows = [
        (e.graded_at, WITHDRAWN if e.status == WITHDRAWN else score_text(e.score), e.digest[:12])
        for e in entries[hand_in_id]
    ]
    click.echo(table([("Graded at", "Score", "Sources"), *rows], right=[1]))
