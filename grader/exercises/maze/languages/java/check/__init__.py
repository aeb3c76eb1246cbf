"""Puts together the check that needs only a JDK, and the library that it comes in."""

import json
import re
from pathlib import Path

from grader.exercises.maze.kit.codes import code_of
from grader.exercises.maze.languages.java.build_guest import SOURCES
from grader.exercises.maze.model.suite import Suite
from grader.exercises.maze.time_outs import MAX_TIME_OUTS
from grader.languages.java.build_guest import GUEST_SOURCES
from grader.languages.java.jdk import OLDEST_JDK, classes_in, find_jdk, javac, spelled_for_java
from grader.languages.toolchains import built_folder
from grader.messages import LANGS, catalogue
from grader.student.check.manifest import KitManifest

ASSIGNMENT = "mazegrader/check/assignment.txt"
_PACKAGE = re.compile(rb"^package ([\w.]+);", re.MULTILINE)
_REPORT_WORDS = ("verdict_", "still", "wrong_cell", "map_expected", "map_returned")


def library_sources(form: str) -> dict[str, bytes]:
    files = [file for part in ("common", form) for file in SOURCES.glob(f"library/{part}/*.java")]
    return _by_path({file.name: file.read_bytes() for file in files if file.stem != "Check"})


def check_sources(form: str) -> dict[str, bytes]:
    """The sources of the class Check, which finds and calls the Explorer as the guest does."""
    files = [*Path(__file__).parent.glob("*.java"), SOURCES / f"guest/{form}/MazeForm.java"]
    files += [SOURCES / f"guest/common/{name}.java" for name in ("Entry", "OwnMaze")]
    files += [GUEST_SOURCES / f"{name}.java" for name in ("ClassFile", "Clock")]
    moved = b"package mazegrader.guest;", b"package mazegrader.check;"
    return _by_path({file.name: file.read_bytes().replace(*moved) for file in files})


def compiled(sources: dict[str, bytes]) -> dict[str, bytes]:
    """Raises GraderFailure where there is no JDK."""
    home, version = find_jdk()

    def build(folder: Path) -> None:
        files = [spelled_for_java(folder) / Path(path).name for path in sources]
        for file, text in zip(files, sources.values(), strict=True):
            file.write_bytes(text)
        javac(home, ["--release", str(OLDEST_JDK)], files, folder / "out")

    built = built_folder("java-library", f"{version} {sorted(sources.items())}", build)
    return classes_in(Path(built.folder, "out"))


def assignment_file(manifest: KitManifest, suite: Suite) -> bytes:
    """Mazes, limits and texts for Assignment.java, in the format of java.util.Properties."""
    settings = manifest.settings
    values: dict[str, object] = {"lang": settings.lang, "max_time_outs": MAX_TIME_OUTS}
    for section in (settings.scoring, settings.limits):
        values |= {name: getattr(section, name) for name in section.__struct_fields__}
    for count, maze in enumerate(suite.mazes):
        values[f"maze.{count}"] = f"{float(maze.points)} {code_of(maze.grid)} {maze.name}"
    for lang in LANGS:
        words = {k: v for k, v in catalogue("report", lang).items() if k.startswith(_REPORT_WORDS)}
        values |= {f"{lang}.report.{key}": text for key, text in words.items()}
        values |= {f"{lang}.check.{key}": text for key, text in catalogue("check", lang).items()}
        values[f"{lang}.what_else_counts"] = manifest.what_else_counts(lang)
    # JSON's escapes are among those of a properties file.
    return "".join(f"{k}={json.dumps(str(v))[1:-1]}\n" for k, v in values.items()).encode()


def _by_path(sources: dict[str, bytes]) -> dict[str, bytes]:
    folders = {name: _PACKAGE.findall(text)[0].decode() for name, text in sources.items()}
    return {f"{folders[name].replace('.', '/')}/{name}": text for name, text in sources.items()}
