"""What a sheet's tasks ask a hand-in to contain. Intake finds students and their files by it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from grader.intake import names
from grader.intake.names import BY_SUFFIX, Name
from grader.languages.base import Language
from grader.languages.registry import outline
from grader.lms.sheets.spelling import squashed
from grader.model.hand_in import DataFile, Files, HandIn, SourceFile

_NUMBERED_TASK = re.compile(
    r"(aufgabe|aufg|[uü]e?bung|teil|task|exercise|ex|problem|part|question)[ _.-]*\d\w{0,3}", re.I
)


@dataclass(frozen=True)
class Choice:
    """What one task grades of a hand-in."""

    language: Language | None
    files: tuple[SourceFile, ...] = ()
    """Those of that language, without invisible characters."""
    entry: SourceFile | None = None
    """The main file."""
    rivals: tuple[SourceFile, ...] = ()
    """Other files that could be the main one, and differ from it."""
    data: tuple[DataFile, ...] = ()
    found: Mapping[str, SourceFile] = field(default_factory=dict)
    """Where several files are asked for: by the path of each, the file that stands for it."""

    @property
    def mains(self) -> tuple[SourceFile, ...]:
        return tuple(dict.fromkeys([self.entry, *self.found.values()])) if self.entry else ()

    @property
    def contested(self) -> list[str]:
        """The paths of the rivals. One that the main file imports is a part of it, and none."""
        if not self.entry:
            return []
        entry = outline(self.entry)
        own = (
            entry.imported - {PurePosixPath(each.path).stem for each in self.mains} - {*entry.types}
        )
        return [file.path for file in self.rivals if PurePosixPath(file.path).stem not in own]


class Request(ABC):
    """What one task asks for."""

    file_names: tuple[str, ...]
    library_files: tuple[str, ...] = ()
    """The names of the course's files that students build on."""
    packages: tuple[str, ...] = ()
    """The folders that the files lie in, such as `de/example/fizz`."""
    vocabulary: Mapping[str, str] = {}
    """Names that every solution has, under the keys of a language's vocabulary.toml."""
    calls: frozenset[str] = frozenset()
    """The functions and methods that it asks for."""
    given: Files = ()
    """The sources that every student gets."""
    has_parts = False
    """Whether it asks for several files at once."""
    is_told_by_content = True
    """Whether `is_declared_in` can recognise its work under any name."""
    others: tuple["Request", ...] = ()
    """Those of the sheet's other tasks, which `Wanted` fills in."""

    @abstractmethod
    def is_declared_in(self, file: SourceFile) -> bool:
        """Whether it has what is asked for, whatever it is called."""

    @abstractmethod
    def is_attempt(self, file: SourceFile) -> bool:
        """Whether a file for this task is more than the starter or an empty one."""

    @abstractmethod
    def choose(self, hand_in: HandIn) -> Choice: ...

    def accepts(self, file: SourceFile) -> bool:
        return file.path.rpartition("/")[2] in self.file_names or self.is_declared_in(file)

    def is_evident(self, file: SourceFile) -> bool:
        """Whether a text that is not named like a source is a solution all the same."""
        return self.is_declared_in(file) and self.is_attempt(file)

    def compared(self, hand_in: HandIn) -> list[SourceFile]:
        """The files from which the similarity check starts."""
        return [file for file in self.choose(hand_in).mains if self.is_attempt(file)]

    @abstractmethod
    def with_main(self, hand_in: HandIn, paths: Sequence[str]) -> HandIn:
        """The hand-in in which these files count for this task, and have no rivals."""

    def proper_name(self, suffix: str) -> str | None:
        """What intake renames the file to that declares it, if no file has a name asked for."""
        return None


class Wanted:
    """The requests of all tasks, by the task's name."""

    def __init__(self, requests: Mapping[str, Request]) -> None:
        self.requests = requests
        for request in requests.values():
            request.others = tuple(each for each in requests.values() if each is not request)
        files = [name for request in requests.values() for name in request.file_names]
        self._spellings = {name.lower(): name for name in files}
        self._stems = frozenset(name.rpartition(".")[0] for name in self._spellings)

    def only(self, tasks: Iterable[str]) -> "Wanted":
        """For a search on behalf of these tasks alone."""
        return Wanted({task: copy(self.requests[task]) for task in tasks})

    def source_name(self, name: str) -> Name | None:
        """None unless it is a source. The suffix is empty where only the text can tell."""
        parsed = names.source_name(name, self._stems)
        return parsed and self.spelled(parsed)

    def archive_name(self, name: str) -> Name | None:
        return names.archive_name(name, self._stems)

    def spelled(self, name: Name) -> Name:
        """With the letter case that a task asks for."""
        return replace(name, proper=self._spellings.get((name.stem + name.suffix).lower(), ""))

    def has_name(self, name: str) -> bool:
        """Whether a task asks for a file of this name, once it is repaired."""
        parsed = self.source_name(name)
        return bool(parsed and parsed.proper)

    def tasks_accepting(self, file: SourceFile) -> set[str]:
        return {task for task, request in self.requests.items() if request.accepts(file)}

    def tasks_attempted(self, files: Sequence[SourceFile]) -> set[str]:
        """Those that have more than their starter."""
        return {
            task
            for task, request in self.requests.items()
            if any(request.accepts(file) and request.is_attempt(file) for file in files)
        }

    def is_task_folder(self, name: str) -> bool:
        """Whether a folder or archive of this name is one task's, and not one student's."""
        is_numbered = len(self.requests) > 1 and _NUMBERED_TASK.fullmatch(name) is not None
        return is_numbered or squashed(name) in map(squashed, self.requests)

    def owner_of(self, name: str) -> str | None:
        """`ada` for `ada_fizz.py` and `fizz - ada.py`. None unless it has a name asked for."""
        if not names.source_name(name):
            return None
        stem = names.stem_of(name)
        for asked in map(re.escape, sorted(self._stems, key=len, reverse=True)):
            if found := re.fullmatch(rf"(.+?)[_ -]+{asked}|{asked}[_ -]+(.+)", stem, re.I):
                return found[1] or found[2]
        return None

    def readings(self, text: str) -> Iterable[tuple[Request, SourceFile]]:
        """The text as a file of each language in which it declares what a task asks for."""
        files = (SourceFile(suffix, text) for suffix in BY_SUFFIX)
        return ((r, f) for f in files for r in self.requests.values() if r.is_declared_in(f))

    def suffix_of(self, text: str) -> str | None:
        return next((file.path for _, file in self.readings(text)), None)
