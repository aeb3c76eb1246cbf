"""`grade history`: a student's earlier scores."""

import re
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

import click

from grader.cli.options import folder_option
from grader.cli.terminal import points_text, printable, score_text, table
from grader.course.class_run import last_order
from grader.course.store.database import FILE_NAME, open_database
from grader.course.store.exported import read_exported
from grader.course.store.history import History
from grader.course.store.roll import WITHDRAWN
from grader.course.terms import find_hand_in
from grader.errors import InputError
from grader.messages import translate
from grader.model.result import HistoryEntry


@click.command("history")
@click.argument("name", metavar="ID")
@folder_option("--out", "The output folder of the runs.")
def command(name: str, out: Path) -> None:
    """Lists the runs in which a hand-in's sources or grade changed, and why, and its exports.

    ID is the hand-in's id, or any other name that an override takes.
    """
    if not (out / FILE_NAME).is_file():
        raise InputError(f"{out / FILE_NAME}: no such file. Run `grade PATH` first, or give --out.")
    with open_database(out, read_only=True) as database:
        entries, exported = History(database).entries, read_exported(database)
    hand_in_id = name if name in entries else _look_up(name, out) or _by_part(name, entries)
    if hand_in_id not in entries:
        alike = [known for known in entries if name.casefold() in known.casefold()]
        alike = alike[:5] or get_close_matches(name.lower(), entries)
        advice = f" Did you mean {', '.join(alike)}?" if alike else ""
        raise InputError(printable(f"{out / FILE_NAME}: knows no hand-in `{name}`.{advice}"))
    heading = "Graded at", "Score", "Sources", "Points", "Cause"
    rows = [heading, *map(_row, entries[hand_in_id])]
    if _is_marked_by_people(out):
        click.echo(table([(row[0], *row[2:]) for row in rows], right=[2]))
    else:
        click.echo(table(rows, right=[1, 3]))
    sent = [row for row in exported if row.id == hand_in_id]
    for line in dict.fromkeys(f"{r.lms} at {r.exported_at}: {r.points:g} points" for r in sent):
        click.echo(printable(f"Exported for {line}"))


def _look_up(name: str, out: Path) -> str | None:
    try:
        order = last_order(out)
    except InputError:  # Without the course folder, only the store's ids are known.
        return None
    return find_hand_in(order.config, order.hand_ins, name)


def _is_marked_by_people(out: Path) -> bool:
    """Then there is no automatic score."""
    with suppress(InputError):
        return last_order(out).sheet == ()
    return False


def _by_part(name: str, ids: Iterable[str]) -> str | None:
    """An id from an LMS is a name and a number. Either will do, and so will a former id."""
    wanted = {name.casefold(), *re.findall(r"_(\d+)$", name)}
    found = [each for each in ids if "_" in each and wanted & {*each.casefold().rsplit("_", 1)}]
    return found[0] if len(found) == 1 else None


def _row(entry: HistoryEntry) -> tuple[str, ...]:
    return (
        entry.graded_at,
        WITHDRAWN if entry.status == WITHDRAWN else score_text(entry.score),
        entry.digest[:12],
        points_text(entry.points),
        ", ".join(translate(f"changes.cause_{cause}", "en") for cause in entry.causes),
    )
