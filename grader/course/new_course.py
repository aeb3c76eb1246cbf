"""The config and the files of a course that is made from a lecturer's own folders."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import tomli_w

from grader.config.load import FILE_NAME, load_config
from grader.decoding import read_bytes
from grader.errors import InputError
from grader.exercises.registry import load_sheet
from grader.exercises.tests.material import sources_in
from grader.exercises.tests.staff.discovery import FoundTask, Places, tasks_in
from grader.exercises.tests.staff.kind import LIB, MAX_BYTES, MAX_FILES, TestsKind
from grader.exercises.tests.task import TestsTask
from grader.files import write_atomically
from grader.grading.preparing import prepare
from grader.languages.registry import language_of
from grader.resources import data_path

POINTS = 10
"""Of each task, until the lecturer says otherwise."""
_COPIES = "tasks"
_OF_A_COURSE = ("submissions", "reports")


class NewCourse:
    def __init__(self, folder: Path, given: Mapping[str, Path | None], lib: Path | None) -> None:
        """`given` has a file or a folder for each key of `[[tasks]]` that names one."""
        self._folder = folder.resolve()
        self._given = {key: path.resolve() for key, path in given.items() if path}
        self._lib = lib and lib.resolve()
        places = {key: self._places(self._given.get(key)) for key in given}
        self.tasks = tasks_in(FoundTask(self._folder.name, **places))
        used = {file for task in self.tasks for file in task.solution.values()}
        used |= {file for key in ("tests", "hidden_tests") for file in places[key].values()}
        self._unused = [
            p for p, f in places["solution"].items() if language_of(p) and f not in used
        ]
        self._jars = {f.name: f for f in self._places(self._lib).values() if f.suffix == ".jar"}
        if lib and not self._jars:
            raise InputError(f"{lib}: holds no jar")

    def files(self, *, in_place: bool) -> tuple[str, dict[str, bytes]]:
        """grade.toml, and the copies. With `in_place`, it names what the course folder has."""
        tables, copies = [], {f"{LIB}/{name}": file for name, file in self._jars.items()}
        if in_place and self._lib and self._lib.is_relative_to(self._folder / LIB):
            copies = {}
        for task in self.tasks:
            name = "-".join(re.findall(r"\w+", task.name))[:60].rstrip("-") or "task"
            table: dict[str, object] = {"name": name, "kind": task.kind, "points": POINTS}
            for key, files in task.places.items():
                if files and in_place and (named := self._in_place(key, files)):
                    table[key] = named
                elif files:
                    table[key] = target = f"{_COPIES}/{name}/{self._folder_name(key, task)}"
                    copies |= {f"{target}/{path}": file for path, file in files.items()}
            tables.append(f"[[tasks]]\n{tomli_w.dumps(table)}")
        config = data_path("fixtures/course/own-tests.toml").read_text("utf-8")
        title = tomli_w.dumps({"title": self._folder.name})
        config = config.replace('title = ""\n', title) + "\n".join(tables)
        return config, {path: read_bytes(file, MAX_BYTES) for path, file in copies.items()}

    def try_model(self) -> list[str]:
        """A line on each task. An InputError names what is refused, in all of them."""
        text, files = self.files(in_place=False)
        lines, refusals = list[str](), list[str]()
        with TemporaryDirectory() as folder:
            for name, content in (files | {FILE_NAME: text.encode()}).items():
                write_atomically(Path(folder, name), content)
            config = load_config(Path(folder, FILE_NAME))
            for task in load_sheet(config):
                assert isinstance(task, TestsTask)
                try:
                    prepare(config, (task,))
                    lines += _described(task)
                except InputError as error:
                    refusals.append(str(error).replace(f"{folder}{os.sep}", ""))
        if refusals:
            raise InputError("\n".join([*refusals, "Nothing was written."]))
        return lines + [f"{'left out':9}{path}, which no test uses" for path in self._unused]

    def _places(self, path: Path | None) -> Places:
        """Without what lies in another of the given folders, or belongs to the course itself."""
        if not (path and path.is_dir()):
            return {path.name: path} if path else {}
        others = {*self._given.values(), self._lib, self._folder}
        others |= {self._folder / name for name in _OF_A_COURSE}
        inner = [each for each in others if each and each != path and each.is_relative_to(path)]
        if len(files := TestsKind().files_in(path)) > MAX_FILES:
            raise InputError(f"{path}: holds more than the limit of {MAX_FILES:,} files")
        own = (file for file in files if not any(map(file.is_relative_to, inner)))
        return {file.relative_to(path).as_posix(): file for file in own}

    def _in_place(self, key: str, files: Places) -> str | list[str] | None:
        """How the config can name exactly these files, if they lie in the course folder."""
        if not all(file.is_relative_to(self._folder) for file in files.values()):
            return None
        path, first = next(iter(files.items()))
        root = first.parents[path.count("/")]
        whole = {f.relative_to(root).as_posix(): f for f in TestsKind().files_in(root)}
        if root != self._folder and whole == files:
            return root.relative_to(self._folder).as_posix()
        names = [file.relative_to(self._folder).as_posix() for file in files.values()]
        if any("/" in path for path in files):
            return None
        return names[0] if len(names) == 1 else names if key.endswith("tests") else None

    def _folder_name(self, key: str, task: FoundTask) -> str:
        """Tests that import `src.fraction` need the model in a folder of that name."""
        name = self._given[key].name
        tests = (task.tests | task.hidden_tests).values()
        imported = rf"(?:from|import) +{re.escape(name)}\b".encode()
        is_named = key == "solution" != name and f"{name}.py" not in task.solution
        if is_named and any(re.search(imported, read_bytes(f, MAX_BYTES)) for f in tests):
            return f"{key}/{name}"
        return key


def _described(task: TestsTask) -> Iterator[str]:
    for language, plan in task.plans.items():
        hidden = sum(test.hidden for test in plan.tests)
        files = ", ".join(file.path for file in sources_in(task.materials[language].solution))
        yield (
            f"{'task':9}{task.name}: {files} passes {len(plan.tests) - hidden} public and "
            f"{hidden} hidden tests; {POINTS} points"
        )
