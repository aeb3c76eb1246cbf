"""Puts an Explorer's points, its findings and the evidence for its page together."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from grader.config.settings import Settings
from grader.exercises.base import Outcome
from grader.exercises.maze.build_findings import left_out, several_explorers
from grader.exercises.maze.languages.outline import explorer_outline
from grader.exercises.maze.model.attempt import Attempt
from grader.exercises.maze.model.evidence import Diagnosis, MazeEvidence
from grader.exercises.maze.rules import points
from grader.intake.wanted import Choice
from grader.languages.build_findings import other_language
from grader.model.finding import Finding, Severity
from grader.model.hand_in import HandIn
from grader.model.program import Build
from grader.model.result import CaseResult
from grader.scoring.score import total

_LEFT_OUT = ("intake.left_out", "intake.no_sources")
# Findings on what a hand-in has at home and not in grading, however far it got.
_NOT_AT_HOME = ("missing_module", "file_access")


def outcome_of(
    hand_in: HandIn,
    choice: Choice,
    build: Build,
    attempts: Sequence[Attempt],
    diagnosis: Diagnosis,
    settings: Settings,
) -> Outcome:
    allowed = settings.languages
    findings = [*build.findings, *diagnosis.findings]
    if choice.entry and (rivals := [f for f in choice.rivals if f.path not in build.used]):
        findings.append(several_explorers(choice.entry, rivals))
    if allowed and choice.language and choice.language.name not in allowed:
        findings.append(other_language(choice.language, allowed))
    findings.sort(key=lambda finding: finding.severity is Severity.REMARK)
    earned = [points(attempt, settings.scoring) for attempt in attempts]
    if total(earned) == 0:
        findings = _no_silent_zero(findings, hand_in, choice, attempts)
    return Outcome(
        sum(earned, Fraction(0)),
        # Hidden mazes run by size, which their order must not give away.
        tuple(sorted(map(_maze_result, attempts, earned), key=lambda c: c.name * c.hidden)),
        _evidence_of(hand_in, build, attempts, diagnosis),
        tuple(findings),
        choice.language.name if choice.language else None,
        choice.entry.path if choice.entry else None,
        diagnosis.suggested_fix,
    )


def _evidence_of(
    hand_in: HandIn, build: Build, attempts: Sequence[Attempt], diagnosis: Diagnosis
) -> MazeEvidence:
    # A hidden run could spell out its maze through the files that its trace names.
    traced = (frame.path for a in attempts if not a.maze.hidden for frame in a.run.trace)
    located = (finding.location.path for finding in build.findings if finding.location)
    files = {file.path: file for file in hand_in.files}
    paths = dict.fromkeys([*build.used, *located, *traced])
    sources = tuple(files[path] for path in paths if path in files)
    return MazeEvidence(
        tuple(attempts), diagnosis.counter_example, diagnosis.wrong_steps, sources=sources
    )


def _no_silent_zero(
    findings: list[Finding], hand_in: HandIn, choice: Choice, attempts: Sequence[Attempt]
) -> list[Finding]:
    """What has not taken a step may still work at home, so its leading finding needs a look."""
    if not findings:  # The diagnosis has yet to come. If it fails, it says so and needs a look.
        return findings
    leading, *others = findings
    if note := next((note for note in hand_in.notes if note.key in _LEFT_OUT), None):
        if not hand_in.files:
            return [replace(left_out(note), code=leading.code), *others]
        is_cause = leading.code in ("no_explorer", "not_implemented")
        return [left_out(note), *findings] if is_cause else [leading, left_out(note), *others]
    if _is_untouched(choice, hand_in):
        return findings
    is_doubtful = leading.code in _NOT_AT_HOME or not any(attempt.walks for attempt in attempts)
    return [replace(leading, needs_a_look=leading.needs_a_look or is_doubtful), *others]


def _is_untouched(choice: Choice, hand_in: HandIn) -> bool:
    """The starter, and no other file of the student's own that walks."""
    if not (choice.language and choice.entry and explorer_outline(choice.entry).is_untouched):
        return False
    library = tuple(f"/{name}" for name in explorer_outline(choice.entry).LIBRARY_FILES)
    return not any(
        explorer_outline(f).walks for f in hand_in.files if not f"/{f.path}".endswith(library)
    )


def _maze_result(attempt: Attempt, earned: Fraction) -> CaseResult:
    maze = attempt.maze
    shown = round(float(earned), 4), round(float(maze.points), 4)
    return CaseResult(maze.name, maze.group, maze.hidden, attempt.verdict, attempt.walks, *shown)
