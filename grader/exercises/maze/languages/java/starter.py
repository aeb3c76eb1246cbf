"""Java in the students' kit: a project for IDEs, and the course's library as a jar."""

import os
from contextlib import suppress

from grader.config.settings import Settings
from grader.errors import GraderFailure
from grader.exercises.maze.kit.codes import COMMAND, PublicAssignment
from grader.exercises.maze.languages.java import check
from grader.languages.java.jdk import OLDEST_JDK, find_jdk
from grader.languages.toolchains import Versions

PACKAGE = "de/uniwue/gdp/labyrinth"
EXPLORER = f"src/{PACKAGE}/Explorer.java"
SIGNS_OF_A_PROJECT: tuple[str, ...] = ("Explorer.java", "src", "de")
TEMPLATES = {
    EXPLORER: "Explorer.java",
    f"src/{PACKAGE}/Main.java": "Main.java",
    # Eclipse's files, which VS Code reads too, and IntelliJ's.
    ".project": "project.xml",
    ".classpath": "classpath.xml",
    ".settings/org.eclipse.core.resources.prefs": "resources.prefs",
    ".settings/org.eclipse.jdt.core.prefs": "compiler.prefs",
    ".idea/modules.xml": "modules.xml",
    ".idea/compiler.xml": "compiler.xml",
    ".idea/misc.xml": "misc.xml",
    ".idea/runConfigurations/Check.xml": "run-configuration.xml",
    "labyrinth.iml": "module.xml",
}
HOW_TO_INSTALL = "check.needs_jdk"
HOW_TO_DEBUG = "check.in_process_java"
WAYS_TO_RUN_A_MAZE: tuple[tuple[str, str], ...] = (
    ("check.at_home_java", 'Check.main("{maze}");'),
    COMMAND,
)


def version(settings: Settings) -> str:
    return str(max(OLDEST_JDK, settings.java.release))


def choose_toolchain(settings: Settings) -> Versions:
    if settings.java.release > OLDEST_JDK:
        with suppress(GraderFailure):
            os.environ["JAVA_HOME"] = str(find_jdk(settings.java.release)[0])
    return {}


def library(
    assignment: PublicAssignment, notices: list[str]
) -> dict[str, bytes | dict[str, bytes]]:
    java = assignment.settings.java
    data = {f"{PACKAGE}/examples/{name}": text for name, text in assignment.example_files.items()}
    data[check.ASSIGNMENT] = check.assignment_file(assignment)
    sources, of_check = check.library_sources(java.kit_form), check.check_sources(java.kit_form)
    try:
        classes = check.compiled(sources | of_check)
    except GraderFailure as failure:
        notices.append(f"The Java starter has the library as sources, not as a jar: {failure}")
        if java.release >= OLDEST_JDK:
            sources |= of_check
        else:
            notices.append(f"It lacks the class Check, whose sources need Java {OLDEST_JDK}.")
        # Grading ignores a hand-in's copy of the library.
        return {f"src/{name}": content for name, content in (sources | data).items()}
    return {"lib/labyrinth.jar": classes | data, "lib/labyrinth-sources.jar": sources | of_check}
