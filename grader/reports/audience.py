"""Takes out of a hand-in's records what its student may not see, before any template gets them."""

from dataclasses import replace

from grader.model.finding import Finding
from grader.model.result import Evidence, ReportContext, Result


def for_student(
    result: Result, evidence: Evidence, context: ReportContext
) -> tuple[Result, Evidence]:
    secret = set()
    if not context.release_hidden:
        secret = {maze.name for maze in result.mazes if maze.hidden}
        secret |= {attempt.maze.name for attempt in evidence.attempts if attempt.maze.hidden}
    example = evidence.counter_example
    return (
        replace(
            result,
            findings=tuple(
                _student_finding(finding, secret, context) for finding in result.findings
            ),
            mazes=tuple(
                replace(maze, group="", walks=0) if maze.name in secret else maze
                for maze in result.mazes
            ),
            terms=replace(result.terms, reason="", flags=(), student_ids=()),
        ),
        replace(
            evidence,
            attempts=tuple(a for a in evidence.attempts if a.maze.name not in secret),
            counter_example=None if example and example.attempt.maze.name in secret else example,
        ),
    )


def _student_finding(finding: Finding, secret: set[str], context: ReportContext) -> Finding:
    staff_message = finding.staff_message if context.release_hidden else None
    finding = replace(finding, staff_message=staff_message, needs_a_look=False)
    if finding.maze in secret:
        return replace(finding, step=None, location=None, detail="")
    return finding
