"""Installs the checker's libraries on first use, leaving the student's own Python as it is."""

import hashlib
import os
import re
import subprocess
import sys
import sysconfig
from functools import partial
from importlib.util import find_spec
from itertools import starmap
from pathlib import Path

from grader.messages import Lang, translate

from .cache import cache_folder, cached

# The oldest version of each that will do, and the first that may not: a kit cannot be updated.
COMMON = {
    "beautifulsoup4": ("4.13.4", "5"),
    "click": ("8.2", "9"),
    "filelock": ("3.16", "5"),
    "jinja2": ("3.1.6", "4"),
    "msgspec": ("0.19", "1"),
    "platformdirs": ("4", "5"),
    "python-discovery": ("1.9", "2"),
    "tree-sitter": ("0.25", "0.28"),
    "tree-sitter-java": ("0.23.5", "0.24"),
    "typeshed-client": ("2.14", "3"),
}
ON_LINUX = {"py-landlock": ("0.1.1", "0.2"), "pyseccomp": ("0.1.2", "0.2")}
ELSEWHERE = {"psutil": ("6", "8")}
PYTEST = {"pytest": ("8", "10")}
FOR_PYTEST = {"pytest-timeout": ("2.3", "3")}
_PIP_OPTIONS = ("--quiet", "--no-input", "--no-user", "--prefer-binary", "--retries", "2")
_LAST_LINES = 3


class _Failure(Exception):
    pass


def provide(lang: Lang, for_pytest: bool, with_pytest: bool) -> str | None:
    """Puts them on the import path, or says why that cannot be done."""
    wanted = [(COMMON | (ON_LINUX if sys.platform == "linux" else ELSEWHERE), "")]
    # With its dependencies, it would bring a second pytest.
    wanted += [(FOR_PYTEST, "--no-deps")] * for_pytest + [(PYTEST, "")] * with_pytest
    for versions, option in wanted:
        identity = f"{versions} {sys.version} {sysconfig.get_platform()}"
        name = f"libraries-{hashlib.sha256(identity.encode()).hexdigest()[:16]}"
        # A lab machine may have been set up with them.
        if not (cache_folder() / name).is_dir() and all(starmap(_is_installed, versions.items())):
            continue
        try:
            sys.path.insert(1, str(cached(name, partial(_install, versions, option, lang))))
        except (_Failure, OSError) as failure:
            return str(failure)
    return None


def requirements(versions: dict[str, tuple[str, str]]) -> list[str]:
    return [f"{name}>={first},<{end}" for name, (first, end) in versions.items()]


def _install(versions: dict[str, tuple[str, str]], option: str, lang: Lang, folder: Path) -> None:
    print(translate("kit.installing", lang), file=sys.stderr, flush=True)
    python = sys.executable if find_spec("pip") else _python_with_pip(folder.with_name("pip"), lang)
    install = ["-m", "pip", "install", *_PIP_OPTIONS, *option.split(), "--target", str(folder)]
    if said := _run(python, *install, *requirements(versions)):
        raise _Failure(f"{said}\n\n{translate('kit.install_failed', lang)}")


def _is_installed(name: str, bounds: tuple[str, str]) -> bool:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return _numbers(bounds[0]) <= _numbers(version(name)) < _numbers(bounds[1])
    except PackageNotFoundError:
        return False


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


def _python_with_pip(folder: Path, lang: Lang) -> str:
    if _run(sys.executable, "-m", "venv", str(folder)):
        raise _Failure(translate("kit.no_pip", lang))
    return str(folder / ("Scripts" if sys.platform == "win32" else "bin") / "python")


def _run(python: str, *arguments: str) -> str | None:
    """Runs Python, and gives its last lines if it fails. `-P` hides a student's random.py."""
    quiet = {"PIP_REQUIRE_VIRTUALENV": "0", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    done = subprocess.run(
        [python, "-P", *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | quiet,
    )
    said = "\n".join(done.stdout.decode(errors="replace").splitlines()[-_LAST_LINES:])
    return (said or f"exit status {done.returncode}") if done.returncode else None
