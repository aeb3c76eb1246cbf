"""The one finding that is drawn from hidden runs. Students learn only the verdict from it."""

from collections.abc import Sequence
from fractions import Fraction

from grader.config.settings import Scoring
from grader.exercises.maze.diagnosis.clue import Cause, has_failed
from grader.exercises.maze.diagnosis.facts import fact_code
from grader.exercises.maze.diagnosis.lines.inquiry import Inquiry
from grader.exercises.maze.diagnosis.probes import Prober
from grader.exercises.maze.diagnosis.ranking import rank
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.rules import points
from grader.messages import message
from grader.model.finding import Finding

_MAY_NEED_A_LARGE_MAZE = (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT, Verdict.CRASHED)


def hidden_failure(
    hidden: Sequence[Attempt], shown: Sequence[Attempt], causes: Sequence[Cause], scoring: Scoring
) -> Finding | None:
    """None if the failures among `shown` are likely to account for the hidden ones."""

    def cost(attempts: Sequence[Attempt]) -> Fraction:
        return sum((a.maze.points - points(a, scoring) for a in attempts), Fraction())

    failed = [attempt for attempt in hidden if has_failed(attempt)]
    if seen := {attempt.verdict for attempt in shown if has_failed(attempt)}:
        failed = [
            attempt
            for attempt in failed
            if attempt.verdict not in seen
            and not any(fact_code(attempt) in c.explains and c.on(attempt) for c in causes)
        ]
        if cost(failed) <= cost(shown):
            failed = [attempt for attempt in failed if attempt.verdict in _MAY_NEED_A_LARGE_MAZE]
    if not failed:
        return None
    kinds = ([a for a in failed if a.verdict is attempt.verdict] for attempt in failed)
    alike = max(kinds, key=cost)
    verdict = alike[0].verdict
    revealed = rank(alike, Prober(lambda _: None), Inquiry())[0].cause.clue.finding()
    large = verdict in _MAY_NEED_A_LARGE_MAZE
    return Finding(
        "hidden_failure",
        message("findings.hidden_failure", how_key=f"findings.hidden_{verdict.value}"),
        message("findings.hint_hidden_failure" + ("_large" if large else "")),
        revealed=revealed,
    )
