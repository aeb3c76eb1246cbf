"""Sorts a lecturer's tests, model solution and starter into tasks, however they are laid out."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate
from pathlib import Path, PurePosixPath

from grader.decoding import read_text
from grader.errors import InputError
from grader.exercises.tests.staff.kind import MAX_BYTES
from grader.exercises.tests.staff.kind import _looks_like_test as looks_like_test
from grader.languages.registry import language_of

Places = dict[str, Path]
"""Files by their paths in the task."""
_AFFIX = re.compile(r"(?i)^(?:tests?|hidden|public)[_-]?|[_-]?(?:hidden|public)?[_-]?tests?$")
_DEFINES_TESTS = re.compile(r"def test|@(?:\w+\.)*\w*Test(?:Factory)?\b|extends TestCase")
_CONFTEST = "conftest.py"
_ANSWERS = (".ans", ".out")


@dataclass(frozen=True)
class FoundTask:
    """Its fields are named as the keys of `[[tasks]]`."""

    name: str
    tests: Places
    hidden_tests: Places
    solution: Places
    starter: Places

    @property
    def places(self) -> dict[str, Places]:
        return {key: files for key, files in vars(self).items() if key != "name"}

    @property
    def kind(self) -> str:
        files = self.tests | self.hidden_tests
        has_streams = any(path.endswith(".in") for path in files)
        return "io" if has_streams and not any(map(_defines_tests, files.values())) else "tests"


def tasks_in(whole: FoundTask) -> list[FoundTask]:
    """One for each folder that tests and solution share, or for each file that has its tests."""
    whole = _taken_apart(whole)
    if not any(map(language_of, whole.solution)):
        raise InputError("--solution holds no Python or Java source")
    if not _cases(whole):
        raise InputError("--tests holds no pytest, unittest or JUnit test, and no NAME.in")
    if not (folders := _task_folders(whole)):
        return _by_main_file(whole)
    tasks = [_in_folder(whole, folder, folders) for folder in folders]
    return tasks if tasks[1:] else tasks_in(tasks[0])


def _taken_apart(whole: FoundTask) -> FoundTask:
    """One folder may have been given for both tests and solution."""
    tests = {*whole.tests.values(), *whole.hidden_tests.values()}
    model = {p: f for p, f in whole.solution.items() if f not in tests or not looks_like_test(f)}
    return replace(
        whole,
        tests={p: f for p, f in whole.tests.items() if f not in model.values()},
        hidden_tests={p: f for p, f in whole.hidden_tests.items() if f not in model.values()},
        solution=model,
    )


def _cases(task: FoundTask) -> list[tuple[str, Path]]:
    """The files that are tests, as opposed to their helpers and data."""
    files = [*task.tests.items(), *task.hidden_tests.items()]
    units = [(path, file) for path, file in files if _defines_tests(file)]
    inputs = [(path, file) for path, file in files if path.endswith(".in")]
    if not (units and inputs):
        return units or inputs
    # Beside unit tests, an input is their data unless it is for a program that they do not use.
    tested, folders = _reached(dict(units).values(), task.solution), {_top(p) for p, _ in units}
    programs = {p: f for p, f in task.solution.items() if language_of(p) and p not in tested}
    own_folders = set(map(_top, programs)) - folders - {""}
    return units + [
        (path, file)
        for path, file in inputs
        if any(file.with_suffix(suffix).is_file() for suffix in _ANSWERS)
        and (_top(path) in own_folders or _main_file(path, file, programs))
    ]


def _task_folders(whole: FoundTask) -> list[str]:
    """Empty unless each test lies in a folder that the solution has too and that is no package."""
    tested = {_top(path) for path, _ in _cases(whole)}
    solved = {_top(path) for path in whole.solution if language_of(path)}
    if "" in tested or not tested <= solved:
        return []
    sources = [f for path, f in [*whole.solution.items(), *_cases(whole)] if language_of(path)]
    for folder in tested:
        is_module = f"{folder}/{folder}.py" in whole.solution
        as_package = rf"(?m)^\s*(?:package|from|import)\s+{re.escape(folder)}\b"
        if not is_module and any(re.search(as_package, _text(file)) for file in sources):
            return []
    return sorted(tested)


def _in_folder(whole: FoundTask, folder: str, folders: list[str]) -> FoundTask:
    """What lies in no task's folder, such as a conftest.py, goes to every task."""

    def own(files: Places) -> Places:
        shared = {path: file for path, file in files.items() if _top(path) not in folders}
        inside = {p.partition("/")[2]: f for p, f in files.items() if _top(p) == folder}
        return shared | inside

    task = FoundTask(folder, **{key: own(files) for key, files in whole.places.items()})
    # Another task's solution, or another task's starter, is not asked for here.
    used = _reached([file for _, file in _cases(task)], task.solution)
    used |= {p for p, file in task.solution.items() if whole.solution.get(p) != file}
    used = _reached(map(task.solution.__getitem__, used), task.solution) | used
    return _with_sources(task, used)


