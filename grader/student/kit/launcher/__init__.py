"""Makes a kit's checker importable. It runs straight from the archive, as `maze_kit`.

All that it unpacks or installs goes to the user's cache, and so never into a hand-in.
"""

import hashlib
import sys
import zipfile
from importlib.util import find_spec
from pathlib import Path

from .cache import cached

__all__ = ["SetupFailure", "prepare"]


class SetupFailure(Exception):
    """Its text tells the student what to do."""


def prepare(archive: Path, lang: str, *, for_pytest: bool = False) -> None:
    def unpack(folder: Path) -> None:
        with zipfile.ZipFile(archive) as opened:
            opened.extractall(folder)

    # One pytest run may meet two kits, and the plugin of an old maze-grader imports its own.
    if "grader" not in sys.modules:
        key = hashlib.sha256(archive.read_bytes()).hexdigest()[:16]
        try:
            sys.path.insert(0, str(cached(f"kit-{key}", unpack)))
        except OSError as error:
            raise SetupFailure(
                f"{error}\nSet MAZE_GRADER_CACHE to a folder that can be written.\n"
                "Setze MAZE_GRADER_CACHE auf einen beschreibbaren Ordner."
            ) from error
    elif not find_spec("grader.student"):
        raise SetupFailure(
            "An older maze-grader is installed. Remove it: python -m pip uninstall maze-grader\n"
            "Ein zu alter maze-grader ist installiert. Entferne ihn mit diesem Befehl."
        )

    from .dependencies import provide

    if problem := provide("de" if _asked_language(lang) == "de" else "en", for_pytest=for_pytest):
        raise SetupFailure(problem)


def _asked_language(default: str) -> str:
    """The library that reads the command line is not installed yet."""
    words = [part for argument in sys.argv for part in argument.split("=")]
    return "".join(words[words.index("--lang") + 1 :][:1]) if "--lang" in words else default
