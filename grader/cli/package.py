"""`grade package`: an autograder for a platform that grades each upload at once."""

import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import click

from grader.cli.options import PATH, config_option
from grader.cli.terminal import printable
from grader.config.load import FILE_NAME, Config, load_config
from grader.course.packages.contents import gradescope_package, vpl_package
from grader.course.packages.upload import grade_upload
from grader.course.versions import with_stored_version
from grader.errors import GraderFailure, InputError
from grader.exercises.kit_registry import PUBLIC_KINDS
from grader.exercises.registry import load_sheet
from grader.files import write_atomically
from grader.grading.preparing import prepare
from grader.lms.autograder import Autograder, Feedback
from grader.lms.gradescope import autograder as gradescope_autograder
from grader.lms.vpl import autograder as vpl_autograder
from grader.messages import cause_of, translate
from grader.model.finding import Severity
from grader.student.check.console import MAX_WIDTH, Block, Layout, lay_out
from grader.student.check.explanation import tell_findings


@click.group("package")
def command() -> None:
    """Build an autograder from the course folder. It holds the hidden cases: keep it private."""


@command.command()
@click.option(
    "--out", type=PATH, default="gradescope-autograder.zip", metavar="FILE", show_default=True
)
@config_option
def gradescope(out: Path, config: Path | None) -> None:
    """The zip to upload under Configure Autograder."""
    points = _write(gradescope_package, load_config(config), out)
    click.echo(
        f"Upload it under Configure Autograder, and set the autograder's points to {points}."
    )


@command.command()
@click.option("--out", type=PATH, default="vpl-package.zip", metavar="FILE", show_default=True)
@config_option
def vpl(out: Path, config: Path | None) -> None:
    """The evaluation script for Moodle's Virtual Programming Lab."""
    points = _write(vpl_package, load_config(config), out)
    click.echo(
        "Have the jail server's administrator run its server/setup.sh, once. Then upload its\n"
        "vpl_evaluate.sh as an execution file. Turn on Evaluate, Evaluate upon files submission\n"
        "and Automatic grade, set Maximum number of files to 50, allow 1 GB of memory,\n"
        f"and grade out of {points}."
    )


def _write(pack: Callable[[Config], bytes], config: Config, out: Path) -> str:
    """Returns what the tasks are worth."""
    if out.suffix.lower() != ".zip" or out.is_dir():
        raise InputError(f"{out}: --out names the file to write, which has to end in .zip")
    if not config.settings.automatic_points:
        raise InputError(f"{config.path}: the criteria take all the points, so none is automatic")
    # A fault in the suite shows now, and not at the first upload.
    config, sheet = with_stored_version(config), load_sheet(config)
    prepare(config, sheet)
    for notice in (notice for task in sheet for notice in task.notices):
        click.echo(printable(f"Notice: {notice}"), err=True)
    write_atomically(out, pack(config))
    out.chmod(0o600)
    click.echo(f"Wrote {out}. It holds the course's secrets, so keep it from students.")
    return f"{config.settings.automatic_points:g}"


_AUTOGRADERS: dict[str, Autograder] = {"gradescope": gradescope_autograder, "vpl": vpl_autograder}


@command.command(hidden=True)
@click.argument("platform", type=click.Choice(list(_AUTOGRADERS)))
@click.argument("course", type=PATH)
@click.argument("upload", type=PATH)
def evaluate(platform: str, course: Path, upload: Path) -> None:
    """What a package runs. The platform's answer goes to standard output."""
    autograder = _AUTOGRADERS[platform]
    config = load_config(course / FILE_NAME)
    try:
        answer = _answer(autograder, config, upload)
    except (InputError, GraderFailure) as error:
        click.echo(printable(f"Not graded: {error}"), err=True)
        answer = autograder.not_graded(
            config.settings.lang, cause_of(error).text(config.settings.lang)
        )
    sys.stdout.buffer.write(answer.encode(errors="replace"))


@command.command("warm-up", hidden=True)
@click.argument("course", type=PATH)
def warm_up(course: Path) -> None:
    """Builds what the course's tasks need, so that no upload waits for it."""
    config = load_config(course / FILE_NAME)
    prepare(config, load_sheet(config))


def _answer(autograder: Autograder, config: Config, upload: Path) -> str:
    results, result, evidence = grade_upload(config, upload, *autograder.times())
    (submission,), lang = results.submissions, results.lang
    click.echo(f"Sandbox: {results.sandbox}", err=True)
    for reason in submission.needs_a_look:
        click.echo(printable(f"{translate('report.needs_a_look', lang)}: {reason}"), err=True)
    if submission.points is None:
        return autograder.not_graded(lang, submission.cause or "")
    hidden = {f.code for f in submission.findings if f.ta_message and not results.release_hidden}
    shown = replace(result, findings=tuple(f for f in result.findings if f.code not in hidden))
    remarks = (f.message.text(lang) for f in shown.findings if f.severity is Severity.REMARK)
    sketches = {task.name: PUBLIC_KINDS[task.kind].sketch for task in result.tasks}
    blocks = tell_findings(shown, evidence, sketches, lang)
    blocks += [Block(remark, Layout.ITEM) for remark in remarks]
    findings = lay_out(blocks, MAX_WIDTH, "utf-8").strip("\n")
    rest = {f.task: f"{f.message}\n{f.hint or ''}" for f in submission.findings if f.code in hidden}
    return autograder.graded(Feedback(results, submission, findings, rest))
