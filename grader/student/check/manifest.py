"""The public part of an assignment, as a kit carries it in its checker's archive."""

import hashlib
import zipfile
import zlib
from fractions import Fraction
from pathlib import Path
from typing import Any, Self

import msgspec

from grader.config.settings import Python, Settings
from grader.errors import InputError
from grader.exercises.maze.kit.codes import PublicAssignment
from grader.exercises.maze.model.suite import Suite, SuiteMaze
from grader.exercises.maze.time_outs import MAX_TIME_OUTS
from grader.languages.python.versions import OLDEST
from grader.languages.registry import SUFFIXES
from grader.model.result import MAX_SCORE
from reference.grid import Grid

FORMAT = 2
ENTRY = "assignment.json"
MAX_BYTES = 200_000_000
_PUBLIC_SETTINGS = (
    "title",
    "lang",
    "scoring",
    "limits",
    "reports",
    "criteria",
    "languages",
    *SUFFIXES,
)


class PublicMaze(msgspec.Struct, frozen=True):
    name: str
    group: str
    share: tuple[int, int]
    """Its weight, as numerator and denominator."""
    map: str
    """Both the floor plan and the expected map."""


class KitManifest(msgspec.Struct, frozen=True):
    format: int
    settings: Settings
    """Only what `public_settings` lets through."""
    hidden_percent: float
    mazes: tuple[PublicMaze, ...]
    examples: tuple[str, str]
    files: dict[str, str] = {}
    """The `digest` of each file as it was handed out, by its path in the kit."""

    def assignment(self) -> PublicAssignment:
        """The public mazes share all the points."""
        scale = Fraction(MAX_SCORE) / sum(Fraction(*maze.share) for maze in self.mazes)
        mazes = tuple(
            SuiteMaze(
                m.name, Grid.from_text(m.map), m.map, m.group, points=scale * Fraction(*m.share)
            )
            for m in self.mazes
        )
        suite = Suite(mazes, (Grid.from_text(self.examples[0]), Grid.from_text(self.examples[1])))
        # What the sheet of a course without a version asks for.
        python = Python(self.settings.python.version or OLDEST)
        settings = msgspec.structs.replace(self.settings, python=python)
        return PublicAssignment(settings, suite, self.hidden_percent, MAX_TIME_OUTS)

    @classmethod
    def read(cls, archive: Path) -> Self:
        try:
            with zipfile.ZipFile(archive) as opened, opened.open(ENTRY) as entry:
                table = msgspec.json.decode(entry.read(MAX_BYTES), type=dict)
            if (version := msgspec.convert(table["format"], int)) > FORMAT:
                raise InputError(
                    f"{archive}: has format {version}, but this maze-grader reads formats up to "
                    f"{FORMAT}. Use the kit's own check.py, or upgrade maze-grader."
                )
            # Format 1 has the settings at the top.
            return msgspec.convert({"settings": public_settings(table)} | table, cls)
        except (zipfile.BadZipFile, zlib.error, KeyError, msgspec.DecodeError) as error:
            raise InputError(f"{archive}: is damaged. Download the kit again.") from error


def public_settings(table: dict[str, Any]) -> dict[str, Any]:
    """The settings that students may know."""
    return {key: table[key] for key in _PUBLIC_SETTINGS if key in table}


def digest(content: bytes) -> str:
    """Git and editors may change the line ends of a file that nobody has worked on."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:32]
