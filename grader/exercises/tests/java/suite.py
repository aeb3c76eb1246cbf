"""The sources and resources that the public tests, or the hidden ones, are run with."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from grader.decoding import decode
from grader.exercises.tests.material import CourseFiles, Material
from grader.languages.java.outline import outline
from grader.model.hand_in import DataFile, Files, SourceFile


@dataclass(frozen=True)
class Suite:
    own: Files
    helpers: Files
    """For the hidden tests, the public sources. Their tests do not run a second time."""
    resources: CourseFiles

    @property
    def sources(self) -> Files:
        return (*self.own, *self.helpers)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset().union(*(outline(file.text).mentions for file in self.sources))


Suites = Mapping[bool, Suite]
"""By whether they are hidden."""


def suite_of(material: Material, hidden: bool) -> Suite:
    files = {file.path: file for file in (*material.public, *(material.hidden if hidden else ()))}
    own = _sources(material.hidden if hidden else material.public)
    taken = types_in(own)
    helpers = (each for each in _sources(files.values()) if each not in own)
    return Suite(
        own,
        tuple(each for each in helpers if taken.isdisjoint(types_in([each]))),
        tuple(file for file in files.values() if not file.path.endswith((".java", ".class"))),
    )


def types_in(files: Iterable[SourceFile]) -> set[str]:
    """The top-level ones, by their full names."""
    sources = [outline(file.text) for file in files]
    return {source.full_name(name) for source in sources for name in source.types}


def _sources(files: Iterable[DataFile]) -> Files:
    chosen = (f for f in files if f.path.endswith(".java") and not f.path.endswith("-info.java"))
    return tuple(SourceFile(file.path, decode(file.content).text) for file in chosen)
