"""Every file of a kit."""

import re
from urllib.parse import quote

from msgspec.structs import replace

from grader.config.load import Config
from grader.exercises.maze.kit.starters import STARTERS, offered
from grader.files import zipped
from grader.messages import LANGS
from grader.student.check.manifest import KitManifest, digest
from grader.student.check.places import ARCHIVE
from grader.student.kit.checker_archive import checker_archive
from grader.student.kit.texts import DOCUMENTS, Texts

_ROOT_FILES = ("README.md", "check.py", "conftest.py", "pytest.ini")
_UNFIT_FOR_WINDOWS = re.compile(r'[<>:"/\\|?*%\x00-\x1f]')


def make_kit(assignment: KitManifest, config: Config, notices: list[str]) -> dict[str, bytes]:
    """The files by their paths. What the TA should know about them is added to `notices`."""
    texts = Texts(assignment, config)
    written = {name: texts.fill(name) for name in _ROOT_FILES}
    files = {}
    for language in offered(assignment.settings):
        library = STARTERS[language].library(assignment.assignment(), notices)
        for path, data in library.items():
            files[f"{language}/{path}"] = data if isinstance(data, bytes) else zipped(data)
        for path, name in STARTERS[language].TEMPLATES.items():
            written[f"{language}/{path}"] = texts.fill(f"{language}/{name}", files=library)
        written[f"{language}/check.py"] = written["check.py"]
    written |= {f"docs/{name}": text for name, text in texts.documents().items()}
    written |= {
        f"{name}.{lang}.html": texts.page(name, lang) for name in DOCUMENTS for lang in LANGS
    }
    written |= {f"mazes/{_file_name(maze.name)}.txt": f"{maze.map}\n" for maze in assignment.mazes}
    files |= {path: text.encode() for path, text in written.items()}
    digests = {path: digest(files[path]) for path in sorted(files)}
    files[ARCHIVE] = checker_archive(replace(assignment, files=digests))
    return files


def _file_name(maze: str) -> str:
    return _UNFIT_FOR_WINDOWS.sub(lambda found: quote(found[0], safe=""), maze)
