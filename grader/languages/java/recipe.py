"""The recipe for a kind's guests, which come with the warm compiler."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from grader.languages.java.jdk import spelled_for_java
from grader.languages.toolchains import FOLDER, PYTHON, Recipe
from grader.model.command import Toolchain

SOURCES = Path(__file__).resolve().with_name("programs")
GUEST_SOURCES = SOURCES / "guest"
"""What every guest needs. The folder compiles by itself."""
# A manifest's line is continued, after 72 bytes at most, by one that begins with a space.
_MANIFEST = """Manifest-Version: 1.0
Main-Class: {}
Add-Exports: jdk.compiler/com.sun.tools.javac.api
Add-Opens: java.base/java.io java.base/java.lang java.base/java.util
  java.base/jdk.internal.misc java.base/jdk.internal.loader
"""


class Jar(NamedTuple):
    """It becomes NAME.jar. Classes outside of `mazegrader` are also in NAME.library.jar."""

    main_class: str
    sources: Mapping[str, bytes]
    """By file name. Classes named `Training...` that are in no package serve the lesson alone."""
    lesson: str
    """Commands that make it load the classes for its archive. It is started with the argument 8.
    `{files}` stands for the lines that send it the lesson's classes, and `{jar}` for its path."""


def java_files(*folders: Path) -> dict[str, bytes]:
    return {file.name: file.read_bytes() for each in folders for file in each.glob("*.java")}


def java_recipe(
    name: str, toolchain: Toolchain, jars: Mapping[str, Jar], beside: tuple[str, ...] = ()
) -> Recipe:
    training, source = b"Training".hex(), (SOURCES / "Training.java").read_bytes().hex()
    lesson = f"source {training} {training} {source}\ncompile {{jar}} 17 variant\n"
    compiler = Jar("mazegrader.compiler.Compiler", java_files(SOURCES / "compiler"), lesson * 2)
    files: dict[str, Path | bytes] = {"make_jars.py": SOURCES.with_name("make_jars.py")}
    for stem, jar in {"compiler": compiler, **jars}.items():
        sources = {**java_files(SOURCES, GUEST_SOURCES), **jar.sources}
        files |= {f"src/{stem}/{path}": file for path, file in sources.items()}
        files[f"src/{stem}/META-INF/MANIFEST.MF"] = _MANIFEST.format(jar.main_class).encode()
        files[f"src/{stem}/lesson"] = f"{jar.lesson}quit\n".encode()
    command = PYTHON, "make_jars.py", toolchain.executable, FOLDER
    return Recipe(name, files, command, beside=beside, spelled=spelled_for_java)
