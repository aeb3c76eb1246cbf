"""The maze's share of a kit: its sheet and guide, the starters and the public mazes."""

import re
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import quote

from grader.config.load import Config
from grader.exercises.maze.kit.public import PublicMaze, PublicMazes
from grader.exercises.maze.model.limits import CELLS_PER_MEMORY_STEP
from grader.exercises.maze.staff.starters import STARTERS
from grader.exercises.maze.staff.suite.load import load_public_suite
from grader.exercises.maze.time_outs import MAX_TIME_OUTS
from grader.files import zipped
from grader.languages.registry import LANGUAGES
from grader.messages import Lang
from grader.student.kit.texts import Texts

_TEMPLATES = Path(__file__).with_name("kit_templates")
_UNFIT_FOR_WINDOWS = re.compile(r'[<>:"/\\|?*%\x00-\x1f]')


class MazeKit:
    sections = ("maze", "explorer", "methods", "method", "rule", "points", "limits", "handing_in")

    def __init__(self, config: Config) -> None:
        groups, suite = config.settings.groups, load_public_suite(config)
        hidden = sum(group.weight for group in groups if group.hidden)
        self.public = PublicMazes(
            kind="maze",
            name="maze",
            hidden_percent=hidden and 100 * hidden / sum(group.weight for group in groups),
            mazes=tuple(
                PublicMaze(maze.name, maze.group, maze.points.as_integer_ratio(), maze.expected)
                for maze in suite.mazes
            ),
            examples=(suite.examples[0].text, suite.examples[1].text),
        )

    def files(self, texts: Texts, notices: list[str]) -> dict[str, bytes]:
        texts = texts.of(_TEMPLATES)
        files = {
            f"mazes/{_file_name(m.name)}.txt": f"{m.map}\n".encode() for m in self.public.mazes
        }
        for language in texts.manifest.languages:
            library = STARTERS[language].library(texts.manifest, self.public.suite, notices)
            for path, data in library.items():
                files[f"{language}/{path}"] = data if isinstance(data, bytes) else zipped(data)
            for path, name in STARTERS[language].TEMPLATES.items():
                text = texts.fill(f"{language}/{name}", files=library, assignment=self.public)
                files[f"{language}/{path}"] = text.encode()
        return files

    def document(self, name: str, lang: Lang, texts: Texts) -> str:
        texts = texts.of(_TEMPLATES)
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
