"""Decides which findings, runs and source lines a page shows, and renders them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.evidence import MazeEvidence
from grader.exercises.maze.pages.exhibit import Exhibit, exhibit_of, on_its_own_maze
from grader.exercises.maze.pages.panels import COUNTER_EXAMPLE, Panel, panels_that_fit
from grader.exercises.maze.pages.replay_data import pack_trace
from grader.exercises.maze.pages.walk_picture import WalkPicture, draw_walk
from grader.exercises.maze.time_outs import MAX_TIME_OUTS
from grader.messages import Lang
from grader.model.finding import Finding, Place
from grader.model.hand_in import SourceFile
from grader.model.result import CaseResult, Result
from grader.model.run import Location
from grader.model.terms import LineComment
from grader.reports.rendering import fragment, json_for_script, render
from grader.reports.wording import mistakes
from grader.reports.work.listing import Sources

MAX_FINDINGS = 12
MAX_CARDS = 2
MAX_MAZE_ROWS = 200
MAX_COMMENTS = 40


@dataclass(frozen=True)
class Card:
    """A mistake told in full, beside a picture of the maze that its words are about."""

    finding: Finding
    exhibit: Exhibit | None = None
    panel: Panel | None = None

    @property
    def still(self) -> WalkPicture | None:
        if self.exhibit and self.exhibit.shows_walk:
            return draw_walk(self.exhibit.attempt, self.exhibit.step, self.exhibit.trace)
        return None


class WorkWriter:
    """Renders a hand-in's work for each of its pages, and the panels that they share only once."""

    def __init__(self, sources: Sequence[SourceFile], language: str | None, lang: Lang) -> None:
        self.sources = Sources(sources)
        self._language = language
        self._lang: Lang = lang
        self._panels: dict[tuple[str, int], Panel] = {}

    def write(
        self,
        result: Result,
        evidence: MazeEvidence,
        *,
        reveal: bool,
        staff: bool = False,
        points: bool = True,
    ) -> Markup:
        """`reveal` says that the records hold the hidden mazes, `points` that mazes show theirs."""
        findings, panels = result.findings[:MAX_FINDINGS], self._all_panels(evidence)
        shown = panels_that_fit(_by_importance(panels, mistakes(result)[:MAX_FINDINGS]))
        # The counter-example comes first, so a maze of the suite with its name wins.
        anchors = {panel.attempt.maze.name: panel.anchor for panel in shown}
        cards = _cards(result, evidence, shown)
        comments: defaultdict[str | None, list[LineComment]] = defaultdict(list)
        for comment in result.terms.line_comments[:MAX_COMMENTS]:
            comments[self.sources.anchor(comment)].append(comment)
        places = [place for finding in findings for place in finding.places]
        likeliest = [place for finding in findings for place in finding.places[:1]]
        listings = self.sources.listings(
            _lines_of(places)
            + [Location(each.path, each.line) for group in comments.values() for each in group]
            + [finding.location for finding in findings if finding.location]
            + [marked[0] for panel in shown if (marked := panel.marked_line)]
            + [frame for panel in shown for frame, _ in panel.frames[1:]]
        )
        in_order = sorted(shown, key=panels.index)
        work = render(
            "work.html",
            self._lang,
            result=result,
            staff=staff,
            cards=cards,
            others=[each for each in findings if all(each is not c.finding for c in cards)],
            findings_left_out=len(result.findings) - len(findings),
            featured=shown[0] if shown else None,
            panels=Markup("".join([panel.html for panel in in_order])),
            runs=json_for_script({panel.anchor: self._run(panel, evidence) for panel in shown}),
            panels_left_out=len(panels) - len(shown),
            anchors=anchors,
            sources=self.sources,
            listings=listings,
            line_kinds=self._kinds(places, "possible") | self._kinds(likeliest, "suspect"),
            comments=comments,
            maze_rows=self._maze_rows(result.cases, anchors, reveal=reveal, points=points),
            mazes_left_out=max(len(result.cases) - MAX_MAZE_ROWS, 0),
            points=points,
            has_secrets=not reveal and any(maze.hidden for maze in result.cases),
            not_run=sum(maze.verdict == Verdict.NOT_RUN for maze in result.cases),
            max_time_outs=MAX_TIME_OUTS,
        )
        return Markup(work)

    def _kinds(self, places: Sequence[Place], kind: str) -> dict[str | None, str]:
        return dict.fromkeys(map(self.sources.anchor, _lines_of(places)), kind)

    def _all_panels(self, evidence: MazeEvidence) -> list[Panel]:
        panels = [
            self._panel(f"maze-{number}", attempt)
            for number, attempt in enumerate(evidence.attempts, start=1)
            if attempt.verdict is not Verdict.NOT_RUN
        ]
        if example := evidence.counter_example:
            panels.insert(0, self._panel(COUNTER_EXAMPLE, example.attempt))
        return panels

    def _panel(self, anchor: str, attempt: Attempt) -> Panel:
        panel = Panel(anchor, attempt, self.sources, self._lang, self._language)
        return self._panels.setdefault((anchor, id(attempt)), panel)

    def _run(self, panel: Panel, evidence: MazeEvidence) -> dict[str, object]:
        """The replay's data. Its first wrong step is the diagnosis's: a crash may come later."""
        if panel.is_counter_example and (example := evidence.counter_example):
            trace = example.trace and pack_trace(example.trace, self.sources.numbers)
            return {**panel.data, "wrongStep": example.step, "trace": trace}
        return {**panel.data, "wrongStep": evidence.wrong_steps.get(panel.attempt.maze.name)}

    def _maze_rows(
        self, mazes: Sequence[CaseResult], anchors: dict[str, str], *, reveal: bool, points: bool
    ) -> Markup:
        if len(mazes) > MAX_MAZE_ROWS:
            mazes = sorted(mazes, key=lambda maze: maze.verdict == Verdict.PASSED)[:MAX_MAZE_ROWS]
        options = {"reveal": reveal, "points": points}
        rows = (
            fragment("maze_row.html", self._lang, maze=m, anchor=anchors.get(m.name), **options)
            for m in mazes
        )
        return Markup("".join(rows))


def _cards(result: Result, evidence: MazeEvidence, panels: Sequence[Panel]) -> list[Card]:
    """The leading mistake, and one on a hidden maze that the reader may see."""
    found = mistakes(result)[:MAX_FINDINGS]
    chosen = [(lead, exhibit_of(result, evidence)) for lead in found[:1]]
    for finding in found[1:]:
        if (exhibit := on_its_own_maze(finding, evidence)) and exhibit.attempt.maze.hidden:
            chosen.append((finding, exhibit))
    panel_of = {id(panel.attempt): panel for panel in reversed(panels)}
    return [Card(f, e, panel_of.get(id(e.attempt)) if e else None) for f, e in chosen[:MAX_CARDS]]


def _lines_of(places: Sequence[Place]) -> list[Location]:
    return [location for place in places for location in place.locations]


def _by_importance(panels: list[Panel], found: Sequence[Finding]) -> list[Panel]:
    """The panels in the order in which they get room. The page opens with the first."""
    named = [finding.case for finding in found]

    def rank(panel: Panel) -> tuple[int, ...]:
        maze = panel.attempt.maze
        cells = maze.grid.width * maze.grid.height
        passed = panel.attempt.verdict is Verdict.PASSED
        return (
            not panel.is_counter_example,
            named.index(maze.name) if maze.name in named else len(named),
            passed,
            # A mistake is clearest on a small maze. A success is best seen on one of about 15x11.
            abs(cells - 15 * 11) if passed else cells,
        )

    return sorted(panels, key=rank)
