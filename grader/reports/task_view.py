"""What a task draws of a hand-in's page, and what it is given for that."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from markupsafe import Markup

from grader.messages import Lang
from grader.model.hand_in import SourceFile
from grader.model.result import Evidence, Result
from grader.model.run import Location
from grader.model.terms import LineComment
from grader.reports.listing import Sources
from grader.reports.rendering import render
from grader.reports.wording import mistakes

MAX_COMMENTS = 40
Shown = TypeVar("Shown", bound=Evidence)


@dataclass(frozen=True)
class Work(Generic[Shown]):
    """A hand-in's work on one task, without what the page's reader may not see."""

    result: Result
    """With this task alone, and as many of its findings as the page shows."""
    evidence: Shown
    sources: Sources
    """Those of all tasks."""
    lang: Lang
    shows_hidden: bool
    shows_points: bool
    """False in a self-check, which knows only a part of the cases."""
    anchor: str
    """The id of the task's section, with which its own ids can begin."""
    room: int
    """In bytes, its share of a page on which every task may have much to say."""


@dataclass(frozen=True)
class Part:
    """What follows a task's findings on the page, and what it adds to them."""

    html: Markup
    exhibits: Mapping[int, Markup] = field(default_factory=dict)
    """By a finding's index: a picture, beside which the finding is told in full."""
    links: Mapping[int, Markup] = field(default_factory=dict)
    """By a finding's index: the way from a finding that is told in short to its case."""
    told: Collection[int] = ()
    """The indexes of later findings that say no more than `html` does."""
    lines: Sequence[Location] = ()
    """Those that it links to. They get an anchor in the source at the end of the page."""
    listed: Sequence[SourceFile] = ()
    """The files that it shows itself, by `render_source`."""


class TaskView(Protocol[Shown]):
    """Draws one task for the pages of one hand-in, and may keep what these share."""

    assets: tuple[str, ...]
    """Its styles and scripts, which follow those of the page."""

    def draw(self, work: Work[Shown]) -> Part: ...


def render_source(
    result: Result,
    sources: Sources,
    files: Sequence[SourceFile],
    lang: Lang,
    wanted: Iterable[Location],
    note: tuple[Location, str] | None,
) -> Markup:
    """The files, with the findings' places and tutors' comments. `note` has a word `line_*`."""
    if not files:
        return Markup()
    comments: defaultdict[str | None, list[LineComment]] = defaultdict(list)
    for comment in result.terms.line_comments[:MAX_COMMENTS]:
        comments[sources.anchor(comment)].append(comment)
    possible = [at for f in result.findings for place in f.places for at in place.locations]
    suspect = [at for f in result.findings for place in f.places[:1] for at in place.locations]
    marked = [
        *possible,
        *(Location(each.path, each.line) for group in comments.values() for each in group),
        *(finding.location for finding in result.findings if finding.location),
        *wanted,
    ]
    listings = sources.listings([file.path for file in files], marked)
    return render(
        "source.html",
        lang,
        sources=sources,
        listings=listings,
        files_left_out=len(files) - len(listings),
        lead=next(iter(mistakes(result)), None),
        note=note,
        line_kinds=dict.fromkeys(map(sources.anchor, possible), "possible")
        | dict.fromkeys(map(sources.anchor, suspect), "suspect"),
        comments=comments,
    )
