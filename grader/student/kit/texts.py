"""Fills a kit's templates in, and says what a kind of exercise adds to a kit."""

import json
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Protocol

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt

from grader.config.course import Course
from grader.languages.at_home import AT_HOME
from grader.languages.python.versions import OLDEST
from grader.messages import Lang, catalogue, number
from grader.student.check.manifest import KitManifest
from grader.student.check.public_task import PublicTask

_TEMPLATES = Path(__file__).with_name("templates")
_MARKUP = re.compile(r"[\\`*_\[\]<>|&#~!]")


class Texts:
    def __init__(self, manifest: KitManifest, course: Course, *folders: Path) -> None:
        """`folders` hold further templates."""
        self.manifest, self._course = manifest, course
        self.environment = Environment(
            loader=FileSystemLoader([*folders, _TEMPLATES]),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        self.environment.filters.update(plain=_plain, escaped=lambda text: json.dumps(text)[1:-1])
        self.environment.globals.update(
            course=course,
            python=OLDEST,
            folders=lambda word: f" {word} ".join(f"`{name}`" for name in manifest.languages),
            settings=manifest.settings,
            versions={name: each.version(manifest.settings) for name, each in AT_HOME.items()},
        )

    def of(self, folder: Path) -> "Texts":
        """With the templates of a kind of exercise."""
        return Texts(self.manifest, self._course, folder)

    def fill(self, template: str, lang: Lang | None = None, **values: object) -> str:
        """Renders a template in the course's language, unless another is given."""
        lang = lang or self.manifest.settings.lang
        words = SimpleNamespace(**catalogue("kit", lang))
        values |= {"lang": lang, "t": words, "n": partial(number, lang=lang)}
        return self.environment.get_template(f"{template}.j2").render(values)

    def page(self, markdown: str, lang: Lang) -> str:
        """A document as HTML, which a double click opens on any machine."""
        body = MarkdownIt("commonmark", {"html": False}).enable("table").render(markdown)
        body = re.sub(r'(href="[\w.-]+)\.md"', r'\1.html"', body)
        return self.fill("page.html", lang, body=body)


class KitPart(Protocol):
    """One task's share of a kit. Making it reads no secret."""

    @property
    def public(self) -> PublicTask: ...

    @property
    def sections(self) -> Sequence[str]:
        """The names of its sheet's sections, in order, for a course's own sheet to quote."""

    def files(self, texts: Texts, notices: list[str]) -> dict[str, bytes]:
        """By their paths in the kit. What the TA should know about them is added to `notices`."""

    def document(self, name: str, lang: Lang, texts: Texts) -> str:
        """The README, the task sheet or the guide, in Markdown."""


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
