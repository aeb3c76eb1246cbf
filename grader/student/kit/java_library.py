"""The course's Java library, in the form that the config asks for and with its two examples."""

import zipfile
from pathlib import Path

from grader.languages.java.outline import outline
from grader.languages.java.sources import PACKAGE as JAVA_PACKAGE
from grader.languages.toolchains import host_toolchain
from grader.resources import PACKAGE
from grader.student.check.manifest import KitManifest
from grader.student.kit.zips import zipped


def example_files(assignment: KitManifest, folder: str) -> dict[str, bytes]:
    return {
        f"{folder}/example{number:02}.txt": f"{text}\n".encode()
        for number, text in enumerate(assignment.examples, start=1)
    }


def library_jars(assignment: KitManifest) -> dict[str, bytes]:
    """Raises GraderFailure where there is no JDK."""
    built = Path(host_toolchain("java").guest, f"labyrinth-{assignment.java.kit_form}.jar")
    with zipfile.ZipFile(built) as jar:
        classes = {name: jar.read(name) for name in jar.namelist()}
    return {
        "java/lib/labyrinth.jar": zipped(classes | _examples(assignment)),
        "java/lib/labyrinth-sources.jar": zipped(_sources(assignment)),
    }


def library_sources(assignment: KitManifest) -> dict[str, bytes]:
    """In place of the jars. Grading ignores a hand-in's copy of the library."""
    files = _sources(assignment) | _examples(assignment)
    return {f"java/src/{name}": content for name, content in files.items()}


def _examples(assignment: KitManifest) -> dict[str, bytes]:
    return example_files(assignment, f"{JAVA_PACKAGE.replace('.', '/')}/examples")


def _sources(assignment: KitManifest) -> dict[str, bytes]:
    library = PACKAGE / "languages/java/programs/library"
    sources = {}
    for part in ("common", assignment.java.kit_form):
        for file in (library / part).glob("*.java"):
            folder = outline(file.read_text("utf-8")).package.replace(".", "/")
            sources[f"{folder}/{file.name}"] = file.read_bytes()
    return sources
