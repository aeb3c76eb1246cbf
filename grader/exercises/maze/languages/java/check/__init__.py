"""Puts together the check that needs only a JDK, and the library that it comes in."""

import json
import re
from pathlib import Path

from grader.exercises.maze.kit.codes import code_of
from grader.exercises.maze.languages.java.guest import sources_in
from grader.exercises.maze.model.suite import Suite
from grader.exercises.maze.time_outs import MAX_TIME_OUTS
from grader.languages.java.jdk import OLDEST_JDK, host_toolchain, spelled_for_java
from grader.languages.java.recipe import GUEST_SOURCES, java_files
from grader.languages.toolchains import Recipe, provide_on_host
from grader.messages import LANGS, catalogue, translate
from grader.student.check.manifest import KitManifest

ASSIGNMENT = "mazegrader/check/assignment.txt"
_PACKAGE = re.compile(rb"^package ([\w.]+);", re.MULTILINE)
_OF_THE_GUEST = ("ClassFile", "Clock", "Entry", "MazeForm", "OwnMaze")
_REPORT_WORDS = ("verdict_", "still", "wrong_cell", "map_expected", "map_returned")


def library_sources(form: str, package: str) -> dict[str, bytes]:
    sources = sources_in(form, package, "library")
    return _by_path({name: text for name, text in sources.items() if name != "Check.java"})


def check_sources(form: str, package: str) -> dict[str, bytes]:
    """The sources of the class Check, which finds and calls the Explorer as the guest does."""
    guest = java_files(GUEST_SOURCES) | sources_in(form, package, "guest")
    moved = b"package mazegrader.guest;", b"package mazegrader.check;"
    borrowed = {f"{name}.java": guest[f"{name}.java"].replace(*moved) for name in _OF_THE_GUEST}
    return _by_path(sources_in(form, package, Path(__file__).parent) | borrowed)


def compiled(sources: dict[str, bytes]) -> dict[str, bytes]:
    """Raises GraderFailure where there is no JDK."""
    jdk = host_toolchain()
    options = f"--release {OLDEST_JDK} -encoding UTF-8 -proc:none -XDstringConcat=inline -cp . -d ."
    command = f"{jdk.executable}c", "-J-XX:TieredStopAtLevel=1", *options.split(), *sorted(sources)
    recipe = Recipe("java-library", sources, command, spelled=spelled_for_java)
    out = Path(provide_on_host(jdk, recipe).guest)
    return {f.relative_to(out).as_posix(): f.read_bytes() for f in sorted(out.rglob("*.class"))}


def assignment_file(manifest: KitManifest, suite: Suite) -> bytes:
    """Mazes, limits and texts for Assignment.java, in the format of java.util.Properties."""
    settings = manifest.settings
    values: dict[str, object] = {"lang": settings.lang, "max_time_outs": MAX_TIME_OUTS}
    values |= {"wall": ord(suite.symbols.wall), "floor": ord(suite.symbols.floor)}
    for section in (settings.scoring, settings.limits):
        values |= {name: getattr(section, name) for name in section.__struct_fields__}
    for count, maze in enumerate(suite.mazes):
        values[f"maze.{count}"] = f"{float(maze.points)} {code_of(maze.grid)} {maze.name}"
    for lang in LANGS:
        words = {k: v for k, v in catalogue("report", lang).items() if k.startswith(_REPORT_WORDS)}
        values |= {f"{lang}.report.{key}": text for key, text in words.items()}
        values |= {f"{lang}.check.{key}": text for key, text in catalogue("check", lang).items()}
        for key in ("check.legend_foreign", "check.unfit_row"):
            names = suite.symbols.params | {"name": "{name}", "row": "{row}"}
            values[f"{lang}.{key}"] = translate(key, lang, **names)
        values[f"{lang}.what_else_counts"] = manifest.what_else_counts(lang)
    # JSON's escapes are among those of a properties file.
    return "".join(f"{k}={json.dumps(str(v))[1:-1]}\n" for k, v in values.items()).encode()


def _by_path(sources: dict[str, bytes]) -> dict[str, bytes]:
    folders = {name: b"".join(_PACKAGE.findall(text)).decode() for name, text in sources.items()}
    return {
        Path(*folders[name].split("."), name).as_posix(): text for name, text in sources.items()
    }
