"""A task's files as the course has them, for one programming language."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property

from grader.config.tasks import TaskTable
from grader.decoding import decode
from grader.exercises.tests.asked import Asked, asked_by, entry_points
from grader.languages.registry import language_of
from grader.model.hand_in import DataFile, Files, SourceFile

CourseFiles = tuple[DataFile, ...]


@dataclass(frozen=True)
class Material:
    """In a kit, `hidden` and `solution` are empty."""

    table: TaskTable
    language: str
    public: CourseFiles
    hidden: CourseFiles
    """They are laid over the public ones, whose helpers they may use."""
    solution: CourseFiles
    starter: CourseFiles = ()
    lib: CourseFiles = ()
    """The course's jars."""
    asked: Asked | None = None
    """For a kit, which has no model to work it out from."""
    given: CourseFiles = ()
    """They take the place of a hand-in's own copies. `solution` has them too, and `starter` not."""

    @property
    def handed_out(self) -> CourseFiles:
        return (*self.starter, *self.given)

    @cached_property
    def asking(self) -> Asked:
        if self.asked:
            return self.asked
        alike = {(file.path, file.content.replace(b"\r\n", b"\n")) for file in self.handed_out}
        given = (
            f.path for f in self.solution if (f.path, f.content.replace(b"\r\n", b"\n")) in alike
        )
        tests = sources_in(self.public) or sources_in(self.hidden)
        model = sources_in(self.solution)
        asked = asked_by(model, tests, sources_in(self.starter), given)
        if not self.table.forbid:
            return asked
        every_test = sources_in((*self.public, *self.hidden))
        return replace(asked, entry_points=entry_points(model, every_test))

    @cached_property
    def digest(self) -> str:
        """Of all that a run rests on: neither points nor the starter."""
        table = self.table
        hashed = hashlib.sha256(
            ascii(
                (
                    table.kind,
                    table.solution,
                    [file.path for file in self.given],
                    table.tolerance,
                    table.ignore_case,
                    table.ignore_prompts,
                )
            ).encode()
        )
        for files in (self.public, self.hidden, self.solution, self.lib):
            hashed.update(ascii([(file.path, len(file.content)) for file in files]).encode())
            for file in files:
                hashed.update(file.content)
        return hashed.hexdigest()[:32]


def sources_in(files: CourseFiles) -> Files:
    return tuple(SourceFile(f.path, decode(f.content).text) for f in files if language_of(f.path))


def data_in(files: CourseFiles) -> CourseFiles:
    return tuple(file for file in files if not language_of(file.path))
