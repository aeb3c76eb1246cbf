"""`grade init`: sets up a course folder, and never replaces what is in it."""

import os
import re
import secrets
import shlex
from pathlib import Path

import click

from grader.cli.options import Decorator
from grader.cli.terminal import printable
from grader.config import seed
from grader.config.load import FILE_NAME as CONFIG_NAME
from grader.config.load import Config, load_config
from grader.course.git_rules import named_paths, with_rules
from grader.course.nightly.workflows import workflow_files
from grader.decoding import read_bytes
from grader.errors import InputError
from grader.exercises.registry import BUILT_IN_CASES, KINDS
from grader.files import write_atomically
from grader.languages.python.interpreter import OWN_VERSION
from grader.resources import PACKAGE, data_path, files_under

_FOLDERS = ("submissions", "reports")
_LEFT_BY_INIT = (seed.CHECK_NAME, ".ci")
_MAX_IGNORE_BYTES = 1_000_000
_EXAMPLES = data_path("fixtures/examples")


def _given(flag: str, meaning: str) -> Decorator:
    path = click.Path(exists=True, path_type=Path)
    return click.option(flag, type=path, metavar="DIR", help=meaning)


@click.command("init")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--new-seed",
    is_flag=True,
    help="Make the seed in place the course's, or draw one. The hidden cases change.",
)
@click.option(
    "--example",
    type=click.Choice(sorted(path.parent.name for path in _EXAMPLES.glob(f"*/{CONFIG_NAME}"))),
    help="A complete sheet with its own tests and an invented class, to try out and to copy from.",
)
@_given("--tests", "Your own public tests: pytest, unittest, JUnit, or NAME.in with NAME.ans.")
@_given("--hidden-tests", "Tests that students do not get.")
@_given("--solution", "The model solution for these tests. It is graded first.")
@_given("--starter", "The code that students begin with.")
@_given("--lib", "Jars that the tests need. Default: the system's JUnit.")
def command(
    folder: Path, new_seed: bool, example: str | None, lib: Path | None, **given: Path | None
) -> None:
    """Set up a course folder: config, cases, secret seed and nightly job.

    With --tests and --solution, the sheet is made of your own files: one task for each folder
    that both have, or for each source that has its tests. Without, it is the built-in assignment.

    Files that are already there stay as they are, so it is safe to run again.
    """
    is_new = not os.path.lexists(folder / CONFIG_NAME)
    is_clone = not is_new and any(os.path.lexists(folder / name) for name in _LEFT_BY_INIT)
    has_own_files = bool(lib or any(given.values()))
    if example and has_own_files:
        raise click.UsageError("--example brings its own tests and solution, and takes no others.")
    own = _own_sheet(folder, given, lib) if has_own_files else None
    own = _example(folder, example) if example else own
    if is_clone and new_seed:
        _set_up_seed(folder, may_draw=True)
        return
    lacking = [name for name in _FOLDERS if not (folder / name).is_dir()]
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in (own or {}).items():
        _create(folder / name, content)
    config = None if is_new and not own else load_config(folder / CONFIG_NAME)
    # Before the seed, so that git never sees it.
    _ignore_private_files(folder, config)
    for name in _FOLDERS:
        _report(folder / name, name in lacking)
        (folder / name).mkdir(exist_ok=True)
    if not config:
        _copy_cases(folder / BUILT_IN_CASES)
    for name, text in _course_files().items():
        is_own = name == CONFIG_NAME and bool(own)
        _report(folder / name, _create(folder / name, text.encode()) or is_own)
    if new_seed or not config or _has_seed(config):
        _set_up_seed(folder, may_draw=new_seed or not is_clone)
    click.echo(_next_step(folder, config))


def _next_step(folder: Path, config: Config | None) -> str:
    """As in the README. A sheet of one's own tests is tried on hand-ins before it goes out."""
    aim, step = "make the kit that students get", "grade kit --out ../kit"
    if config and config.settings.tasks is not None:
        aim, step = "grade the hand-ins in submissions/", "grade submissions"
        aim = (
            aim
            if any((folder / "submissions").iterdir())
            else "put the hand-ins into submissions/ and grade them"
        )
    way = [] if folder.samefile(".") else [f"cd {shlex.quote(str(folder))}"]
    return "\n    ".join([f"\nNext, {aim}:\n", *way, step])


