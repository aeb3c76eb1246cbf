"""Compares names across the ways in which systems and people spell them."""

import difflib
import re
import unicodedata

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_ALIKE = 0.75


def exact(text: str) -> str:
    """Equal for ids that differ only in letter case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def words(text: str) -> list[str]:
    """In lower case, with umlauts spelled out, and without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", exact(text).translate(_UMLAUTS))
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f'\u2019]", "", letters))


def squashed(text: str) -> str:
    return "".join(words(text))


def name_keys(name: str) -> set[str]:
    """One of these is shared by `Jörg Müller`, `Mueller, Joerg` and Canvas's `müllerjörg`."""
    parts = words(name)
    return {"".join(parts[index:] + parts[:index]) for index in range(min(len(parts), 8))}


def could_be_one_name(one: str, other: str) -> bool:
    """Lenient, since it only confirms a match by number. A missing name contradicts nothing."""
    first, second = words(one), words(other)
    if set(first) <= set(second) or set(second) <= set(first):
        return True
    return any(
        difflib.SequenceMatcher(None, "".join(first), key).ratio() >= _ALIKE
        for key in name_keys(other)
    )
