"""The languages that there are. Nothing outside their folders names one, but for this list."""

from typing import TYPE_CHECKING

from grader.languages.base import Language
from grader.languages.java.language import Java
from grader.languages.outline import Outline
from grader.languages.python.language import Python

if TYPE_CHECKING:
    from grader.model.hand_in import SourceFile

LANGUAGES: dict[str, Language] = {"java": Java(), "python": Python()}
SUFFIXES = {name: language.suffix for name, language in LANGUAGES.items()}


def language_of(path: str) -> str | None:
    return next((name for name, suffix in SUFFIXES.items() if path.endswith(suffix)), None)


def outline(file: "SourceFile") -> Outline:
    return LANGUAGES[language_of(file.path) or ""].outline(file.text)
