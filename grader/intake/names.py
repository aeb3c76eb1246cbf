"""What a file's name says about it, and what it was called before an LMS or editor changed it."""

import re
from dataclasses import dataclass
from functools import lru_cache

EXPLORER_FILES = ("Explorer.java", "explorer.py")

_SOURCE = re.compile(r"(.+?)(?:\.(?:java|py|txt))*\.(java|py)( ?\(\d+\)|-\d+)?(?:\.txt)*", re.I)
_ARCHIVE = re.compile(
    r"(.+?)(\.tar\.(?:gz|bz2|xz|zst)|\.(?:zip|zipx|jar|tar|tgz|tbz2?|txz|gz|bz2|xz|zst|rar|7z))",
    re.I,
)
_TEXT = re.compile(r"([^.]+)(?:\.txt)?", re.I)
_VERSION = re.compile(r"(?: ?\((\d{1,4})\)|-(\d{1,4}))$")
_COPY = re.compile(r"(copy|kopie|copie|copia|old|alt|backup)\b", re.I)
# ILIAS writes its label in the downloader's language.
_LATE = re.compile(
    r"late( submission)?|(versp|zu sp|sp)(ä|ae|a|.{1,2})t\w*( (abgabe|abgegeben|eingereicht))?"
    r"|(remise|soumission|dépôt|entrega|consegna) (tardi\w*|tardía|en retard|in ritardo)",
    re.I,
)
_DECLARES_EXPLORER = {
    ".java": re.compile(
        r"^(?:[^\n/*]{0,400}[ \t;}])?class\s+Explorer\b(?![ \t]*[:(])", re.MULTILINE
    ),
    ".py": re.compile(r"^class[ \t]+Explorer[ \t]*[:(]", re.MULTILINE),
}


@dataclass(frozen=True)
class Name:
    stem: str
    suffix: str
    version: tuple[int, ...] = ()
    label: str = ""

    @property
    def repaired(self) -> str:
        if self.stem.lower() == "explorer" and self.suffix in _DECLARES_EXPLORER:
            return explorer_file(self.suffix)
        return self.stem + self.suffix

    @property
    def late(self) -> bool:
        return _LATE.fullmatch(self.label) is not None

    @property
    def recency(self) -> tuple[bool, bool, tuple[int, ...]]:
        """Orders the uploads of one file. A label of the student's own counts as older."""
        return self.late, self.late or not self.label, self.version


@lru_cache(maxsize=1024)
def source_name(name: str) -> Name | None:
    """None unless it is a source. The suffix is empty where only the text can tell."""
    if match := _SOURCE.fullmatch(name):
        return _parse(match[1] + (match[3] or ""), "." + match[2].lower())
    if "explorer" in name.lower() and (match := _TEXT.fullmatch(name)):
        parsed = _parse(match[1], "")
        return parsed if parsed.stem.lower() == "explorer" else None
    return None


def archive_name(name: str) -> Name | None:
    match = _ARCHIVE.fullmatch(name)
    return _parse(match[1], match[2].lower()) if match else None


def is_explorer_name(name: str) -> bool:
    parsed = source_name(name)
    return parsed is not None and parsed.repaired in EXPLORER_FILES


def explorer_file(suffix: str) -> str:
    return next(name for name in EXPLORER_FILES if name.endswith(suffix))


def explorer_suffix(text: str) -> str | None:
    """`.java` or `.py` if the text declares a class Explorer in that language."""
    if "Explorer" not in text:
        return None
    return next((suffix for suffix, form in _DECLARES_EXPLORER.items() if form.search(text)), None)


def stem_of(name: str) -> str:
    """A file's name without its suffixes: `ada` for `ada.tar.gz` and `ada.java.txt`."""
    if match := _SOURCE.fullmatch(name) or _ARCHIVE.fullmatch(name):
        return match[1]
    return name.rpartition(".")[0] or name


def _parse(stem: str, suffix: str) -> Name:
    version: tuple[int, ...] = ()
    while (match := _VERSION.search(stem)) and match.start():
        version = (int(match[1] or match[2]), *version)
        stem = stem[: match.start()]
    label, dash, rest = stem.partition(" - ")
    if dash and rest and not _COPY.match(rest) and label.lower() != "explorer":
        return Name(rest.strip(), suffix, version, label.strip())
    return Name(stem.strip() or stem, suffix, version)
