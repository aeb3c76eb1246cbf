"""Puts a hand-in's result, and the evidence for its page, together."""

from collections.abc import Sequence
from fractions import Fraction

from grader.config.settings import Scoring
from grader.languages.build_findings import several_explorers
from grader.languages.choose import Choice
from grader.messages import Message
from grader.model.attempt import Attempt
from grader.model.finding import Diagnosis, Severity
from grader.model.hand_in import HandIn
from grader.model.program import Build
from grader.model.result import Evidence, MazeResult, Result, Status
from grader.scoring.score import points, total


def graded_result(
    hand_in: HandIn,
    choice: Choice,
    build: Build,
    attempts: Sequence[Attempt],
    diagnosis: Diagnosis,
    scoring: Scoring,
) -> Result:
    findings = [*build.findings, *diagnosis.findings]
    if choice.entry and (rivals := [f for f in choice.rivals if f.path not in build.used]):
        findings.append(several_explorers(choice.entry, rivals))
    findings.sort(key=lambda finding: finding.severity is Severity.REMARK)
    earned = [points(attempt, scoring) for attempt in attempts]
    score = total(earned)
    return Result(
        hand_in.id,
        Status.GRADED,
        hand_in.name,
        choice.language.name if choice.language else None,
        score=score,
        earned=score,
        passed=score >= scoring.pass_mark,
        findings=tuple(findings),
        mazes=tuple(map(_maze_result, attempts, earned)),
        notes=hand_in.notes,
        origin=hand_in.origin,
        digest=hand_in.digest,
        entry=choice.entry.path if choice.entry else None,
    )


def not_graded_result(hand_in: HandIn, language: str | None, cause: Message) -> Result:
    return Result(
        hand_in.id,
        Status.NOT_GRADED,
        hand_in.name,
        language,
        cause=cause,
        notes=hand_in.notes,
        origin=hand_in.origin,
        digest=hand_in.digest,
    )


def evidence_of(
    hand_in: HandIn, build: Build, attempts: Sequence[Attempt], diagnosis: Diagnosis
) -> Evidence:
    # A hidden run could spell out its maze through the files that its trace names.
    traced = (frame.path for a in attempts if not a.maze.hidden for frame in a.run.trace)
    located = (finding.location.path for finding in build.findings if finding.location)
    files = {file.path: file for file in hand_in.files}
    paths = dict.fromkeys([*build.used, *located, *traced])
    sources = tuple(files[path] for path in paths if path in files)
    return Evidence(tuple(attempts), diagnosis.counter_example, sources)


def _maze_result(attempt: Attempt, earned: Fraction) -> MazeResult:
    maze = attempt.maze
    shown = round(float(earned), 4), round(float(maze.points), 4)
    return MazeResult(maze.name, maze.group, maze.hidden, attempt.verdict, attempt.walks, *shown)
