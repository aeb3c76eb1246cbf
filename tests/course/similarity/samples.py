"""The hand-ins that the similarity tests draw on."""

from functools import cache, partial
from pathlib import Path

from grader.course.similarity import compare as comparing
from grader.model.hand_in import HandIn, SourceFile
from tests.support.intake import EXPLORER, collect_hand_ins

ROOT = Path(__file__).parents[3]
CORPUS = ROOT / "tests/data/explorers/corpus"
COPIES = ROOT / "tests/data/similarity/copies"


@cache
def independent() -> dict[str, HandIn]:
    found = collect_hand_ins(CORPUS) + collect_hand_ins(ROOT / "submissions")
    return {each.id: each for each in found}


def source(name: str) -> str:
    (file,) = independent()[name].files
    return file.text


def java(name: str, text: str) -> HandIn:
    return HandIn(name, (SourceFile("Explorer.java", text),))


def python(name: str, text: str) -> HandIn:
    return HandIn(name, (SourceFile("explorer.py", text),))


def ids(pair) -> set[str]:
    return {pair.first.id, pair.second.id}


compare = partial(comparing.compare, request=EXPLORER)
