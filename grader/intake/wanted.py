"""What a sheet's tasks ask a hand-in to contain. Intake finds students and their files by it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from grader.intake import names
from grader.intake.names import BY_SUFFIX, Name
from grader.languages.base import Language
from grader.model.hand_in import DataFile, HandIn, SourceFile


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


class Request(ABC):
    """What one task asks for."""

    file_names: tuple[str, ...]
    library_files: tuple[str, ...] = ()
    """The names of the course's files that students build on."""
    packages: tuple[str, ...] = ()
    """The folders that the files lie in, such as `de/example/fizz`."""
    vocabulary: Mapping[str, str] = {}
    """Names that every solution has, under the keys of a language's vocabulary.toml."""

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

    def is_compared(self, file: SourceFile) -> bool:
        """Whether the similarity check starts from this file."""
        return self.accepts(file)

    def proper_name(self, suffix: str) -> str | None:
        """What intake renames the file to that declares it, if no file has a name asked for."""
        return None


class Wanted:
    """The requests of all tasks, by the task's name."""

    def __init__(self, requests: Mapping[str, Request]) -> None:
        self.requests = requests
        files = [name for request in requests.values() for name in request.file_names]
        self._spellings = {name.lower(): name for name in files}
        self._stems = frozenset(name.rpartition(".")[0] for name in self._spellings)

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

    def readings(self, text: str) -> Iterable[tuple[Request, SourceFile]]:
        """The text as a file of each language in which it declares what a task asks for."""
        files = (SourceFile(suffix, text) for suffix in BY_SUFFIX)
        return ((r, f) for f in files for r in self.requests.values() if r.is_declared_in(f))

    def suffix_of(self, text: str) -> str | None:
        return next((file.path for _, file in self.readings(text)), None)
