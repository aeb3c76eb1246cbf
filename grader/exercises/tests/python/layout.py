"""Which of a task's files are tests, and by which names the tests can import the model's."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from grader.exercises.tests.material import CourseFiles

TESTS_PACKAGE = "tests"
"""The name of the folder that the tests lie in while they run."""


def files_with_tests(files: CourseFiles) -> list[str]:
    """Those that pytest finds by their names. If there is none, any that defines a test."""
    sources = [file for file in files if file.path.endswith(".py") and not _is_conftest(file.path)]
    named = [file.path for file in sources if _is_named_as_test(file.path)]
    return sorted(named or (file.path for file in sources if b"def test" in file.content))


def modules_of(model: Iterable[str]) -> dict[str, str]:
    """By the name that tests import, the file. A mere folder has none."""
    own = (path for path in model if not (_is_named_as_test(path) or _is_conftest(path)))
    paths = [PurePosixPath(path) for path in own if path.endswith(".py")]
    modules = {".".join(folder.parts): "" for path in paths for folder in path.parents[:-1]}
    # The tests may put a folder that is no package on the import path.
    modules |= {p.stem: str(p) for p in paths if p.with_name("__init__.py") not in paths}
    for path in paths:
        modules[".".join(path.with_suffix("").parts).removesuffix(".__init__")] = str(path)
    modules.pop("__init__", None)
    return dict(sorted(modules.items()))


def with_packages(modules: dict[str, str], folder: str, tests: CourseFiles) -> dict[str, str]:
    """Also as `src.task` or `.task`, where the tests say so. `folder` is the model's."""
    parts = [part for part in PurePosixPath(folder).parts if part.isidentifier()]
    found = dict(modules)
    for package in (*(parts[start:] for start in range(len(parts))), [TESTS_PACKAGE]):
        name = ".".join(package)
        is_tests = name == TESTS_PACKAGE
        mention = rf"(?:from|import) +(?:{re.escape(name)}\b{'|[.]' * is_tests})".encode()
        is_wanted = any(re.search(mention, file.content) for file in tests)
        if is_wanted and package[0] not in modules:
            folders = (".".join(package[:depth]) for depth in range(1, len(package) + 1))
            found |= {} if is_tests else dict.fromkeys(folders, "")
            found |= {f"{name}.{module}": path for module, path in modules.items()}
    return found


def _is_named_as_test(path: str) -> bool:
    stem = PurePosixPath(path).stem
    return stem.startswith("test_") or stem.endswith("_test")


def _is_conftest(path: str) -> bool:
    return PurePosixPath(path).name == "conftest.py"
