"""Java in the students' kit: a project for IDEs, and the course's library as a jar."""

import zipfile
from pathlib import Path

from grader.config.settings import Settings
from grader.errors import GraderFailure
from grader.languages.java.jdk import OLDEST_JDK
from grader.languages.self_check import COMMAND
from grader.languages.toolchains import host_toolchain

PACKAGE = "de/uniwue/gdp/labyrinth"
EXPLORER = f"src/{PACKAGE}/Explorer.java"
SIGNS_OF_A_PROJECT = ("Explorer.java", "src", "de")
TEMPLATES = {
    EXPLORER: "Explorer.java",
    f"src/{PACKAGE}/Main.java": "Main.java",
    # Eclipse's files, which VS Code reads too, and IntelliJ's.
    ".project": "project.xml",
    ".classpath": "classpath.xml",
    ".settings/org.eclipse.core.resources.prefs": "resources.prefs",
    ".settings/org.eclipse.jdt.core.prefs": "compiler.prefs",
    ".idea/modules.xml": "modules.xml",
    ".idea/misc.xml": "misc.xml",
    "labyrinth.iml": "module.xml",
}
HOW_TO_INSTALL = "check.needs_jdk"
HOW_TO_DEBUG = "check.in_process_java"
WAYS_TO_RUN_A_MAZE = (("check.at_home_java", 'Check.main("{maze}");'), COMMAND)


def version(settings: Settings) -> str:
    return str(max(OLDEST_JDK, settings.java.release))


def library(
    settings: Settings, examples: dict[str, bytes], notices: list[str]
) -> dict[str, bytes | dict[str, bytes]]:
    form, folder = settings.java.kit_form, Path(__file__).with_name("programs") / "library"
    mazes = {f"{PACKAGE}/examples/{name}": text for name, text in examples.items()}
    sources = {
        f"{PACKAGE}/{'model' if file.stem == 'Maze' else 'examples'}/{file.name}": file.read_bytes()
        for part in ("common", form)
        for file in (folder / part).glob("*.java")
    }
    try:
        built = Path(host_toolchain("java").guest, f"labyrinth-{form}.jar")
    except GraderFailure as failure:
        # Grading ignores a hand-in's copy of the library.
        notices.append(f"The Java starter has the library as sources, not as a jar: {failure}")
        return {f"src/{name}": content for name, content in (sources | mazes).items()}
    with zipfile.ZipFile(built) as jar:
        classes = {name: jar.read(name) for name in jar.namelist()}
    return {"lib/labyrinth.jar": classes | mazes, "lib/labyrinth-sources.jar": sources}
