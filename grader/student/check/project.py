"""Finds a student's project, and reads it exactly as grading would once it is handed in."""

from dataclasses import dataclass
from itertools import product
from pathlib import Path, PurePosixPath

from grader.intake.collect import read_hand_in
from grader.intake.names import archive_name
from grader.intake.wanted import Choice
from grader.model.hand_in import HandIn, SourceFile
from grader.student.check.manifest import KitManifest

_ALWAYS_THERE = "python"
"""The language of the checker itself."""


@dataclass(frozen=True)
class Project:
    path: Path
    """A folder, an archive or a source file."""
    hand_in: HandIn
    choices: dict[str, Choice]
    """By task."""
    manifest: KitManifest
    """Of the kit that it is checked with."""

    @property
    def languages(self) -> tuple[str, ...]:
        return tuple(sorted(set(map(self.language_of, self.choices)) - {""}))

    @property
    def is_untouched(self) -> bool:
        """Each task's main file is a starter as it was handed out."""
        return all(self.manifest.is_handed_out(each.entry) for each in self.choices.values())

    def language_of(self, task: str) -> str:
        return language.name if (language := self.choices[task].language) else ""

    def on_disk(self, source: SourceFile | None) -> Path | None:
        """The file that a source was read from. None if that lies in an archive."""
        if not source:
            return None
        renamed = {}
        for note in self.hand_in.notes:
            if note.key == "intake.renamed":
                found = PurePosixPath(str(note.params["path"]))
                renamed[str(found.with_name(str(note.params["name"])))] = str(found)
        folder = self.path if self.path.is_dir() else self.path.parent
        file = folder / renamed.get(source.path, source.path)
        if self.path.is_file() and file != self.path:
            return None
        return file if file.is_file() else None


def read_project(path: Path, manifest: KitManifest, kit: Path | None) -> Project:
    # The zip of a starter lands beside it, and is out of date after the next save.
    zips = [file for file in path.iterdir() if archive_name(file.name)] if path == kit else []
    hand_in = read_hand_in(path, manifest.wanted, ignore=[*zips, *([kit / "tests"] if kit else [])])
    choices = {task: each.choose(hand_in) for task, each in manifest.wanted.requests.items()}
    project = Project(path, hand_in, choices, manifest)
    # Nothing tells the language yet, and the first check should not fail for want of a toolchain.
    if project.is_untouched and path == kit and (path / _ALWAYS_THERE).is_dir():
        simpler = read_project(path / _ALWAYS_THERE, manifest, kit)
        return simpler if simpler.is_untouched else project
    return project


def project_around(folder: Path, manifest: KitManifest, kit: Path | None) -> Path:
    """What a student who stands in `folder` is working on."""
    if kit and folder.is_relative_to(kit):
        top = kit.joinpath(*folder.relative_to(kit).parts[:1])
        # Beside the starters there may be a project that the student has set up.
        others = {path.partition("/")[0] for path in manifest.files} - {*manifest.whole_projects}
        return kit if top.name in others else top
    requests = manifest.wanted.requests.values()
    packages = [tuple(name.split("/")) for request in requests for name in request.packages]
    for package, each in product(packages, (folder, *folder.parents)):
        if each.parts[-len(package) :] == package:
            return each.parents[len(package) - 1]
    # `python Downloads/kit/check.py` does not ask for a search of the whole home folder.
    tops = {"src", *(package[0] for package in packages)}
    signs = (each.name in tops or manifest.wanted.has_name(each.name) for each in folder.iterdir())
    return folder if not kit or any(signs) else kit
