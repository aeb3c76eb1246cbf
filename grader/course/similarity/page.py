"""The TAs' page: the ranked pairs, each with its matching passages side by side."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from grader.course.similarity.compare import Comparison, Pair
from grader.course.similarity.excerpts import Excerpt, Room
from grader.course.similarity.passages import Place, matching_passages
from grader.course.similarity.works import Work
from grader.reports.file_names import SIMILARITY_PAGE
from grader.reports.rendering import assets, environment

FILE_NAME = SIMILARITY_PAGE
MAX_PASSAGES = 30
ROOM_FOR_ONE_SIDE = 25_000
"""In characters, for a hand-in's passages and again for its whole files."""

_HERE = Path(__file__).parent
_BAND = 10


@dataclass(frozen=True)
class _Lead:
    pair: Pair
    passages: list[tuple[Excerpt, Excerpt]]
    passages_left_out: int
    files: tuple[list[Excerpt], list[Excerpt]]


def render_page(comparison: Comparison, top: int) -> str:
    template = environment("en").from_string((_HERE / "page.html").read_text("utf-8"))
    bands = Counter(min(round(score), 99) // _BAND * _BAND for score in comparison.closest)
    return template.render(
        context=None,
        assets=assets("base.css", str(_HERE / "page.css")),
        comparison=comparison,
        leads=[_lead(pair) for pair in comparison.pairs[:top]],
        bands=[(low, bands[low]) for low in range(0, 100, _BAND)],
    )


def _lead(pair: Pair) -> _Lead:
    passages = matching_passages(pair.first, pair.second)
    left, right = Room(ROOM_FOR_ONE_SIDE), Room(ROOM_FOR_ONE_SIDE)
    shown = [
        (left.around(p.first.file, p.first.spans), right.around(p.second.file, p.second.spans))
        for p in passages[:MAX_PASSAGES]
        if left.left > 0 and right.left > 0
    ]
    files = (
        _whole_files(pair.first, [passage.first for passage in passages]),
        _whole_files(pair.second, [passage.second for passage in passages]),
    )
    return _Lead(pair, shown, len(passages) - len(shown), files)


def _whole_files(work: Work, places: list[Place]) -> list[Excerpt]:
    room = Room(ROOM_FOR_ONE_SIDE)
    return [
        room.whole(file, (span for place in places if place.file is file for span in place.spans))
        for file in work.files
    ]
