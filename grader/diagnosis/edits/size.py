"""How much an edit changes."""

from difflib import SequenceMatcher
from functools import lru_cache

from grader.languages.editing import Editable, Vocabulary
from grader.model.hand_in import Files, SourceFile


def token_count(file: SourceFile) -> int:
    return len(_tokens(file))


@lru_cache(maxsize=256)
def changed_tokens(before: Files, after: Files) -> int:
    """Those that are added, removed or replaced. Layout and comments do not count."""
    count = 0
    for old, new in zip(before, after, strict=True):
        if old != new:
            changes = SequenceMatcher(None, *_differing(_tokens(old), _tokens(new)), False)
            spans = (each[1:] for each in changes.get_opcodes() if each[0] != "equal")
            count += sum(max(b - a, d - c) for a, b, c, d in spans)
    return count


@lru_cache(maxsize=16)
def _tokens(file: SourceFile) -> list[str]:
    return [token.text for token in Editable(file, Vocabulary()).tokens]


def _differing(one: list[str], other: list[str]) -> tuple[list[str], list[str]]:
    """Without the ends that they share, which is quicker and makes the match the shortest."""
    for _ in range(2):
        pairs = enumerate(zip(one, other, strict=False))
        shared = next((i for i, (a, b) in pairs if a != b), min(len(one), len(other)))
        one, other = one[shared:][::-1], other[shared:][::-1]
    return one, other