def _by_main_file(whole: FoundTask) -> list[FoundTask]:
    sources = {path: file for path, file in whole.solution.items() if language_of(path)}
    mains = {file: _main_file(path, file, sources) for path, file in _cases(whole)}
    stems = sorted({_stem(main) for main in mains.values()})
    if "" in stems or len(stems) == 1 or "__init__" in stems:
        is_named = len(stems) == 1 and stems[0] not in ("", "__init__")
        return [replace(whole, name=stems[0]) if is_named else whole]
    tasks = []
    for stem in stems:
        cases = [file for file, main in mains.items() if _stem(main) == stem]
        others = mains.keys() - cases
        if all(file.suffix == ".in" for file in cases):
            # The unit tests' data would become tests of this program.
            every = (*whole.tests.values(), *whole.hidden_tests.values())
            others |= {file for file in every if file.suffix == ".in" and file not in mains}
        others |= {file.with_suffix(suffix) for file in others for suffix in _ANSWERS}
        public, hidden = (
            _with_helpers({p: f for p, f in files.items() if f not in others}, cases)
            for files in (whole.tests, whole.hidden_tests)
        )
        main = {path: file for path, file in sources.items() if _stem(path) == stem}
        users = [*main.values(), *public.values(), *hidden.values()]
        task = FoundTask(stem, public, hidden, whole.solution, whole.starter)
        tasks.append(_with_sources(task, {*main, *_reached(users, sources)}))
    return tasks


def _main_file(path: str, test: Path, sources: Places) -> str:
    """The source that a test is named after, else the only one that it uses. Else empty."""
    own = PurePosixPath(path)
    names = [_beginnings(_AFFIX.sub("", name)) for name in (own.stem, *reversed(own.parent.parts))]
    longest_first = sorted(sources, key=lambda source: -len(_stem(source)))
    used = [source for source in longest_first if _mentions(test, source)]
    named = (
        source
        for name in names
        for source in (used if language_of(path) else longest_first)
        if _beginnings(_stem(source))[-1] in name
    )
    return next(named, used[0] if len(used) == 1 else "")


def _with_helpers(files: Places, cases: list[Path]) -> Places:
    """Without the sources that these tests do not use. They might need another task's classes."""
    always = [f for p, f in files.items() if f in cases or f.name in (_CONFTEST, "__init__.py")]
    used = _reached([*cases, *always], files)
    return {p: f for p, f in files.items() if f in always or p in used or not language_of(p)}


def _with_sources(task: FoundTask, used: set[str]) -> FoundTask:
    """Without the model's other sources, and their starters."""
    inside = {str(folder / "__init__.py") for path in used for folder in Path(path).parents}
    unused = {p for p in task.solution if language_of(p) and p not in used | inside}
    solution, starter = (
        {path: file for path, file in files.items() if path not in unused}
        for files in (task.solution, task.starter)
    )
    return replace(task, solution=solution, starter=starter)


def _reached(users: Iterable[Path], files: Mapping[str, Path]) -> set[str]:
    """The sources that these files name, and those that they name in turn."""
    found, pending = set[str](), list(users)
    while pending:
        user = pending.pop()
        for path in files.keys() - found:
            if language_of(path) and _mentions(user, path):
                found.add(path)
                pending.append(files[path])
    return found


def _mentions(file: Path, source: str) -> bool:
    if language_of(file.name) != language_of(source):
        return False
    name = re.escape(_stem(source))
    in_python = rf"(?m)^\s*(?:from|import)\b.*\b{name}\b|[\"'/]{name}(?:\.py)?[\"'.]"
    return bool(re.search(in_python if source.endswith(".py") else rf"\b{name}\b", _text(file)))


def _defines_tests(file: Path) -> bool:
    is_source = language_of(file.name) and file.name != _CONFTEST
    return bool(is_source and _DEFINES_TESTS.search(_text(file)))


@cache
def _text(file: Path) -> str:
    return read_text(file, MAX_BYTES)


def _top(path: str) -> str:
    return path.partition("/")[0] if "/" in path else ""


def _stem(path: str) -> str:
    return PurePosixPath(path).stem


def _beginnings(name: str) -> list[str]:
    """Of `FizzBuzz_2`, these are nothing, `fizz`, `fizzbuzz` and `fizzbuzz2`."""
    words = re.findall(r"\d+|[A-Z]?[^\W\d_A-Z]+|[A-Z]", name)
    return list(accumulate(map(str.casefold, words), initial=""))
