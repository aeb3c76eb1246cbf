"""Chooses the one maze and step that a finding's words, picture and replay all speak of."""

from dataclasses import dataclass

from grader.exercises.maze.model.attempt import Attempt
from grader.exercises.maze.model.evidence import MazeEvidence
from grader.exercises.maze.model.trace import Trace
from grader.model.finding import Finding
from grader.model.result import Result
from grader.reports.wording import mistakes


@dataclass(frozen=True)
class Exhibit:
    finding: Finding
    """Its message and step are those of `attempt`."""
    attempt: Attempt
    is_counter_example: bool = False
    trace: Trace | None = None

    @property
    def drew_wrongly(self) -> bool:
        return self.attempt.run.returned is not None and not self.attempt.map_correct

    @property
    def shows_walk(self) -> bool:
        """The walk up to `step`. Otherwise it shows the returned map beside the expected one."""
        return not self.drew_wrongly or self.finding.step is not None

    @property
    def step(self) -> int:
        """The finding's step, else the first walk too many, else the end of the run."""
        if self.finding.step is not None:
            return min(self.finding.step, self.attempt.walks)
        return self.attempt.first_excess_walk or self.attempt.walks


def exhibit_of(result: Result, evidence: MazeEvidence) -> Exhibit | None:
    """The leading mistake on the smallest maze known to show it. None if no run shows it."""
    if not (lead := next(iter(mistakes(result)), None)):
        return None
    own, example = on_its_own_maze(lead, evidence), evidence.counter_example
    if example:
        maze = example.attempt.maze
        # A self-check of one maze has the counter-example under a name of its own.
        if maze.name == lead.case or (own and own.attempt.maze.grid == maze.grid):
            return Exhibit(lead, example.attempt, is_counter_example=True, trace=example.trace)
    return own


def on_its_own_maze(finding: Finding, evidence: MazeEvidence) -> Exhibit | None:
    attempt = next((each for each in evidence.attempts if each.maze.name == finding.case), None)
    return Exhibit(finding, attempt) if attempt else None
