"""The maze's share of a kit: its sheet and guide, the starters and the public mazes."""

import re
from collections.abc import Sequence
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import quote

from grader.config.load import Config
from grader.errors import GraderFailure
from grader.exercises.maze.kit.public import PublicMaze, PublicMazes
from grader.exercises.maze.languages.java import check
from grader.exercises.maze.languages.java.building import PACKAGE
from grader.exercises.maze.model.limits import CELLS_PER_MEMORY_STEP
from grader.exercises.maze.model.suite import Suite
from grader.exercises.maze.staff.suite.load import load_public_suite
from grader.exercises.maze.time_outs import MAX_TIME_OUTS
from grader.files import zipped
from grader.languages.java.ide import Module, ide_files
from grader.languages.java.jdk import OLDEST_JDK
from grader.languages.registry import LANGUAGES
from grader.messages import Lang
from grader.student.check.manifest import KitManifest
from grader.student.kit.texts import KitPart, Texts

_TEMPLATES = Path(__file__).with_name("kit_templates")
_MODULE = Path(__file__).parents[1] / "languages/python/guest/labyrinth.py"
_UNFIT_FOR_WINDOWS = re.compile(r'[<>:"/\\|?*%\x00-\x1f]')
_PACKAGE = PACKAGE.replace(".", "/")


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

    def add_files(
        self, kit: dict[str, bytes], parts: Sequence[KitPart], texts: Texts, notices: list[str]
    ) -> None:
        texts, suite = texts.of(self.public, _TEMPLATES), self.public.suite
        kit |= {f"mazes/{_file_name(m.name)}.txt": f"{m.map}\n".encode() for m in self.public.mazes}
        for language in texts.manifest.languages:
            if language == "java":
                own = _java_library(texts.manifest, suite, notices)
                jars = [path.removeprefix("lib/") for path in own if path.endswith(".jar")]
                module = Module("labyrinth", "", jars, main_class=f"{PACKAGE}.Check")
                own |= ide_files([module], texts.manifest.settings.java.release)
                templates = {f"src/{_PACKAGE}/{n}": n for n in ("Explorer.java", "Main.java")}
            else:
                own = _example_files(suite) | {_MODULE.name: _MODULE.read_bytes()}
                templates = {"explorer.py": "explorer.py"}
            for path, name in templates.items():
                own[path] = texts.fill(
                    f"{language}/{name}", files=own, assignment=self.public
                ).encode()
            kit |= {f"{language}/{path}": content for path, content in own.items()}

    def document(self, name: str, lang: Lang, texts: Texts) -> str:
        texts = texts.of(self.public, _TEMPLATES)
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


def _file_name(maze: str) -> str:
    return _UNFIT_FOR_WINDOWS.sub(lambda found: quote(found[0], safe=""), maze)


def _java_library(manifest: KitManifest, suite: Suite, notices: list[str]) -> dict[str, bytes]:
    java = manifest.settings.java
    data = {f"{_PACKAGE}/examples/{name}": text for name, text in _example_files(suite).items()}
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
    return {
        "lib/labyrinth.jar": zipped(classes | data),
        "lib/labyrinth-sources.jar": zipped(sources | of_check),
    }


def _example_files(suite: Suite) -> dict[str, bytes]:
    examples = enumerate(suite.examples, start=1)
    return {f"example{count:02}.txt": f"{grid.text}\n".encode() for count, grid in examples}
