"""Makes a kit, and writes it to a folder that then holds nothing else."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import msgspec

from grader.config.load import Config
from grader.config.settings import Python, Settings
from grader.errors import InputError
from grader.files import zipped
from grader.languages.python.versions import OLDEST
from grader.languages.registry import LANGUAGES
from grader.resources import OWN_CODE, PACKAGE, files_under
from grader.student.check.manifest import ARCHIVE, ENTRY, REPORT, KitManifest, digest, handed_out
from grader.student.kit.documents import documents
from grader.student.kit.texts import KitPart, Texts

# A report, and Python's bytecode, may quote a solution that was tried in the kit.
_LEFTOVERS = (REPORT, "__pycache__", ".pytest_cache", ".DS_Store", "Thumbs.db")
STAFF_ONLY = ("/staff/", "/grader/course/", "/grader/_data/", "/reference/explorer.py")
"""Code with one of these in its path stays with the course. A kit's checker has all the rest."""
LAUNCHER = "kit_launcher"
_PUBLIC_KEYS = (
    "title",
    "lang",
    "scoring",
    "limits",
    "reports",
    "criteria",
    "languages",
    "java",
    "maze",
)


def write_kit(files: Mapping[str, bytes], folder: Path) -> None:
    """Replaces an earlier kit only if that loses nobody's work."""
    if folder.exists():
        if not folder.is_dir():
            raise InputError(f"{folder}: is a file; --out takes a folder")
        _refuse_other_files(folder)
        # The archive lists the others, so while it is there the next try can go on from here.
        for entry in sorted(folder.iterdir(), key=lambda path: path.name == ARCHIVE):
            if entry.is_dir():
                shutil.rmtree(entry)
            else:
                entry.unlink()
    for name in sorted(files, key=lambda name: name != ARCHIVE):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(files[name])


def _refuse_other_files(folder: Path) -> None:
    is_kit = (folder / ARCHIVE).is_file()
    digests = handed_out(folder / ARCHIVE) if is_kit else {}
    for file in _files_in(folder):
        name = file.relative_to(folder).as_posix()
        was_handed_out = name in digests and file.is_file() and not file.is_symlink()
        is_intact = was_handed_out and digest(file.read_bytes()) == digests[name]
        if is_intact or (is_kit and name == ARCHIVE):
            continue
        problem = "has been changed" if was_handed_out else "is no part of a kit"
        raise InputError(
            f"{folder}: nothing was written, because {name} in it {problem}. "
            "Give --out a new or empty folder, or move that file away."
        )


def _files_in(folder: Path) -> Iterator[Path]:
    for entry in sorted(folder.iterdir()):
        if entry.is_symlink() or not (entry.is_dir() or entry.name in _LEFTOVERS):
            yield entry
        elif entry.name not in _LEFTOVERS:
            yield from _files_in(entry)


def manifest_of(config: Config, parts: Sequence[KitPart]) -> KitManifest:
    """Takes from a course's config what its students may know."""
    settings = config.settings
    if unknown := [name for name in settings.languages if name not in LANGUAGES]:
        known = " and ".join(f'"{name}"' for name in LANGUAGES)
        raise InputError(f"{config.path}: languages has `{unknown[0]}`; there are {known}")
    public = {key: getattr(settings, key) for key in _PUBLIC_KEYS}
    # What the sheet of a course without a version asks for.
    python = Python(settings.python.version or OLDEST)
    points = {table.name: table.points for table in settings.task_tables}
    tasks = [part.public for part in parts]
    if tasks[1:]:
        tasks = [replace(each, weight=points[each.name] / sum(points.values())) for each in tasks]
    return KitManifest(Settings(**public, python=python), tuple(tasks))


def checked_part(manifest: KitManifest) -> KitManifest:
    """Without the tasks that have no public case."""
    return replace(manifest, tasks=tuple(t for t in manifest.tasks if t.seconds(manifest.settings)))


def make_kit(config: Config, parts: Sequence[KitPart], notices: list[str]) -> dict[str, bytes]:
    """The files by their paths. What the TA should know about them is added to `notices`."""
    manifest = manifest_of(config, parts)
    texts, files = Texts(manifest, config.settings.course), dict[str, bytes]()
    # A project that a kind brings along comes first, and other tasks are added to it.
    for part in sorted(parts, key=lambda part: not part.sections):
        part.add_files(files, parts, texts, notices)
    folders = sorted({folder for part in parts for folder in part.import_folders(parts, texts)})
    for name in ("check.py", "conftest.py", "pytest.ini") if parts else ():
        files[name] = texts.fill(name, import_folders=folders).encode()
    files |= {f"{language}/check.py": files["check.py"] for language in manifest.languages}
    files |= documents(config, parts, texts)
    digests = {path: digest(files[path]) for path in sorted(files)}
    return files | {ARCHIVE: _checker_archive(replace(checked_part(manifest), files=digests))}


def _checker_archive(manifest: KitManifest) -> bytes:
    """Intake does not open its suffix, so none of it counts as a student's code."""
    files = files_under(Path(__file__).with_name("launcher"), LAUNCHER)
    for top in OWN_CODE:
        found = files_under(PACKAGE.with_name(top), top).items()
        files |= {name: f for name, f in found if not any(p in f"/{name}" for p in STAFF_ONLY)}
    code = {name: file.read_bytes() for name, file in files.items()}
    return zipped({**code, ENTRY: msgspec.json.encode(manifest)})
