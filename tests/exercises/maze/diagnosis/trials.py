"""Diagnoses our own Explorers in this process, which is quick enough to try hundreds."""

from dataclasses import dataclass
from functools import cache

from grader.config.limits import Limits
from grader.config.load import built_in_config
from grader.exercises.maze.diagnosis.diagnose import diagnose
from grader.exercises.maze.diagnosis.mistake import PROBE_NAME
from grader.exercises.maze.diagnosis.probes import walled
from grader.exercises.maze.model.evidence import Diagnosis
from grader.exercises.maze.model.limits import limits_on
from grader.exercises.maze.model.suite import SuiteMaze
from grader.exercises.maze.rules import judge
from grader.exercises.maze.staff.doctor.catalogue import ORDERS, load_specimens, run_trusted
from grader.exercises.maze.staff.suite.load import load_suite
from grader.messages import LANGS, translate

LIMITS = Limits(calls_between_walks=1000)


@dataclass
class Trial:
    attempts: list
    probes: list
    diagnosis: Diagnosis

    @property
    def codes(self):
        return [finding.code for finding in self.diagnosis.findings]

    @property
    def lead(self):
        return self.diagnosis.findings[0]

    @property
    def entry(self):
        """The catalogue entry of the leading finding: its code and its variant."""
        return self.lead.message.key.removeprefix("findings.")


@cache
def default_mazes():
    return load_suite(built_in_config()).mazes


@cache
def modest_mazes():
    """The default suite without its large mazes, which take most of the time."""
    return tuple(maze for maze in default_mazes() if len(maze.expected) < 400)


def specimen(name, order=ORDERS[0]):
    found = next(specimen for specimen in load_specimens() if specimen.name == name)
    return lambda: found.make(order)


def plan(inside):
    """A grid from its inside: `.` is open and `/` ends a row."""
    return walled(inside.replace(".", " ").split("/"))


def as_maze(grid, name=PROBE_NAME, hidden=False):
    return SuiteMaze(name, grid, grid.text, hidden=hidden)


def attempt(make, maze):
    return judge(maze, run_trusted(make(), maze.grid, limits_on(LIMITS, maze.grid)))


def trial(make, mazes=None, **options):
    return trial_of(lambda maze: attempt(make, maze), mazes, **options)


def trial_of(run_on, mazes=None, second_call=None, **options):
    """`run_on` gives the attempt on a maze, be it one of `mazes` or a probe."""
    attempts = [run_on(maze) for maze in (modest_mazes() if mazes is None else mazes)]
    probes = []

    def probe(grid):
        probes.append(run_on(as_maze(grid)))
        return probes[-1]

    diagnosis = diagnose(attempts, second_call, probe, **options)
    read_aloud(diagnosis)
    return Trial(attempts, probes, diagnosis)


def read_aloud(diagnosis):
    """Every text in every language. Raises if an entry or a parameter is missing."""
    messages = []
    for finding in diagnosis.findings:
        translate(f"findings.title_{finding.code}", "en")
        messages += [finding.message, finding.hint, finding.revealed and finding.revealed.message]
    return [text.text(lang) for text in messages if text for lang in LANGS]
