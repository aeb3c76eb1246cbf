"""Runs maze-grader from this checkout. It sets up .venv first, with only the standard library.

python3 dev.py grade ARGUMENTS    the grade command
python3 dev.py test [ARGUMENTS]   pytest
python3 dev.py lint               ruff, mypy and the import rules
python3 dev.py bench [NAME] ...   a benchmark; by default the comparison with other ways to grade
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(TOOLS / "python")
OLDEST_PYTHON = (3, 11)


def set_up(extras: str) -> None:
    """Installs again only when pyproject.toml has changed, or the checkout has moved."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / "installed"
    if stamp.exists() and stamp.read_text() in (wanted + extras, wanted + "[dev]"):
        return
    print(f"Installing into {VENV} ...", file=sys.stderr, flush=True)
    pip = [PYTHON, "-m", "pip"]
    if subprocess.run([sys.executable, "-m", "venv", VENV], capture_output=True).returncode:
        # Debian's Python makes environments without pip, unless python3-venv is installed.
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", VENV])
        pip = [sys.executable, "-m", "pip", "--python", PYTHON]
    install = ["install", "--quiet", "--disable-pip-version-check", "--editable", f".{extras}"]
    if subprocess.run([*pip, *install], cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit(
            "The installation failed. It needs a package index, and Python's venv and pip "
            "(Debian, Ubuntu: apt install python3-venv)."
        )
    stamp.write_text(wanted + extras)


def become(*argv: str) -> int:
    """Where the system can, the tool replaces this process, so that signals reach it."""
    if os.name != "nt":
        os.execv(argv[0], argv)
    return subprocess.call(argv)


def lint() -> int:
    checks = ["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]
    return max(subprocess.call([str(TOOLS / tool), *options]) for tool, *options in checks)


def main(task: str = "", *arguments: str) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("maze-grader needs Python 3.11 or newer.")
    if task not in ("grade", "test", "lint", "bench"):
        sys.exit(__doc__)
    set_up("" if task == "grade" else "[dev]")
    if task == "grade":
        return become(str(TOOLS / "grade"), *arguments)
    os.chdir(ROOT)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Installed programs have their bytecode.
    if task == "test":
        return become(PYTHON, "-m", "pytest", "-n", "auto", "--dist=loadfile", *arguments)
    if task == "bench":
        name, *options = arguments or ["peers"]
        return become(PYTHON, "-m", f"benchmarks.{name}", *options)
    return lint()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
