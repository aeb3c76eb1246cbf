"""Java in the students' kit: a project for IDEs, and the course's library as a jar."""

from grader.errors import GraderFailure
from grader.exercises.maze.kit.codes import example_files
from grader.exercises.maze.languages.java import check
from grader.exercises.maze.model.suite import Suite
from grader.languages.java.jdk import OLDEST_JDK
from grader.student.check.manifest import KitManifest

PACKAGE = "de/uniwue/gdp/labyrinth"
EXPLORER = f"src/{PACKAGE}/Explorer.java"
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


def library(
    manifest: KitManifest, suite: Suite, notices: list[str]
) -> dict[str, bytes | dict[str, bytes]]:
    java = manifest.settings.java
    data = {f"{PACKAGE}/examples/{name}": text for name, text in example_files(suite).items()}
    data[check.ASSIGNMENT] = check.assignment_file(manifest, suite)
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
