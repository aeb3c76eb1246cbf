"""Builds a Python guest, and says how to start it."""

import re
from collections.abc import Iterable
from pathlib import Path

from grader.languages.toolchains import Recipe
from grader.model.command import Command, Toolchain
from grader.resources import PACKAGE

_NEUTRAL = Path(__file__).resolve().with_name("guest")
_INTERPRETER_MB = 24
# A hand-in may have a module named `grader`, so in a guest this project goes by another name.
_IMPORT, _PACKAGE = re.compile(rb"^( *from )grader\b", re.MULTILINE), "_grader_guest"
_COMPILING = ("-I", "-S", "-m", "compileall", "-qq", "--invalidation-mode", "unchecked-hash", ".")


def guest_recipe(toolchain: Toolchain, name: str, folders: Iterable[Path]) -> Recipe:
    """The neutral guest, and the project's modules in `folders`.

    The first folder has main.py, with a function `main`.
    """
    places = [folder.resolve().relative_to(PACKAGE) for folder in (*folders, _NEUTRAL)]
    files: dict[str, bytes] = {}
    for place in places:
        files |= {f"{_PACKAGE / each}/__init__.py": b"" for each in (place, *place.parents)}
        for source in (PACKAGE / place).glob("*.py"):
            code = _IMPORT.sub(rb"\1" + _PACKAGE.encode(), source.read_bytes())
            files[f"{_PACKAGE / place}/{source.name}"] = code
    main, neutral = (".".join([_PACKAGE, *places[at].parts]) for at in (0, -1))
    files["start.py"] = f"from {main}.main import main\nmain()\n".encode()
    files["host.py"] = (
        f"from {main}.main import main\nfrom {neutral}.starting import host\nhost(main)\n".encode()
    )
    files = {Path(path).as_posix(): content for path, content in files.items()}
    return Recipe(name, files, (toolchain.executable, *_COMPILING))


def guest_command(toolchain: Toolchain, memory_mb: int, stack_mb: int) -> Command:
    memory_mb += stack_mb + _INTERPRETER_MB
    # Not -I, which would ignore the hash seed. The environment is ours alone anyway.
    python = toolchain.executable, "-S", "-s", "-B", "-X", "utf8"
    return Command(
        (*python, f"{toolchain.guest}/start.py", str(memory_mb), str(stack_mb)),
        memory_mb,
        {"PYTHONHASHSEED": "0", "MALLOC_ARENA_MAX": "1"},
        (*toolchain.readable, toolchain.guest),
        host=(*python, f"{toolchain.guest}/host.py"),
    )
