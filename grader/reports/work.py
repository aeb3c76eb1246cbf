"""The part of a page that shows what a hand-in did: findings, runs, source and mazes."""

from collections.abc import Sequence

from markupsafe import Markup

from grader.languages.registry import part
from grader.messages import Lang, Message
from grader.model.attempt import Attempt, Verdict
from grader.model.finding import Finding, Severity
from grader.model.hand_in import SourceFile
from grader.model.result import Evidence, MazeResult, Result
from grader.reports.listing import Sources
from grader.reports.panels import Panel, panels_that_fit
from grader.reports.rendering import render
from grader.reports.walk_picture import WalkPicture, draw_walk
from grader.reports.wording import mazes_passed

MAX_FINDINGS = 12
MAX_MAZE_ROWS = 200
MAX_SIDE_AS_CODE = 41


def was_run(result: Result) -> bool:
    return any(maze.verdict is not Verdict.NOT_RUN for maze in result.mazes)


class WorkWriter:
    """Renders a hand-in's work for each of its pages, and the panels that they share only once."""

    def __init__(self, sources: Sequence[SourceFile], lang: Lang) -> None:
        self._lang: Lang = lang
        self._sources = Sources(sources)
        self._panels: dict[tuple[str, int], Panel] = {}

    def write(self, result: Result, evidence: Evidence, *, reveal: bool) -> Markup:
        findings = result.findings[:MAX_FINDINGS]
        lead = findings[0] if findings and findings[0].severity is Severity.MISTAKE else None
        panels = self._all_panels(evidence, findings)
        shown = panels_that_fit(_by_importance(panels, findings))
        # The counter-example comes first, so a maze of the suite with its name wins.
        by_maze = {panel.attempt.maze.name: panel for panel in shown}
        example = next((panel for panel in shown if panel.is_counter_example), None)
        exhibit = example or (by_maze.get(lead.maze or "") if lead else None)
        work = render(
            "work.html",
            self._lang,
            reveal=reveal,
            result=result,
            mazes_passed=mazes_passed(result),
            # A failed build is one message, not thirty.
            maze_rows=_maze_rows(result.mazes) if was_run(result) else (),
            lead=lead,
            findings=findings,
            exhibit=exhibit,
            still=_still(exhibit) if exhibit else None,
            example_message=_example_message(evidence, lead) if example else None,
            own_test=_own_test(exhibit, result.language),
            featured=shown[0] if shown else None,
            panels=sorted(shown, key=panels.index),
            panels_left_out=len(panels) - len(shown),
            anchors={name: panel.anchor for name, panel in by_maze.items()},
            sources=self._sources,
            listings=self._sources.listings(
                [finding.location for finding in findings if finding.location]
                + [marked[0] for panel in shown if (marked := panel.marked_line)]
                + [frame for panel in shown for frame, _ in panel.frames[1:]]
            ),
        )
        return Markup(work)

    def _all_panels(self, evidence: Evidence, findings: Sequence[Finding]) -> list[Panel]:
        steps = {
            finding.maze: finding.step
            for finding in reversed(findings)
            if finding.step is not None and finding.severity is Severity.MISTAKE
        }
        panels = [
            self._panel(f"maze-{number}", attempt, steps.get(attempt.maze.name))
            for number, attempt in enumerate(evidence.attempts, start=1)
            if attempt.verdict is not Verdict.NOT_RUN
        ]
        if example := evidence.counter_example:
            panels.insert(0, self._panel("example", example.attempt, example.step))
        return panels

    def _panel(self, anchor: str, attempt: Attempt, step: int | None) -> Panel:
        panel = Panel(anchor, attempt, self._sources, self._lang, step, anchor == "example")
        return self._panels.setdefault((anchor, id(attempt)), panel)


def _by_importance(panels: list[Panel], findings: Sequence[Finding]) -> list[Panel]:
    """The panels in the order in which they get room. The page opens with the first."""
    mistakes = [finding.maze for finding in findings if finding.severity is Severity.MISTAKE]

    def rank(panel: Panel) -> tuple[int, ...]:
        maze = panel.attempt.maze
        cells = maze.grid.width * maze.grid.height
        passed = panel.attempt.verdict is Verdict.PASSED
        return (
            not panel.is_counter_example,
            mistakes.index(maze.name) if maze.name in mistakes else len(mistakes),
            passed,
            # A mistake is clearest on a small maze. A success is best seen on one of about 15x11.
            abs(cells - 15 * 11) if passed else cells,
        )

    return sorted(panels, key=rank)


def _still(panel: Panel) -> WalkPicture | None:
    """A picture of the walk at its wrong step. None where the two maps show the mistake better."""
    step = panel.known_step
    if step is None and (panel.attempt.map_correct or not panel.maps):
        step = panel.wrong_step
    return None if step is None else draw_walk(panel.attempt, step)


def _example_message(evidence: Evidence, lead: Finding | None) -> Message | None:
    """What happened on the counter-example, unless the leading finding already says it."""
    message = evidence.counter_example.message if evidence.counter_example else None
    return message if lead and message != lead.message else None


def _own_test(panel: Panel | None, language: str | None) -> str:
    """Code that runs the Explorer on the panel's maze, if that is small enough to paste."""
    grid = panel.attempt.maze.grid if panel else None
    if not (grid and language) or max(grid.width, grid.height) > MAX_SIDE_AS_CODE:
        return ""
    return str(part(language, "page").own_test(grid))


def _maze_rows(mazes: Sequence[MazeResult]) -> Sequence[MazeResult]:
    if len(mazes) <= MAX_MAZE_ROWS:
        return mazes
    return sorted(mazes, key=lambda maze: maze.verdict is Verdict.PASSED)[:MAX_MAZE_ROWS]
