"""Reads a task's tests, model solution and starter from a course."""

import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from grader.config.load import Config
from grader.config.tasks import Paths, TaskTable, listed
from grader.decoding import read_bytes
from grader.errors import InputError
from grader.exercises.base import Kind
from grader.exercises.tests.material import CourseFiles, Material
from grader.exercises.tests.public import PublicTests
from grader.exercises.tests.task import TestsTask
from grader.files import is_clutter
from grader.intake.wanted import Request
from grader.languages.registry import language_of
from grader.languages.toolchains import GuestProgram
from grader.model.hand_in import DataFile

if TYPE_CHECKING:
    from grader.student.kit.texts import KitPart

MAX_FILES = 2000
MAX_BYTES = 50_000_000
"""Both for each key of a task, and for the jars."""
LIB = "lib"
_CONFTEST = "conftest.py"
_BUILT = (".pyc", ".class")


class TestsKind(Kind):
    __test__ = False
    role = "task's file"
    task_type = TestsTask
    public_type = PublicTests

    def load(self, config: Config, table: TaskTable, folder: Path | None) -> TestsTask:
        try:
            return self.task_type(table, self._materials(config, table))
        except InputError as error:
            raise InputError(f"task `{table.name}`: {error}") from error

    def request(self, config: Config, table: TaskTable) -> Request:
        return self.load(config, table, None).request()

    def guests_to_prebuild(self, config: Config) -> list[tuple[str, GuestProgram]]:
        from grader.exercises.tests.forbid.inspectors import Inspector
        from grader.exercises.tests.java.guest import JUnitGuest
        from grader.exercises.tests.java.jars import Jars
        from grader.exercises.tests.python import programs
        from grader.exercises.tests.python.lab import process as lab

        jars = Jars(lib := _lib(config))
        python = [programs.GUEST, programs.EXAMINER, lab.GUEST, Inspector("python")]
        java: list[GuestProgram] = [Inspector("java", lib)]
        java += [JUnitGuest(jars)] if jars.frameworks else []
        own = [*(("python", each) for each in python), *(("java", each) for each in java)]
        return [*super().guests_to_prebuild(config), *own]

    def kit_part(self, config: Config, table: TaskTable) -> "KitPart":
        from grader.exercises.tests.staff.kit import TestsKit

        return TestsKit(config, self.load(config, table, None), self.public_type)

    def try_cases(self, config: Config, folder: Path | None, sandbox: str) -> bool:
        from grader.exercises.tests.staff.doctor import try_tests

        own = (each for each in config.settings.task_tables if each.kind == self.task_type.kind)
        return False not in [
            try_tests(self.load(config, each, None), config, sandbox) for each in own
        ]

    def inputs(self, config: Config, table: TaskTable, folder: Path | None) -> Iterator[Path]:
        yield from map(config.resolve, table.paths)
        for name in (*listed(table.tests), *listed(table.hidden_tests)):
            yield from _conftests_above(config, config.resolve(name))
        yield config.resolve(LIB)

    def files_in(self, folder: Path) -> list[Path]:
        found: list[Path] = []
        for parent, folders, names in os.walk(folder):
            if "pyvenv.cfg" in names:
                folders.clear()
                continue
            folders[:] = [name for name in folders if not is_clutter(name)]
            found += (Path(parent, n) for n in names if not (is_clutter(n) or n.endswith(_BUILT)))
            if len(found) > MAX_FILES:
                break
        return sorted(found)

    def _materials(self, config: Config, table: TaskTable) -> dict[str, Material]:
        solution, starter = (self._places(config, p) for p in (table.solution, table.starter))
        given = _placed_like(self._places(config, table.given), solution, starter)
        solution, starter = (_without(places, given) for places in (solution, starter))
        public, hidden = self._tests(config, table)
        # What lies in the folder of another key is that key's, so no kit gets it by accident.
        secret = {file.resolve() for file in hidden.values()}
        model = {file.resolve() for file in solution.values()}
        tests = secret | {file.resolve() for file in public.values()}
        is_model = {file for file in model if file not in tests or not _looks_like_test(file)}
        if shared := [f for f in starter.values() if f.resolve() in is_model]:
            raise InputError(f"{shared[0]} is part of both the starter and the solution")
        parts = (
            _read(public, {f for f in secret if f.name != _CONFTEST} | is_model),
            _read(hidden, is_model),
            _read(solution, model - is_model),
            _read(starter, secret),
            _read(given, secret),
        )
        languages = sorted({name for file in parts[2] if (name := language_of(file.path))})
        if not languages:
            raise InputError(f"{config.resolve(table.solution or '')} holds no source file")
        materials = {}
        for name in languages:
            shown, kept, answer, start, fixed = (_in_language(files, name) for files in parts)
            lib = _lib(config) if name == "java" else ()
            materials[name] = Material(
                table, name, shown, kept, (*answer, *fixed), start, lib, given=fixed
            )
        return materials

    def _tests(self, config: Config, table: TaskTable) -> tuple[dict[str, Path], dict[str, Path]]:
        """Under the outermost conftest.py that pytest would find, which hidden ones share."""
        parts, prefix = [], PurePosixPath()
        for paths in (table.tests, table.hidden_tests):
            places: dict[str, Path] = {}
            for name in listed(paths):
                path = config.resolve(name)
                if above := _conftests_above(config, path):
                    root, folder = above[-1].parent, path if path.is_dir() else path.parent
                    prefix = PurePosixPath(folder.relative_to(root).as_posix())
                    _add(places, {file.relative_to(root).as_posix(): file for file in above})
                _add(places, {str(prefix / p): f for p, f in self._places(config, name).items()})
            parts.append(places)
        return parts[0], parts[1]

    def _places(self, config: Config, paths: Paths | None) -> dict[str, Path]:
        """A folder's files by their paths in it, and a single file by its name."""
        places: dict[str, Path] = {}
        for path in map(config.resolve, listed(paths)):
            if not path.exists():
                raise InputError(f"{path}: no such file or folder")
            files = self.files_in(path) if path.is_dir() else [path]
            if len(files) > MAX_FILES:
                raise InputError(f"{path}: holds more than the limit of {MAX_FILES:,} files")
            folder = path if path.is_dir() else path.parent
            _add(places, {file.relative_to(folder).as_posix(): file for file in files})
        return places


