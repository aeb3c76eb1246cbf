"""Fills the kit's templates in.

`python -m grader.student.kit.texts docs` renews the copies in docs/.
"""

import json
import re
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt

from grader.config.load import Config, built_in_config
from grader.exercises.maze.kit.starters import STARTERS, offered
from grader.exercises.maze.model.limits import CELLS_PER_MEMORY_STEP
from grader.exercises.maze.time_outs import MAX_TIME_OUTS
from grader.languages.python.versions import OLDEST
from grader.languages.registry import language_named
from grader.messages import LANGS, Lang, catalogue, number
from grader.resources import PACKAGE
from grader.student.check.manifest import KitManifest
from grader.student.kit.own_sheet import own_sheets
from grader.student.kit.public_part import public_part

DOCUMENTS = ("task-sheet", "student-guide")
_TEMPLATES = Path(__file__).with_name("templates")
_MARKUP = re.compile(r"[\\`*_\[\]<>|&#~!]")


class Texts:
    def __init__(self, assignment: KitManifest, config: Config) -> None:
        self._assignment, self._own_sheets = assignment, own_sheets(config)
        self._languages = offered(assignment.settings)
        self._environment = Environment(
            loader=FileSystemLoader([_TEMPLATES, PACKAGE / "exercises/maze/staff/kit_templates"]),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        self._environment.filters.update(plain=_plain, escaped=lambda text: json.dumps(text)[1:-1])
        self._environment.globals.update(
            assignment=assignment,
            course=config.settings.course,
            python=OLDEST,
            folders=lambda word: f" {word} ".join(f"`{name}`" for name in self._languages),
            settings=assignment.settings,
            versions={name: each.version(assignment.settings) for name, each in STARTERS.items()},
            cells_per_memory_step=CELLS_PER_MEMORY_STEP,
            max_time_limits=MAX_TIME_OUTS,
        )

    def fill(self, template: str, lang: Lang | None = None, **values: object) -> str:
        """Renders a template in the course's language, unless another is given."""
        lang = lang or self._assignment.settings.lang
        words = SimpleNamespace(**catalogue("kit", lang))
        languages = [
            SimpleNamespace(title=language_named(name).title, texts=self._texts_of(name, lang))
            for name in self._languages
        ]
        values |= {"lang": lang, "t": words, "n": partial(number, lang=lang)}
        return self._environment.get_template(f"{template}.j2").render(values, languages=languages)

    def documents(self) -> dict[str, str]:
        """The sheet and the guide as Markdown, by file name."""
        return {f"{n}.{lang}.md": self._document(n, lang) for n in DOCUMENTS for lang in LANGS}

    def page(self, name: str, lang: Lang) -> str:
        """A document as HTML, which a double click opens on any machine."""
        markdown = self._document(name, lang)
        body = MarkdownIt("commonmark", {"html": False}).enable("table").render(markdown)
        body = re.sub(r'(href="[\w.-]+)\.md"', r'\1.html"', body)
        return self.fill("page.html", lang, body=body)

    def _document(self, name: str, lang: Lang) -> str:
        if name == "task-sheet" and (own := self._own_sheets.get(lang)):
            return own.with_sections(self.fill(f"{name}.{own.lang}.md", own.lang))
        return self.fill(f"{name}.{lang}.md", lang)

    def _texts_of(self, language: str, lang: Lang) -> object:
        return self._environment.get_template(f"{language}/texts.{lang}.j2").module


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def built_in_documents() -> dict[str, str]:
    config = built_in_config()
    return Texts(public_part(config), config).documents()


if __name__ == "__main__":
    for file_name, content in built_in_documents().items():
        Path(sys.argv[1], file_name).write_text(content, "utf-8")
