"""Every file of a kit."""

import re
from dataclasses import dataclass
from urllib.parse import quote

from msgspec.structs import replace

from grader.config.course import Course
from grader.errors import GraderFailure
from grader.messages import LANGS
from grader.resources import PACKAGE
from grader.student.check.manifest import KitManifest, digest
from grader.student.check.places import ARCHIVE, STARTERS
from grader.student.kit.checker_archive import checker_archive
from grader.student.kit.java_library import example_files, library_jars, library_sources
from grader.student.kit.texts import DOCUMENTS, Texts

_TEMPLATE_OF = {
    "README.md": "root/README.md",
    "check.py": "root/check.py",
    "conftest.py": "root/conftest.py",
    "pytest.ini": "root/pytest.ini",
    STARTERS["python"]: "python/explorer.py",
    STARTERS["java"]: "java/Explorer.java",
    STARTERS["java"].replace("Explorer", "Main"): "java/Main.java",
    # Eclipse's files, which VS Code reads too, and IntelliJ's.
    "java/.project": "java/project.xml",
    "java/.classpath": "java/classpath.xml",
    "java/.settings/org.eclipse.core.resources.prefs": "java/resources.prefs",
    "java/.settings/org.eclipse.jdt.core.prefs": "java/compiler.prefs",
    "java/.idea/modules.xml": "java/modules.xml",
    "java/.idea/misc.xml": "java/misc.xml",
    "java/labyrinth.iml": "java/module.xml",
}
_UNFIT_FOR_WINDOWS = re.compile(r'[<>:"/\\|?*%\x00-\x1f]')


@dataclass(frozen=True)
class Kit:
    files: dict[str, bytes]
    notices: tuple[str, ...]


def make_kit(assignment: KitManifest, course: Course) -> Kit:
    notices = []
    try:
        files = library_jars(assignment)
    except GraderFailure as failure:
        files = library_sources(assignment)
        notices.append(f"The Java starter has the library as sources, not as a jar: {failure}")
    texts = Texts(assignment, course)
    written = {path: texts.fill(name, has_jar=not notices) for path, name in _TEMPLATE_OF.items()}
    written |= {f"docs/{name}": text for name, text in texts.documents().items()}
    written |= {
        f"{name}.{lang}.html": texts.page(name, lang) for name in DOCUMENTS for lang in LANGS
    }
    written |= {f"mazes/{_file_name(maze.name)}.txt": f"{maze.map}\n" for maze in assignment.mazes}
    files |= {path: text.encode() for path, text in written.items()}
    files |= example_files(assignment, "python")
    files["python/labyrinth.py"] = (PACKAGE / "languages/python/guest/labyrinth.py").read_bytes()
    digests = {path: digest(files[path]) for path in sorted(files)}
    files[ARCHIVE] = checker_archive(replace(assignment, files=digests))
    return Kit(files, tuple(notices))


def _file_name(maze: str) -> str:
    return _UNFIT_FOR_WINDOWS.sub(lambda found: quote(found[0], safe=""), maze)
