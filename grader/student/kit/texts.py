"""Fills the kit's templates in.

`python -m grader.student.kit.texts docs` renews the copies in docs/.
"""

import re
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt

from grader.config.course import Course
from grader.config.limits import CELLS_PER_MEMORY_STEP
from grader.config.load import built_in_config
from grader.messages import LANGS, Lang, catalogue, number
from grader.resources import PACKAGE
from grader.scoring.time_outs import MAX_TIME_OUTS
from grader.student.check.manifest import KitManifest
from grader.student.check.starters import STARTERS
from grader.student.kit.public_part import public_part

DOCUMENTS = ("task-sheet", "student-guide")
_TEMPLATES = Path(__file__).with_name("templates")
_MARKUP = re.compile(r"[\\`*_\[\]<>|&#~!]")


class Texts:
    def __init__(self, assignment: KitManifest, course: Course) -> None:
        self._assignment = assignment
        self._environment = Environment(
            loader=FileSystemLoader([_TEMPLATES, PACKAGE / "languages"]),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        self._environment.filters["plain"] = _plain
        self._environment.globals.update(
            assignment=assignment,
            course=course,
            settings=assignment.settings,
            versions={name: each.version(assignment.settings) for name, each in STARTERS.items()},
            cells_per_memory_step=CELLS_PER_MEMORY_STEP,
            max_time_limits=MAX_TIME_OUTS,
        )

    def fill(self, template: str, lang: Lang | None = None, **values: object) -> str:
        """In the course's language, unless another is given."""
        lang = lang or self._assignment.settings.lang
        words = SimpleNamespace(**catalogue("kit", lang))
        source = self._environment.get_template(f"{template}.j2")
        return source.render(lang=lang, t=words, n=partial(number, lang=lang), **values)

    def documents(self) -> dict[str, str]:
        """As Markdown, by file name."""
        return {
            f"{name}.{lang}.md": self.fill(f"{name}.{lang}.md", lang)
            for name in DOCUMENTS
            for lang in LANGS
        }

    def page(self, name: str, lang: Lang) -> str:
        """A double click opens HTML on any machine, and Markdown on few."""
        markdown = self.fill(f"{name}.{lang}.md", lang)
        body = MarkdownIt("commonmark", {"html": False}).enable("table").render(markdown)
        body = re.sub(r'(href="[\w.-]+)\.md"', r'\1.html"', body)
        return self.fill("page.html", lang, body=body)


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def built_in_documents() -> dict[str, str]:
    config = built_in_config()
    return Texts(public_part(config), config.settings.course).documents()


if __name__ == "__main__":
    for file_name, content in built_in_documents().items():
        Path(sys.argv[1], file_name).write_text(content, "utf-8")
