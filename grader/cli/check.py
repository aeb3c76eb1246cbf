"""`grade check`, which is also what a kit's check.py runs."""

import sys
from pathlib import Path

import click

from grader.errors import InputError
from grader.exercises.kit_registry import PUBLIC_KINDS
from grader.messages import LANGS, Lang, cause_of, translate
from grader.student.check.checker import checker_for
from grader.student.check.command import CheckCommand
from grader.student.check.console import GAP, MAX_WIDTH, Block, Layout, lay_out, show
from grader.student.check.manifest import ARCHIVE, KitManifest, find_kit
from grader.student.check.project import project_around


@click.command("check", context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("path", type=click.Path(path_type=Path, readable=False), required=False)
@click.option(
    "--only",
    "--maze",
    metavar="CASE",
    help="Check one task or case: a name, a file, or a code from a report.",
)
@click.option("--watch", is_flag=True, help="Check again whenever a file is saved.")
@click.option("--open", "open_report", is_flag=True, help="Open the report in the browser.")
@click.option("--lang", type=click.Choice(LANGS), help="The language of the output.")
@click.option(
    "--config",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="A course's grade.toml, in place of the kit's assignment.",
)
@click.pass_obj
def command(
    script_folder: Path | None,
    path: Path | None,
    only: str | None,
    watch: bool,
    open_report: bool,
    lang: Lang | None,
    config: Path | None,
) -> None:
    """Check your own work on the public cases.

    PATH is your project's folder, or the zip file that you mean to hand in. It defaults to the
    project that you are in. The exit status is 0 if every case passed with enough points, and
    1 if not.
    """
    here = Path.cwd()
    kit = None if config else find_kit(script_folder or (path or here).resolve()) or find_kit(here)
    manifest = _manifest(kit, config)
    lang = lang or manifest.settings.lang
    if path and not path.exists():
        raise InputError(translate("errors.no_such_path", lang, path=str(path)))
    # The check.py of a starter checks that starter, wherever it is called from.
    start = script_folder if script_folder and script_folder != kit else here
    project = path.resolve() if path else project_around(start, manifest, kit)
    try:
        with checker_for(manifest, lang, only) as checker:
            checking = CheckCommand(project, kit, checker, open_report)
            passed = checking.watch() if watch else checking.check_once()
    except InputError as error:
        raise InputError(cause_of(error).text(lang)) from error
    sys.exit(0 if passed else 1)


def run_in_kit(script_folder: Path, lang: Lang) -> None:
    """The command without --config, which a kit has no code for, and without click's English."""
    usage = Block(translate("check.help", lang), Layout.VERBATIM)
    if {"-h", "--help"} & {*sys.argv[1:]}:
        show([usage])
        return
    params = [param for param in command.params if param.name != "config"]
    callback = click.pass_context(lambda ctx, **values: ctx.invoke(command, **values))
    in_kit = click.Command("check", callback=callback, params=params)
    try:
        in_kit(obj=script_folder, standalone_mode=False)
    except click.Abort:
        sys.exit(1)
    except click.UsageError:
        call = Block(translate("check.wrong_call", lang, arguments=" ".join(sys.argv[1:])))
        _refuse([call, GAP, usage])
    except (InputError, OSError) as error:
        _refuse([Block(str(error))])


def _refuse(blocks: list[Block]) -> None:
    click.echo(lay_out(blocks, MAX_WIDTH, sys.stderr.encoding), file=sys.stderr)
    sys.exit(2)


def _manifest(kit: Path | None, config: Path | None) -> KitManifest:
    if kit:
        return KitManifest.read(kit / ARCHIVE, PUBLIC_KINDS)
    from grader.config.load import load_config
    from grader.exercises.registry import kit_parts
    from grader.student.kit.contents import checked_part, manifest_of

    course = load_config(config)
    return checked_part(manifest_of(course, kit_parts(course)))
