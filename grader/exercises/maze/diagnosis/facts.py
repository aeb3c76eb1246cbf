"""The plain fact about a failed run: true whatever the cause may be."""

from collections import Counter
from dataclasses import replace

from grader.diagnosis.crashes import describe_exception
from grader.exercises.maze.diagnosis.map.cells import describe_difference
from grader.exercises.maze.diagnosis.mistake import Mistake, Params, area, place
from grader.exercises.maze.diagnosis.trail import cells_stood_on, fatal_wall, headings, last_cell
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.run import Ending
from grader.exercises.maze.rules import WALKS_IN_START_CORRIDOR
from reference.grid import path_between

_TINY_AREA = 121
"""On a maze this small, seconds of CPU time mean a loop and not slow code."""

_CODE_OF_ENDING = {
    Ending.STEP_BUDGET: "never_stops",
    Ending.WALL_TIME: "sleeping",
    Ending.MEMORY: "memory",
    Ending.ILLEGAL_STEP: "hit_wall",
    Ending.EXITED: "exit",
    Ending.BROKE_PROTOCOL: "interference",
    Ending.NOT_A_STRING: "no_string",
}
_CODE_OF_VERDICT = {
    Verdict.UNEXPLORED: "stopped_early",
    Verdict.WRONG_MAP: "wrong_map",
    Verdict.RULE_BROKEN: "third_walk",
}


def fact_code(attempt: Attempt) -> str:
    """The code of `plain_fact`, without the cost of wording it."""
    ending = attempt.run.ending
    if ending is Ending.RAISED:
        return describe_exception(attempt.run.failure).code
    if ending is Ending.CALL_BUDGET or (ending is Ending.CPU_TIME and _is_spinning(attempt)):
        return "stuck" if attempt.walks else "never_walks"
    if ending is Ending.CPU_TIME:
        return "too_slow"
    if ending is Ending.RETURNED and not attempt.walks and not attempt.explored:
        return "never_walks"
    return _CODE_OF_ENDING.get(ending) or _CODE_OF_VERDICT[attempt.verdict]


def plain_fact(attempt: Attempt) -> Mistake:
    run = attempt.run
    code = fact_code(attempt)
    mistake = Mistake(
        code,
        attempt,
        params={"cell": place(last_cell(attempt))},
        step=attempt.walks,
        location=run.trace[0] if run.trace else None,
    )
    if run.ending is Ending.RAISED:
        crash = describe_exception(attempt.run.failure)
        was_done = set(cells_stood_on(attempt)) == attempt.maze.grid.open_cells
        crash.params["done_key"] = "findings.all_walked" if was_done else "findings.nothing"
        return replace(mistake, **crash._asdict())
    match code:
        case "never_walks" if run.ending is Ending.RETURNED:
            return replace(mistake, variant="returned")
        case "no_string":
            kind = run.failure.kind[:40] if run.failure else "?"
            variant = "printed" if 3 * attempt.maze.symbols.wall in run.output else ""
            return replace(mistake, variant=variant, params={"kind": kind})
        case "hit_wall":
            return _wall_hit(mistake)
        case "stopped_early":
            return replace(mistake, params=mistake.params | what_was_missed(attempt))
        case "wrong_map":
            return describe_difference(attempt)
        case "third_walk":
            return excess_walk(attempt) or mistake
    return mistake


def excess_walk(attempt: Attempt) -> Mistake | None:
    step = attempt.first_excess_walk
    if step is None:
        return None
    cells = cells_stood_on(attempt, step)
    path = path_between(*cells[-2:])
    variant = "corridor" if path in attempt.maze.grid.start_corridor else ""
    params: Params = {"cell": place(cells[-2]), "other": place(cells[-1])}
    return Mistake(
        "third_walk", attempt, variant, params | {"limit": WALKS_IN_START_CORRIDOR}, step
    )


def what_was_missed(attempt: Attempt) -> Params:
    open_cells = attempt.maze.grid.open_cells
    missed = open_cells.difference(cells_stood_on(attempt))
    return {"missed": len(missed), "total": len(open_cells)}


def facts_by_frequency(failed: list[Attempt]) -> list[tuple[int, Attempt]]:
    """For each kind of failure, how often it came and the first attempt that shows it."""
    codes = [fact_code(attempt) for attempt in failed]
    return [(count, failed[codes.index(code)]) for code, count in Counter(codes).most_common()]


def _is_spinning(attempt: Attempt) -> bool:
    """Slow code runs out of time anywhere; a loop holds it at the start or at a decision."""
    if not attempt.walks:
        return area(attempt) <= 4 * _TINY_AREA
    on_path = len(attempt.maze.grid.neighbours(last_cell(attempt))) == 2
    return area(attempt) <= _TINY_AREA and not on_path


def _wall_hit(mistake: Mistake) -> Mistake:
    run = mistake.attempt.run
    mistake = replace(mistake, location=mistake.location or run.first_wall_hit)
    wall = fatal_wall(mistake.attempt)
    if wall is None:
        return replace(mistake, variant="somewhere")
    params = mistake.params | {"direction": headings(mistake.attempt)[-1].direction_to(wall).name}
    return replace(mistake, variant="" if run.moves else "first_step", params=params)
