"""`grade review`: marking in the browser."""

import logging
import os
import secrets
import signal
from pathlib import Path

import click
from waitress.server import create_server

from grader.cli.options import reports_option
from grader.course.review.app import MAX_REQUEST_BYTES, create_app
from grader.course.review.classroom import Classroom
from grader.course.review.guard import LOOPBACK
from grader.errors import InputError


@click.command("review")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="Default: a free one."
)
@reports_option
def command(port: int, reports: Path) -> None:
    """Marks the class that was last graded, in the browser.

    Open the address that it prints. Each decision is saved at once, in marking/ and corrections/.
    Ctrl-C ends it, and brings the reports up to date.
    """
    classroom, token = Classroom(reports), secrets.token_urlsafe(24)
    _bring_up_to_date(classroom)
    try:
        server = create_server(
            create_app(classroom, token),
            host=LOOPBACK,
            port=port,
            max_request_body_size=MAX_REQUEST_BYTES,
            threads=8,
        )
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise InputError(f"port {port}: {cause}. Choose another with --port.") from error
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    click.echo(f"http://{LOOPBACK}:{server.effective_port}/{token}/")  # type: ignore[union-attr]
    click.echo("Open this address. Whoever has it can change grades. Ctrl-C ends.", err=True)
    server.run()  # It returns on Ctrl-C.
    _bring_up_to_date(classroom)


def _bring_up_to_date(classroom: Classroom) -> None:
    """This also grades what the store lacks, such as another tutor's corrected copies."""
    with classroom.turn:
        classroom.refresh()
        if not classroom.is_published():
            click.echo("Bringing the reports up to date.", err=True)
            classroom.publish()
