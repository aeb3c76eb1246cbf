"""Reads a student's project exactly as grading would read it once it is handed in."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from grader.exercises.maze.kit.starters import STARTERS
from grader.exercises.maze.request import choose_explorer, read_hand_in
from grader.intake.names import archive_name
from grader.intake.wanted import Choice
from grader.model.hand_in import HandIn, SourceFile
from grader.student.check.manifest import KitManifest, digest


@dataclass(frozen=True)
class Project:
    path: Path
    """A folder, an archive or a source file."""
    hand_in: HandIn
    choice: Choice
    is_untouched: bool
    """Its Explorer is a starter as it was handed out."""
    manifest: KitManifest
    """Of the kit that it is checked with."""

    @property
    def language(self) -> str:
        return self.choice.language.name if self.choice.language else ""

    @property
    def explorer_file(self) -> Path | None:
        return self.on_disk(self.choice.entry) if self.choice.entry else None

    def on_disk(self, source: SourceFile) -> Path | None:
        """The file that a source was read from. None if that lies in an archive."""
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
    hand_in = read_hand_in(path, ignore=zips)
    choice = choose_explorer(hand_in)
    starters = {manifest.files.get(f"{name}/{each.EXPLORER}") for name, each in STARTERS.items()}
    untouched = choice.entry is not None and digest(choice.entry.text.encode()) in starters
    # Nothing tells the language yet, and the first check should not fail for want of a toolchain.
    for name, starter in STARTERS.items() if untouched and path == kit else ():
        if not starter.HOW_TO_INSTALL and (path / name / starter.EXPLORER).is_file():
            return read_project(path / name, manifest, kit)
    return Project(path, hand_in, choice, untouched, manifest)
