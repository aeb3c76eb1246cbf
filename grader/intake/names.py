"""What a file's name says about it, and what it was called before an LMS or editor changed it."""

import re
from dataclasses import dataclass
from functools import lru_cache

from grader.languages.registry import LANGUAGES
from grader.lms.registry import is_late_label

BY_SUFFIX = {language.suffix: language for language in LANGUAGES.values()}

_SUFFIX = "|".join(map(re.escape, BY_SUFFIX))
_SOURCE = re.compile(rf"(.+?)(?:{_SUFFIX}|\.txt)*({_SUFFIX})( ?\(\d+\)|-\d+)?(?:\.txt)*", re.I)
_ARCHIVE = re.compile(
    r"(.+?)(\.tar\.(?:gz|bz2|xz|zst)|\.(?:zip|zipx|jar|tar|tgz|tbz2?|txz|gz|bz2|xz|zst|rar|7z))",
    re.I,
)
_TEXT = re.compile(r"([^.]+)(?:\.txt)?", re.I)
_VERSION = re.compile(r"(?: ?\((\d{1,4})\)|-(\d{1,4}))$")
_COPY = re.compile(r"(copy|kopie|copie|copia|old|alt|backup)\b", re.I)


@dataclass(frozen=True)
class Name:
    stem: str
    suffix: str
    version: tuple[int, ...] = ()
    label: str = ""
    proper: str = ""
    """The whole name as a task spells it, if one asks for this file."""

    @property
    def repaired(self) -> str:
        return self.proper or self.stem + self.suffix

    @property
    def recency(self) -> tuple[bool, bool, tuple[int, ...]]:
        """Orders the uploads of one file. A label of the student's own counts as older."""
        late = is_late_label(self.label)
        return late, late or not self.label, self.version


@lru_cache(maxsize=1024)
def source_name(name: str, stems: frozenset[str] = frozenset()) -> Name | None:
    """`stems` are those of the files that are asked for, in lower case. They need no suffix."""
    if match := _SOURCE.fullmatch(name):
        return _parse(match[1] + (match[3] or ""), match[2].lower(), stems)
    if match := _TEXT.fullmatch(name):
        parsed = _parse(match[1], "", stems)
        return parsed if parsed.stem.lower() in stems else None
    return None


def archive_name(name: str, stems: frozenset[str] = frozenset()) -> Name | None:
    match = _ARCHIVE.fullmatch(name)
    return _parse(match[1], match[2].lower(), stems) if match else None


def stem_of(name: str) -> str:
    """A file's name without its suffixes: `ada` for `ada.tar.gz` and `ada.java.txt`."""
    if match := _SOURCE.fullmatch(name) or _ARCHIVE.fullmatch(name):
        return match[1]
    return name.rpartition(".")[0] or name


def _parse(stem: str, suffix: str, stems: frozenset[str]) -> Name:
    version: tuple[int, ...] = ()
    while (match := _VERSION.search(stem)) and match.start():
        version = (int(match[1] or match[2]), *version)
        stem = stem[: match.start()]
    label, dash, rest = stem.partition(" - ")
    if dash and rest and not _COPY.match(rest) and label.lower() not in stems:
        return Name(rest.strip(), suffix, version, label.strip())
    return Name(stem.strip() or stem, suffix, version)
