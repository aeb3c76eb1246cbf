"""Fills a kit's templates in, and says what a kind of exercise adds to a kit."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from msgspec import structs

from grader.config.course import Course
from grader.languages.at_home import AT_HOME
from grader.languages.python.versions import OLDEST
from grader.messages import Lang, catalogue, number, translate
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

    def of(self, task: PublicTask, folder: Path) -> "Texts":
        """With the templates of a kind of exercise, which speak as if its task were the sheet."""
        manifest, settings = self.manifest, self.manifest.settings
        if manifest.tasks[1:]:
            weight = next(each.weight for each in manifest.tasks if each.name == task.name)
            points = round(weight * settings.automatic_points, 2)
            scoring = structs.replace(settings.scoring, points=points, pass_mark=0, round_to=0.01)
            manifest = KitManifest(structs.replace(settings, scoring=scoring, criteria=()), (task,))
        return Texts(manifest, self._course, folder)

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


class KitPart(ABC):
    """One task's share of a kit."""

    public: PublicTask
    sections: Sequence[str] = ()
    """Of the sheet that its kind brings along, if any. A course's own sheet can quote them."""

    @abstractmethod
    def add_files(
        self, kit: dict[str, bytes], parts: Sequence["KitPart"], texts: Texts, notices: list[str]
    ) -> None:
        """`parts` are those of all tasks. What the TA should know is added to `notices`."""

    def import_folders(self, parts: Sequence["KitPart"], texts: Texts) -> list[str]:
        """Where in the kit its pytest files find the student's modules."""
        return []

    def document(self, name: str, lang: Lang, texts: Texts) -> str:
        """With `sections`: its own README, task sheet or guide, in Markdown."""
        return ""

    def summary(self, lang: Lang, texts: Texts) -> str:
        """What a sheet of several tasks says about it, in Markdown."""
        return translate("verdict.sheet_own", lang, name=self.public.kind, lang=lang)


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
