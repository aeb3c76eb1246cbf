"""What the diagnosis finds about an Explorer, and what its page shows beside the result."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from grader.exercises.maze.model.attempt import Attempt
from grader.exercises.maze.model.trace import Trace
from grader.model.finding import Finding
from grader.model.fix import SuggestedFix
from grader.model.result import Evidence, ReportContext


@dataclass(frozen=True)
class CounterExample:
    """The smallest maze found on which the hand-in fails as the leading finding says."""

    attempt: Attempt
    step: int | None = None
    """The number of walks after which the mistake shows."""
    trace: Trace | None = None


@dataclass(frozen=True)
class Diagnosis:
    findings: tuple[Finding, ...] = ()
    """The likely cause first, then its symptoms, then remarks."""
    counter_example: CounterExample | None = None
    wrong_steps: dict[str, int] = field(default_factory=dict)
    """The first wrong step of each failed maze, hidden ones too, where it is known."""
    suggested_fix: SuggestedFix | None = None


@dataclass(frozen=True)
class MazeEvidence(Evidence):
    names_hidden_cases = True
    attempts: tuple[Attempt, ...] = ()
    counter_example: CounterExample | None = None
    wrong_steps: dict[str, int] = field(default_factory=dict)
    """The first wrong step by maze name, hidden mazes too, where it is known."""

    def for_student(self, context: ReportContext) -> Self:
        hidden = {each.maze.name for each in self.attempts if each.maze.hidden}
        secret, example = set() if context.release_hidden else hidden, self.counter_example
        if example and example.attempt.maze.name in secret:
            example = None
        if example and context.students_see == "finding":
            example = replace(example, trace=None)
        return replace(
            self,
            attempts=tuple(each for each in self.attempts if each.maze.name not in secret),
            counter_example=example,
            wrong_steps={m: step for m, step in self.wrong_steps.items() if m not in secret},
        )


def maze_evidence(by_task: Mapping[str, Evidence]) -> MazeEvidence:
    return next((e for e in by_task.values() if isinstance(e, MazeEvidence)), MazeEvidence())