def _lib(config: Config) -> CourseFiles:
    return _read({jar.name: jar for jar in sorted(config.resolve(LIB).glob("**/*.jar"))}, set())


def _conftests_above(config: Config, path: Path) -> list[Path]:
    """Within the course folder, the nearest first."""
    course = config.path.parent
    folders = (each for each in path.parents if course in (each, *each.parents))
    return [file for each in folders if (file := each / _CONFTEST).is_file() and file != path]


def _looks_like_test(file: Path) -> bool:
    """For tests and model in one folder."""
    stem = file.stem
    return (
        not language_of(file.name)
        or file.name == _CONFTEST
        or stem.startswith(("test_", "Test"))
        or stem.endswith(("_test", "Test", "Tests"))
    )


def _placed_like(given: dict[str, Path], *others: dict[str, Path]) -> dict[str, Path]:
    """A given file that lies in the starter or the solution keeps the path that it has there."""
    names = {file.resolve(): name for places in others for name, file in places.items()}
    return {names.get(file.resolve(), name): file for name, file in given.items()}


def _without(places: dict[str, Path], given: dict[str, Path]) -> dict[str, Path]:
    return {name: file for name, file in places.items() if name not in given}


def _add(places: dict[str, Path], more: dict[str, Path]) -> None:
    for name, file in more.items():
        if places.setdefault(name, file) != file:
            raise InputError(f"{file} and {places[name]} would both be {name}; rename one")


def _read(places: dict[str, Path], without: set[Path]) -> CourseFiles:
    files, size = [], 0
    for name, file in sorted(places.items()):
        if file.resolve() not in without:
            files.append(DataFile(name, read_bytes(file, MAX_BYTES)))
            if (size := size + len(files[-1].content)) > MAX_BYTES:
                raise InputError(f"{file.parent}: holds more than the limit of {MAX_BYTES:,} bytes")
    return tuple(files)


def _in_language(files: CourseFiles, language: str) -> CourseFiles:
    return tuple(file for file in files if language_of(file.path) in (None, language))
