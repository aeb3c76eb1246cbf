"""The public part of a sheet, as a kit carries it in its checker's archive."""

import hashlib
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import msgspec

from grader.config.settings import Settings
from grader.errors import InputError
from grader.exercises.base import Sheet
from grader.intake.wanted import Wanted
from grader.messages import Lang, number, translate
from grader.model.hand_in import SourceFile
from grader.student.check.public_task import PublicKinds, PublicTask

FORMAT = 3
ARCHIVE = "checker.pyz"
ENTRY = "assignment.json"
REPORT = "check-report.html"
MAX_BYTES = 200_000_000


@dataclass(frozen=True)
class KitManifest:
    settings: Settings
    """Only what students may know."""
    tasks: tuple[PublicTask, ...]
    files: dict[str, str] = field(default_factory=dict)
    """The `digest` of each file as it was handed out, by its path in the kit."""
    format: int = FORMAT

    @classmethod
    def read(cls, archive: Path, kinds: PublicKinds) -> Self:
        with _opened(archive) as table:
            if table["format"] != FORMAT:
                raise InputError(
                    f"{archive}: has format {table['format']}, but this maze-grader reads format "
                    f"{FORMAT}. Use the kit's own checker: python check.py"
                )
            tasks = tuple(msgspec.convert(each, kinds[each["kind"]]) for each in table["tasks"])
            return cls(msgspec.convert(table["settings"], Settings), tasks, table["files"])

    @cached_property
    def sheet(self) -> Sheet:
        """The public cases share all the points."""
        sheet = tuple(task.task(self.settings) for task in self.tasks)
        shares = [Fraction(task.weight * (100 - task.hidden_percent)) for task in self.tasks]
        for task, share in zip(sheet, shares, strict=True):
            task.weight = share / sum(shares) if any(shares) else Fraction(1, len(sheet))
        return sheet

    @cached_property
    def wanted(self) -> Wanted:
        return Wanted({task.name: task.request() for task in self.sheet})

    def is_handed_out(self, file: SourceFile | None) -> bool:
        return file is not None and digest(file.text.encode()) in self.files.values()

    @property
    def languages(self) -> list[str]:
        return sorted({name for task in self.tasks for name in task.languages})

    @property
    def whole_projects(self) -> list[str]:
        """The kit's folders in which all tasks can be solved."""
        return [name for name in self.languages if all(name in t.languages for t in self.tasks)]

    def say(self, name: str, lang: Lang, /, **params: str | int) -> str:
        """A sentence on the whole sheet, in the words of its task if it has only one."""
        area = self.tasks[0].words if len(self.tasks) == 1 else PublicTask.words
        return translate(f"{area}.{name}", lang, **params)

    def what_else_counts(self, lang: Lang) -> str:
        """Sentences on hidden cases and criteria. Empty if the public cases alone decide."""
        settings, sentences = self.settings, []
        public = sum(task.weight * (100 - task.hidden_percent) for task in self.tasks)
        if percent := round(100 - public, 6):
            sentences.append(self.say("hidden", lang, percent=number(percent, lang)))
        if settings.criteria:
            automatic = number(settings.automatic_points, lang)
            points = number(settings.scoring.points, lang)
            sentences.append(self.say("criteria", lang, automatic=automatic, points=points))
        return " ".join(sentences)


def find_kit(path: Path) -> Path | None:
    """The kit that `path` is, or lies in."""
    return next((each for each in (path, *path.parents) if (each / ARCHIVE).is_file()), None)


def handed_out(archive: Path) -> dict[str, str]:
    """A manifest's `files`, which are the same in every format."""
    with _opened(archive) as table:
        return msgspec.convert(table["files"], dict[str, str])


def digest(content: bytes) -> str:
    """Git and editors may change the line ends of a file that nobody has worked on."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:32]


@contextmanager
def _opened(archive: Path) -> Iterator[dict[str, Any]]:
    try:
        with zipfile.ZipFile(archive) as opened, opened.open(ENTRY) as entry:
            yield msgspec.json.decode(entry.read(MAX_BYTES), type=dict)
    except (zipfile.BadZipFile, zlib.error, KeyError, TypeError, msgspec.DecodeError) as error:
        raise InputError(f"{archive}: is damaged. Download the kit again.") from error
