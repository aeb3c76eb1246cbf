"""A kit's README, task sheet and guide, with the course's own wording of the sheet."""

import base64
import mimetypes
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from urllib.parse import unquote

from grader.config.load import Config
from grader.decoding import read_bytes, read_text
from grader.errors import InputError
from grader.messages import LANGS, Lang
from grader.student.kit.texts import KitPart, Texts

SECTIONS = ("tasks", "points", "handing_in")
"""Those of a sheet of tasks, in order."""
PDF = "task-sheet.pdf"
MAX_PDF_BYTES = 50_000_000
MAX_BYTES = 5_000_000
_PLACEHOLDER = re.compile(r"^[ \t]*\{\{ *([A-Za-z_]+) *\}\}[ \t]*$", re.MULTILINE)
# Up to the file's name, the name, and what ends it: editors add <brackets> and a "title".
_PICTURE = re.compile(r"""(!\[[^\]\n]*\]\(<?+)(?!\w+:)([^\n]+?\.\w+)(>?(?: +["'][^\n]*?["'])?\))""")
_LINK = re.compile(r"\]\((?=task-sheet|student-guide)")
_PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")


@dataclass(frozen=True)
class OwnSheet:
    lang: Lang
    markdown: str

    def with_sections(self, names: Sequence[str], built_in: str) -> str:
        """A line `{{ name }}` becomes that section of the built-in sheet, with today's figures."""
        sections = dict(zip(names, re.split(r"\n(?=## )", built_in)[1:], strict=True))
        return _PLACEHOLDER.sub(lambda found: sections[found[1]], self.markdown)


def documents(config: Config, parts: Sequence[KitPart], texts: Texts) -> dict[str, bytes]:
    """A task that brings its own gives the kit's if it is alone. Otherwise they are linked to."""
    sheet, lang = config.settings.kit.sheet, config.settings.lang
    alone = parts[0] if len(parts) == 1 and parts[0].sections else None
    pdf = sheet and sheet.lower().endswith(".pdf") and not alone and config.resolve(sheet)
    files = {PDF: read_bytes(pdf, MAX_PDF_BYTES)} if pdf else {}
    sections = alone.sections if alone else SECTIONS
    own = {} if pdf else own_sheets(config, sections)

    def document(name: str, lang: Lang) -> str:
        if alone:
            return alone.document(name, lang, texts)
        return _of_the_sheet(name, lang, config, parts, texts, PDF if pdf else "")

    files["README.md"] = document("README", lang).encode()
    for lang in LANGS:
        text = document("task-sheet", own[lang].lang if own else lang)
        pages = {"task-sheet": own[lang].with_sections(sections, text) if own else text}
        pages |= {"student-guide": document("student-guide", lang)} if parts else {}
        for part, name in product(() if alone else parts, ("task-sheet", "student-guide")):
            if text := part.document(name, lang, texts):
                kind = part.public.kind
                pages[f"{kind}.{name}"] = _LINK.sub(rf"\g<0>{kind}.", text)
        for name, markdown in pages.items():
            files[f"docs/{name}.{lang}.md"] = markdown.replace(f"]({PDF})", f"](../{PDF})").encode()
            files[f"{name}.{lang}.html"] = texts.page(markdown, lang).encode()
    return files


def _of_the_sheet(
    name: str, lang: Lang, config: Config, parts: Sequence[KitPart], texts: Texts, pdf: str
) -> str:
    tasks = texts.manifest.tasks
    return texts.fill(
        "README.md" if name == "README" else f"{name}.{lang}.md",
        lang,
        pdf=pdf,
        tables=config.settings.task_tables,
        tasks=[{"name": p.public.name, "summary": p.summary(lang, texts)} for p in parts],
        languages=texts.manifest.languages,
        needs_all=not texts.manifest.whole_projects,
        has_pytest=any(task.test_folder for task in tasks),
        has_junit=any(task.kind == "tests" and "java" in task.languages for task in tasks),
    )


def own_sheets(config: Config, sections: Sequence[str]) -> dict[Lang, OwnSheet]:
    """A sheet for every language or for none: the built-in one might contradict the course's."""
    if config.settings.kit.sheet is None:
        return {}
    path = config.resolve(config.settings.kit.sheet)
    files: dict[Lang, Path] = {config.settings.lang: path}
    if path.is_dir():
        files = {lang: path / f"task-sheet.{lang}.md" for lang in LANGS}
        if not (files := {lang: file for lang, file in files.items() if file.exists()}):
            raise InputError(f"{path}: holds neither task-sheet.en.md nor task-sheet.de.md")
    sheets = {lang: OwnSheet(lang, _read(file, sections)) for lang, file in files.items()}
    return dict.fromkeys(LANGS, next(iter(sheets.values()))) | sheets


def _read(file: Path, sections: Sequence[str]) -> str:
    if file.suffix.lower() not in (".md", ".markdown", ".txt"):
        raise InputError(f"{file}: kit.sheet takes Markdown, in a file that ends in .md")
    if not (text := read_text(file, MAX_BYTES)).strip():
        raise InputError(f"{file}: is empty")
    if unknown := [name for name in _PLACEHOLDER.findall(text) if name not in sections]:
        raise InputError(f"{file}: there is no section `{unknown[0]}`, only {', '.join(sections)}")
    return _PICTURE.sub(lambda at: at[1] + _embedded(file.parent / unquote(at[2])) + at[3], text)


def _embedded(picture: Path) -> str:
    if (kind := mimetypes.guess_type(picture.name)[0]) not in _PICTURE_TYPES:
        raise InputError(f"{picture}: a picture in the sheet has to be PNG, JPEG, GIF or WebP")
    return f"data:{kind};base64,{base64.b64encode(read_bytes(picture, MAX_BYTES)).decode()}"
