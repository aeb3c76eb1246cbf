"""Makes a kit's checker importable. It runs straight from the archive, as `kit_launcher`.

All that it unpacks or installs goes to the user's cache, and so never into a hand-in.
"""

import hashlib
import sys
import zipfile
from itertools import pairwise
from pathlib import Path

from .cache import cached

__all__ = ["SetupFailure", "prepare"]
_PACKAGES = ("grader", "reference")
_UNPACKED: list[Path] = []


class SetupFailure(Exception):
    """Its text tells the student what to do."""


def prepare(
    archive: Path, lang: str, *, for_pytest: bool = False, with_pytest: bool = False
) -> str:
    """Returns the language to speak, which the command line may have changed.

    `for_pytest` if this is a run of pytest, `with_pytest` if the checker will start one.
    """

    def unpack(folder: Path) -> None:
        with zipfile.ZipFile(archive) as opened:
            opened.extractall(folder)

    # One pytest run may meet two kits. The first one's checker then serves both.
    if not _UNPACKED:
        key = hashlib.sha256(archive.read_bytes()).hexdigest()[:16]
        try:
            _UNPACKED.append(cached(f"kit-{key}", unpack))
        except OSError as error:
            raise SetupFailure(
                f"{error}\nSet MAZE_GRADER_CACHE to a folder that can be written.\n"
                "Setze MAZE_GRADER_CACHE auf einen beschreibbaren Ordner."
            ) from error
        sys.path.insert(0, str(_UNPACKED[0]))
        # What has been imported of an installed maze-grader may be of another version.
        for name in [name for name in sys.modules if name.partition(".")[0] in _PACKAGES]:
            del sys.modules[name]

    from .dependencies import provide

    lang = _asked_language(lang)
    if problem := provide("de" if lang == "de" else "en", for_pytest, with_pytest):
        raise SetupFailure(problem)
    return lang


def _asked_language(default: str) -> str:
    """The library that reads the command line is not installed yet."""
    words = [part for argument in sys.argv for part in argument.split("=")]
    asked = (value for option, value in pairwise(words) if option in ("--lang", "--maze-lang"))
    return next((value for value in asked if value in ("en", "de")), default)
