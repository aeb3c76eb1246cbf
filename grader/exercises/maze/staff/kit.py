"""The maze's share of a kit: its sheet and guide, the starters and the public mazes."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import quote

from grader.config.load import Config
from grader.errors import GraderFailure
from grader.exercises.maze.kit.public import PublicMaze, PublicMazes
from grader.exercises.maze.languages.java import check
from grader.exercises.maze.languages.java.names import full_name
from grader.exercises.maze.model.limits import CELLS_PER_MEMORY_STEP
from grader.exercises.maze.model.suite import Suite
from grader.exercises.maze.model.symbols import Symbols
from grader.exercises.maze.staff.suite.load import load_public_suite
from grader.exercises.maze.time_outs import MAX_TIME_OUTS
from grader.files import zipped
from grader.languages.java.ide import Module, ide_files
from grader.languages.java.jdk import OLDEST_JDK
from grader.languages.registry import LANGUAGES
from grader.messages import Lang, translate
from grader.student.check.manifest import KitManifest
from grader.student.kit.texts import KitPart, Texts

_TEMPLATES = Path(__file__).with_name("kit_templates")
_MODULE = Path(__file__).parents[1] / "languages/python/guest/labyrinth.py"
_UNFIT_FOR_WINDOWS = re.compile(r'[<>:"/\\|?*%\x00-\x1f]')


class MazeKit(KitPart):
    public: PublicMazes
    sections = ("maze", "explorer", "methods", "method", "rule", "points", "limits", "handing_in")

    def __init__(self, config: Config) -> None:
        groups, suite = config.settings.groups, load_public_suite(config)
        hidden = sum(group.weight for group in groups if group.hidden)
        self.public = PublicMazes(
            kind="maze",
            name=next(each.name for each in config.settings.task_tables if each.kind == "maze"),
            languages=tuple(n for n in LANGUAGES if n in (config.settings.languages or LANGUAGES)),
            hidden_percent=hidden and 100 * hidden / sum(group.weight for group in groups),
            mazes=tuple(
                PublicMaze(maze.name, maze.group, maze.points.as_integer_ratio(), maze.expected)
                for maze in suite.mazes
            ),
            examples=(suite.examples[0].text, suite.examples[1].text),
        )
        self._suite, package = (
            self.public.task(config.settings).suite,
            config.settings.maze.java_package,
        )
        self._prefix = full_name(package, "")
        self._folder = "/".join(filter(None, ["src", *package.split(".")]))

    def add_files(
        self, kit: dict[str, bytes], parts: Sequence[KitPart], texts: Texts, notices: list[str]
    ) -> None:
        texts, suite = self._texts(texts), self._suite
        for maze in suite.mazes:
            text = suite.symbols.write(maze.expected)
            kit[f"mazes/{_file_name(maze.name)}.txt"] = f"{text}\n".encode()
        # A comment in ASCII, which shows how to write the symbols in a string.
        escaped = Symbols(*(json.dumps(each)[1:-1] for each in suite.symbols))
        method = translate("kit.method", texts.manifest.settings.lang, **escaped.params)
        for language in texts.manifest.languages:
            if language == "java":
                own = _java_library(texts.manifest, suite, notices)
                jars = [path.removeprefix("lib/") for path in own if path.endswith(".jar")]
                module = Module("labyrinth", "", jars, main_class=f"{self._prefix}Check")
                own |= ide_files([module], texts.manifest.settings.java.release)
                templates = {f"{self._folder}/{n}": n for n in ("Explorer.java", "Main.java")}
            else:
                own = _example_files(suite) | {
                    _MODULE.name: _with_wall(_MODULE.read_bytes(), suite)
                }
                templates = {"explorer.py": "explorer.py"}
            for path, name in templates.items():
                own[path] = texts.fill(
                    f"{language}/{name}", files=own, assignment=self.public, method=method
                ).encode()
            kit |= {f"{language}/{path}": content for path, content in own.items()}

    def document(self, name: str, lang: Lang, texts: Texts) -> str:
        texts = self._texts(texts)
        languages = [
            SimpleNamespace(
                title=LANGUAGES[language].title,
                texts=texts.environment.get_template(f"{language}/texts.{lang}.j2").module,
            )
            for language in texts.manifest.languages
        ]
        return texts.fill(
            "README.md" if name == "README" else f"{name}.{lang}.md",
            lang,
            assignment=self.public,
            languages=languages,
            cells_per_memory_step=CELLS_PER_MEMORY_STEP,
            max_time_limits=MAX_TIME_OUTS,
        )

    def _texts(self, of_sheet: Texts) -> Texts:
        texts = of_sheet.of(self.public, _TEMPLATES)
        texts.environment.globals.update(
            java_prefix=self._prefix, java_folder=self._folder, drawn=self._suite.symbols.write
        )
        return texts


def _file_name(maze: str) -> str:
    return _UNFIT_FOR_WINDOWS.sub(lambda found: quote(found[0], safe=""), maze)


def _java_library(manifest: KitManifest, suite: Suite, notices: list[str]) -> dict[str, bytes]:
    java, package = manifest.settings.java, manifest.settings.maze.java_package
    folder = full_name(package, "examples").replace(".", "/")
    data = {f"{folder}/{name}": text for name, text in _example_files(suite).items()}
    data[check.ASSIGNMENT] = check.assignment_file(manifest, suite)
    library = check.library_sources(java.kit_form, package)
    sources = {name: _with_wall(text, suite) for name, text in library.items()}
    of_check = check.check_sources(java.kit_form, package)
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
    return {
        "lib/labyrinth.jar": zipped(classes | data),
        "lib/labyrinth-sources.jar": zipped(sources | of_check),
    }


def _with_wall(library_source: bytes, suite: Suite) -> bytes:
    """JSON's escapes are valid in Java and in Python."""
    return library_source.replace(b'"#"', json.dumps(suite.symbols.wall).encode())


def _example_files(suite: Suite) -> dict[str, bytes]:
    examples = enumerate(suite.example_texts, start=1)
    return {f"example{count:02}.txt": f"{text}\n".encode() for count, text in examples}
