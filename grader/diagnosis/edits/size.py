"""How much an edit changes, and how oddly its result reads."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache

from grader.languages.editing import Editable, Vocabulary
from grader.model.hand_in import Files, SourceFile
from grader.model.matching_lines import LineMatcher

_AFTER_A_JUMP = re.compile(
    r"\n([ \t]++)(?:return|break|continue|raise|throw)\b.*\n\s*?(?<=\n)\1(?!case |default)\w"
)
_REPEATED = re.compile(r"(\n[ \t]++\w++ = [^\n(]*+)\1\n")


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


def with_one_line_less(before: Files, after: Files) -> Iterator[Files]:
    """Where several lines in a row are changed, `after` with each of them undone."""
    for old, new in zip(before, after, strict=True):
        one, other = old.text.split("\n"), new.text.split("\n")
        for tag, a, b, c, d in LineMatcher(one, other).get_opcodes() if old != new else ():
            for by in range(b - a) if tag == "replace" and b - a == d - c > 1 else ():
                text = "\n".join([*other[: c + by], one[a + by], *other[c + by + 1 :]])
                yield tuple(SourceFile(new.path, text) if each is new else each for each in after)


def dead_statements(file: SourceFile) -> int:
    """Those that follow a jump, and so never run, or only repeat the assignment above."""
    return len(_AFTER_A_JUMP.findall(file.text)) + len(_REPEATED.findall(file.text))


@lru_cache(maxsize=64)
def oddities(file: SourceFile) -> int:
    """What a reader would stumble over: unused variables, dead code and the usual slips."""
    source = Editable(file, Vocabulary())
    count = 2 * dead_statements(file) + 2 * len([*source.language.silent_slips(source, ())])
    for function in source.functions:
        read = {file.text[each.start : each.end] for each in function.expressions}
        count += len({*function.parameters, *function.variables} - read - {"_"})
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
