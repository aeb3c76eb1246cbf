"""The languages that there are. Nothing outside their folders names one, but for this list."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grader.languages.base import Language
    from grader.languages.outline import Outline
    from grader.model.hand_in import SourceFile

SUFFIXES = {"java": ".java", "python": ".py"}
"""By the language's name, which is also the name of its folder."""


def language_of(path: str) -> str | None:
    return next((name for name, suffix in SUFFIXES.items() if path.endswith(suffix)), None)


def language_named(name: str) -> "Language":
    language: Language = part(name, "language").LANGUAGE
    return language


def outline(file: "SourceFile") -> "Outline":
    return language_named(language_of(file.path) or "").outline(file.text)


def part(language: str, name: str) -> Any:
    """The module `name` of a language's folder, imported only when it is needed.

    The caller gives it a type: the protocol that every language's module of that name follows.
    """
    return import_module(f"grader.languages.{language}.{name}")
