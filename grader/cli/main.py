"""The `grade` command. Each sub-command is imported only when it is called."""

import io
import signal
import sys
from pkgutil import resolve_name

import click

from grader.errors import GraderFailure, InputError

# Where each click command is, and its line in the help.
_COMMANDS = {
    "run": ("grader.cli.run:command", "Grade a class. This is what `grade PATH` does."),
    "check": ("grader.cli.check:command", "Check your own work on the public cases."),
    "init": ("grader.cli.init:command", "Set up a course folder."),
    "kit": ("grader.cli.kit:command", "Make the kit that students get."),
    "doctor": (
        "grader.cli.doctor:command",
        "Try each sandbox and language, or the suite.",
    ),
    "maze": (
        "grader.exercises.maze.staff.command:command",
        "Generate, draw, solve and convert mazes.",
    ),
    "export": ("grader.cli.export:command", "Write grades and feedback for an LMS."),
    "package": ("grader.cli.package:command", "Build an autograder for Gradescope or VPL."),
    "review": ("grader.cli.review:command", "Mark the hand-ins in the browser."),
    "similarity": ("grader.cli.similarity:command", "List pairs of hand-ins that look alike."),
    "history": ("grader.cli.history:command", "Show a student's earlier scores."),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = resolve_name(_COMMANDS[cmd_name][0])
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, line) for name, (_, line) in _COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> object:
        # Click would exit 1, which means that some hand-ins are not graded.
        try:
            return super().invoke(ctx)
        except (KeyboardInterrupt, click.Abort):
            click.echo("\ngrade: interrupted", err=True)
            sys.exit(128 + signal.SIGINT)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0] not in (*_COMMANDS, "-h", "--help", "--version"):
            args = ["run", *args]
        return super().parse_args(ctx, args)


@click.group(
    "grade",
    cls=_Commands,
    options_metavar="",
    subcommand_metavar="PATH [OPTIONS] | COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="maze-grader")
def cli() -> None:
    """Grades Java and Python exercises in a sandbox and explains the result.

    PATH is a folder with one folder, archive or source file per student, or an LMS download.

    \b
      grade PATH [--out DIR] [--config FILE] [--mazes DIR] [--jobs N]
                 [--lang en|de] [--force]
                 [--sandbox auto|landlock|chroot|docker|none]

    `grade run --help` explains these options.
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        cli(prog_name="grade")  # It exits by itself.
    except (InputError, GraderFailure) as error:
        cause = str(error)
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    click.echo(f"grade: {cause}", err=True)
    sys.exit(2)
