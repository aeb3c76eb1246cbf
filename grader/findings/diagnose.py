"""Turns a hand-in's runs into findings."""

from collections.abc import Callable, Sequence

from grader.messages import message
from grader.model.attempt import Attempt, Verdict
from grader.model.finding import CounterExample, Diagnosis, Finding
from reference.grid import Grid

_CODES = {
    Verdict.STEP_LIMIT: "never_stops",
    Verdict.TIME_LIMIT: "too_slow",
    Verdict.MEMORY_LIMIT: "memory",
    Verdict.HIT_WALL: "hit_wall",
    Verdict.CRASHED: "crash",
    Verdict.UNEXPLORED: "stopped_early",
    Verdict.WRONG_MAP: "wrong_map",
    Verdict.RULE_BROKEN: "third_walk",
}


def diagnose(
    attempts: Sequence[Attempt],
    second_call: Attempt | None,
    probe: Callable[[Grid], Attempt | None],
) -> Diagnosis:
    failed = [attempt for attempt in attempts if attempt.verdict in _CODES]
    findings: dict[str, Finding] = {}
    for attempt in failed:
        code = "hidden_failure" if attempt.maze.hidden else _CODES[attempt.verdict]
        text = message("findings.plain", title_key=f"findings.title_{code}", maze=attempt.maze.name)
        maze = None if attempt.maze.hidden else attempt.maze.name
        findings.setdefault(code, Finding(code, text, maze=maze))
    public = [attempt for attempt in failed if not attempt.maze.hidden]
    return Diagnosis(tuple(findings.values()), CounterExample(public[0]) if public else None)