def _own_sheet(folder: Path, given: dict[str, Path | None], lib: Path | None) -> dict[str, bytes]:
    """The files to write, the config last. The model is graded on copies, before any is written."""
    from grader.course.new_course import NewCourse

    if not (given["solution"] and (given["tests"] or given["hidden_tests"])):
        raise click.UsageError("A sheet of your own takes both --tests and --solution.")
    _refuse_a_course(folder)
    course = NewCourse(folder, given, lib)
    text, files = course.files(in_place=True)
    _refuse_other_content(folder, files)
    click.echo("Grading the model solution.")
    for line in course.try_model():
        click.echo(printable(line))
    for top in sorted({name.partition("/")[0] for name in files}):
        click.echo(f"{'copied':9}{folder / top}, which is what counts from now on")
    return files | {CONFIG_NAME: _with_version(text).encode()}


def _example(folder: Path, name: str) -> dict[str, bytes]:
    """The files to write, the config last."""
    files = {path: file.read_bytes() for path, file in files_under(_EXAMPLES / name, "").items()}
    config = _with_version(files.pop(CONFIG_NAME).decode())
    _refuse_a_course(folder)
    _refuse_other_content(folder, files)
    for top in sorted({path.partition("/")[0] for path in files}.difference(_FOLDERS)):
        _report(folder / top, True)
    return files | {CONFIG_NAME: config.encode()}


def _refuse_a_course(folder: Path) -> None:
    if os.path.lexists(folder / CONFIG_NAME):
        raise InputError(
            f"{folder / CONFIG_NAME}: is there already, and stays as it is. Add [[tasks]] to it, "
            "or give each sheet a folder of its own."
        )


def _refuse_other_content(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        if (file := folder / name).exists() and file.read_bytes() != content:
            raise InputError(f"{file}: is in the way of a copy, so nothing was written")


def _has_seed(config: Config) -> bool:
    tasks = config.settings.tasks
    return tasks is None or any(KINDS[task.kind].needs_seed(config, None) for task in tasks)


def _course_files() -> dict[str, str]:
    parts = (f"fixtures/{CONFIG_NAME}", "fixtures/course/hidden-groups.toml")
    return {
        CONFIG_NAME: _with_version("".join(data_path(part).read_text("utf-8") for part in parts)),
        "overrides.toml": (PACKAGE / "course/overrides_template.toml").read_text("utf-8"),
        **workflow_files(),
    }


def _with_version(config: str) -> str:
    return re.sub(r'# version = "[\d.]+"', f'version = "{OWN_VERSION}"', config)


def _copy_cases(target: Path) -> None:
    """The course gets copies, so that an upgrade of maze-grader cannot change its grades."""
    _report(target, not target.is_dir())
    for source in sorted(data_path(f"fixtures/{target.name}").glob("*.txt")):
        if not _create(target / source.name, source.read_bytes()):
            _report(target / source.name, False)


def _ignore_private_files(folder: Path, config: Config | None) -> None:
    path = folder / ".gitignore"
    named = list(named_paths(config)) if config else []
    content = read_bytes(path, _MAX_IGNORE_BYTES) if path.exists() else b""
    if (wanted := with_rules(content, named)) == content:
        _report(path, False)
        return
    write_atomically(path.resolve(), wanted)
    click.echo(f"{'extended' if content else 'created':9}{path}")
    if content:
        click.echo("Of the files that it does not track yet, git now sees only those listed there.")


def _set_up_seed(folder: Path, *, may_draw: bool) -> None:
    """A course that was set up elsewhere has a seed there, and must not get a second one."""
    path = folder / seed.FILE_NAME
    if os.path.lexists(path):
        if not seed.seed_in_file(path):
            raise InputError(f"{path}: holds no seed. Put the course's there, or delete the file.")
        _report(path, False)
    elif seed.seed_in_environment():
        click.echo(f"No seed was drawn, because {seed.VARIABLE} is set.")
    elif may_draw:
        _report(path, _create(path, f"{secrets.token_hex(32)}\n".encode(), mode=0o600))
        click.echo("Keep a copy of the seed: the hidden cases derive from it, and git ignores it.")
    else:
        click.echo(
            f"No seed was drawn, because this course has one: copy {seed.FILE_NAME} from whoever "
            "set it up. For a new course, add --new-seed."
        )
    if may_draw:
        secret = seed.seed_in_file(path) or seed.seed_in_environment()
        seed.write_check(folder, seed.Seed(secret).fingerprint)
        _report(folder / seed.CHECK_NAME, True)


def _create(path: Path, content: bytes, mode: int = 0o666) -> bool:
    """False if something of this name is there, even a dangling link."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if os.path.lexists(path):
        return False
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        try:
            file.write(content)
            file.flush()
        except OSError as error:
            # Half a file would be kept by the next run.
            path.unlink()
            raise OSError(error.errno, error.strerror, str(path)) from error
    return True


def _report(path: Path, created: bool) -> None:
    click.echo(f"{'created' if created else 'kept':9}{path}")
