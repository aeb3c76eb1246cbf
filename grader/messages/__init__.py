"""What students read, in English and German.

The key `area.name` is entry `name` of `<lang>/<area>.toml`, here or in the folder `messages` of
a kind of exercise. Entries are `str.format` templates. Stored results hold the keys.
"""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Literal

Lang = Literal["en", "de"]
LANGS: tuple[Lang, ...] = ("en", "de")


@dataclass(frozen=True)
class Message:
    """A text that is not in any language yet. Parameters are plain text or messages, no markup."""

    key: str
    params: "Mapping[str, str | int | Message]" = field(default_factory=dict)

    def __str__(self) -> str:
        """In English, as staff commands speak. An exception can so be raised with a message."""
        return self.text("en")

    def text(self, lang: Lang) -> str:
        """A parameter `*_key` holds another entry's key, `*_at` an ISO time, `percent` a number."""
        params = dict(self.params)
        for name, value in self.params.items():
            if isinstance(value, Message):
                params[name] = value.text(lang)
            elif name.endswith(("_key", "_at")):
                params[name] = (moment if name.endswith("_at") else translate)(str(value), lang)
            elif name == "percent" and lang == "de":
                params[name] = str(value).replace(".", ",")
        return _template(self.key, lang).format_map(params)


def message(key: str, /, **params: str | int | Message) -> Message:
    return Message(key, params)


def translate(key: str, lang: Lang, /, **params: str | int | Message) -> str:
    return Message(key, params).text(lang)


def cause_of(error: Exception) -> Message:
    """What it was raised with. Plain text is English in every language."""
    first = error.args[0] if error.args else None
    return first if isinstance(first, Message) else message("errors.verbatim", text=str(error))


def number(value: float, lang: Lang) -> str:
    """At most two decimals, with the language's separators."""
    text = f"{value:,.2f}".rstrip("0").rstrip(".")
    return text.replace(",", "\u202f").replace(".", ",") if lang == "de" else text


def moment(iso: str, lang: Lang, /) -> str:
    """To the minute, as the language writes dates."""
    form = "%d.%m.%Y, %H:%M" if lang == "de" else "%Y-%m-%d %H:%M"
    return datetime.fromisoformat(iso).strftime(form)


@cache
def catalogue(area: str, lang: Lang) -> dict[str, str]:
    """An area's entries, those of every kind of exercise included."""
    here = Path(__file__).parent
    name = f"{lang}/{area}.toml"
    files = [*here.glob(name), *sorted(here.parent.glob(f"exercises/*/messages/{name}"))]
    return {k: v for file in files for k, v in tomllib.loads(file.read_text("utf-8")).items()}


def case_words(kinds: Iterable[str], lang: Lang) -> dict[str, str]:
    """The area `cases`, in the kind's own words if the tasks are all of one kind."""
    only, *others = set(kinds) or [""]
    return catalogue("cases", lang) | ({} if others else catalogue(f"{only}_cases", lang))


def _template(key: str, lang: Lang) -> str:
    area, _, name = key.partition(".")
    return catalogue(area, lang)[name]
