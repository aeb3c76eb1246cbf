"""The one finding that is drawn from hidden runs. Students learn only the verdict from it."""

from collections.abc import Sequence

from grader.diagnosis.clue import has_failed
from grader.diagnosis.probes import Prober
from grader.diagnosis.ranking import rank
from grader.messages import message
from grader.model.attempt import Attempt, Verdict
from grader.model.finding import Finding

_MAY_NEED_A_LARGE_MAZE = (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT, Verdict.CRASHED)


def hidden_failure(hidden: Sequence[Attempt], shown: Sequence[Attempt]) -> Finding | None:
    """None if the failures among `shown` are likely to account for the hidden ones."""
    failed = [attempt for attempt in hidden if has_failed(attempt)]
    if seen := {attempt.verdict for attempt in shown if has_failed(attempt)}:
        failed = [
            a for a in failed if a.verdict in _MAY_NEED_A_LARGE_MAZE and a.verdict not in seen
        ]
    if not failed:
        return None
    verdict = failed[0].verdict
    alike = [attempt for attempt in failed if attempt.verdict is verdict]
    large = verdict in _MAY_NEED_A_LARGE_MAZE
    return Finding(
        "hidden_failure",
        message("findings.hidden_failure", how_key=f"findings.hidden_{verdict.value}"),
        message("findings.hint_hidden_failure" + ("_large" if large else "")),
        staff_message=rank(alike, Prober(lambda _: None))[0].cause.clue.message,
    )
