"""The maze's part of a page: the pictures for its findings, the replay, and the table of mazes."""

from collections.abc import Sequence

from markupsafe import Markup

from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.evidence import MazeEvidence
from grader.exercises.maze.pages.exhibit import exhibit_of, on_its_own_maze
from grader.exercises.maze.pages.panels import COUNTER_EXAMPLE, Panel, pack_trace, panels_that_fit
from grader.exercises.maze.pages.walk_picture import draw_walk
from grader.exercises.maze.time_outs import MAX_TIME_OUTS
from grader.model.finding import Finding
from grader.reports.rendering import fragment, json_for_script, macro, render
from grader.reports.task_view import Part, Work, render_source
from grader.reports.wording import mistakes

MAX_MAZE_ROWS = 200
MazeWork = Work[MazeEvidence]


class MazeView:
    """Renders the panels that a hand-in's pages share only once."""

    assets: tuple[str, ...] = (
        *("maze/picture.css", "maze/replay.css"),
        *("maze/walk.js", "maze/stage.js", "maze/debugger.js", "maze/replay.js", "maze/picker.js"),
    )

    def __init__(self) -> None:
        self._panels: dict[tuple[str, int], Panel] = {}

    def draw(self, work: MazeWork) -> Part:
        result, panels = work.result, self._all_panels(work)
        shown = panels_that_fit(_by_importance(panels, mistakes(result)))
        # The counter-example comes first, so a maze of the suite with its name wins.
        anchors = {panel.attempt.maze.name: panel.anchor for panel in shown}
        files = work.evidence.sources if shown else ()
        wanted = [marked[0] for panel in shown if (marked := panel.marked_line)]
        wanted += [frame for panel in shown for frame, _ in panel.frames[1:]]
        note = shown[0].marked_line if shown else None
        html = render(
            "maze/work.html",
            work.lang,
            result=result,
            featured=shown[0] if shown else None,
            source=render_source(result, work.sources, files, work.lang, wanted, note),
            panels=Markup("".join([panel.html for panel in sorted(shown, key=panels.index)])),
            runs=json_for_script({panel.anchor: _run(panel, work) for panel in shown}),
            panels_left_out=len(panels) - len(shown),
            maze_rows=_maze_rows(work, anchors),
            mazes_left_out=max(len(result.cases) - MAX_MAZE_ROWS, 0),
            points=work.shows_points,
            has_secrets=not work.shows_hidden and any(maze.hidden for maze in result.cases),
            not_run=sum(maze.verdict == Verdict.NOT_RUN for maze in result.cases),
            max_time_outs=MAX_TIME_OUTS,
        )
        links = {
            number: macro("maze/exhibit.html", "watch", work.lang, anchors[f.case], f.case, f.step)
            for number, f in enumerate(result.findings)
            if f.case in anchors
        }
        return Part(html, _exhibits(work, shown), links, listed=files)

    def _all_panels(self, work: MazeWork) -> list[Panel]:
        def panel(anchor: str, attempt: Attempt) -> Panel:
            made = Panel(anchor, attempt, work.sources, work.lang, work.result.language)
            return self._panels.setdefault((anchor, id(attempt)), made)

        panels = [
            panel(f"maze-{number}", attempt)
            for number, attempt in enumerate(work.evidence.attempts, start=1)
            if attempt.verdict is not Verdict.NOT_RUN
        ]
        if example := work.evidence.counter_example:
            panels.insert(0, panel(COUNTER_EXAMPLE, example.attempt))
        return panels


def _run(panel: Panel, work: MazeWork) -> dict[str, object]:
    """The replay's data. Its first wrong step is the diagnosis's: a crash may come later."""
    if panel.is_counter_example and (example := work.evidence.counter_example):
        trace = example.trace and pack_trace(example.trace, work.sources.numbers)
        return {**panel.data, "wrongStep": example.step, "trace": trace}
    return {**panel.data, "wrongStep": work.evidence.wrong_steps.get(panel.attempt.maze.name)}


def _maze_rows(work: MazeWork, anchors: dict[str, str]) -> Markup:
    mazes = list(work.result.cases)
    if len(mazes) > MAX_MAZE_ROWS:
        mazes = sorted(mazes, key=lambda maze: maze.verdict == Verdict.PASSED)[:MAX_MAZE_ROWS]
    options = {"reveal": work.shows_hidden, "points": work.shows_points}
    rows = (
        fragment("maze/maze_row.html", work.lang, maze=m, anchor=anchors.get(m.name), **options)
        for m in mazes
    )
    return Markup("".join(rows))


def _exhibits(work: MazeWork, panels: Sequence[Panel]) -> dict[int, Markup]:
    """For the leading mistake, and for one on a hidden maze that the reader may see."""
    result, evidence = work.result, work.evidence
    later = (on_its_own_maze(finding, evidence) for finding in mistakes(result)[1:])
    on_hidden = next((each for each in later if each and each.attempt.maze.hidden), None)
    panel_of = {id(panel.attempt): panel for panel in reversed(panels)}
    drawn = {}
    for each in filter(None, (exhibit_of(result, evidence), on_hidden)):
        still = draw_walk(each.attempt, each.step, each.trace) if each.shows_walk else None
        values = each, still, panel_of.get(id(each.attempt)), each is not on_hidden
        html = macro("maze/exhibit.html", "exhibit", work.lang, *values)
        drawn[result.findings.index(each.finding)] = html
    return drawn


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
