"""Results and evidence to render, from our own Explorers run in this process."""

from dataclasses import replace
from fractions import Fraction
from functools import cache

from grader.config.limits import Limits
from grader.config.load import built_in_config
from grader.config.settings import Scoring, Settings
from grader.exercises.maze.diagnosis.diagnose import diagnose
from grader.exercises.maze.model.attempt import Verdict
from grader.exercises.maze.model.evidence import CounterExample, MazeEvidence
from grader.exercises.maze.model.limits import limits_on
from grader.exercises.maze.model.run import Ending, Run
from grader.exercises.maze.model.suite import Suite, SuiteMaze
from grader.exercises.maze.model.trace import Trace, TracedStep
from grader.exercises.maze.rules import judge
from grader.exercises.maze.staff.doctor.catalogue import ORDERS, load_specimens, run_trusted
from grader.exercises.maze.staff.suite.load import load_suite
from grader.exercises.maze.task import MazeTask
from grader.messages import message
from grader.model.finding import Finding, Place
from grader.model.fix import SuggestedFix
from grader.model.hand_in import Lms, Origin, SourceFile
from grader.model.result import (
    Absentee,
    CaseResult,
    Change,
    ChangeKind,
    ClassResults,
    Published,
    ReportContext,
    Result,
    Status,
    TaskResult,
)
from grader.model.terms import CriterionMark, Member, Terms
from grader.reports.pages import render_pages
from grader.scoring.score import with_terms
from reference.direction import Heading
from reference.explorer import Explorer
from reference.grid import Grid

LIMITS = Limits(calls_between_walks=1000)
CONTEXT = ReportContext("Trémaux", "en", 80, "landlock", {"python": "Python 3.11"})
SHEET = (MazeTask(Settings(), Suite((), ())),)
GERMAN = replace(CONTEXT, lang="de")
SOURCE = SourceFile(
    "explorer.py",
    'class Explorer:\n    def explore_maze(self, maze):  # walks\n        return "#" * 3\n',
)
DIFF = """--- explorer.py
+++ explorer.py
@@ -3 +3 @@
-        return "#" * 3
+        return "#" * 4
"""
TEE = Grid(("#####", "#   #", "## ##", "#####"))


def as_maze(grid, name="tee", **fields):
    return SuiteMaze(name, grid, grid.text, points=Fraction(10), **fields)


@cache
def default_mazes():
    return load_suite(built_in_config()).mazes


def small_mazes():
    return tuple(maze for maze in default_mazes() if len(maze.expected) < 200)


def attempt(explorer, maze):
    return judge(maze, run_trusted(explorer, maze.grid, limits_on(LIMITS, maze.grid)))


def correct_attempt(maze):
    return attempt(Explorer(), maze)


def records(
    attempts, findings=(), counter_example=None, sources=(SOURCE,), wrong_steps=(), **fields
):
    """A maze earns all its points or none: pages show scores, they do not work them out."""
    mazes = tuple(
        CaseResult(
            *(each.maze.name, each.maze.group, each.maze.hidden, each.verdict, each.walks),
            points=float(each.maze.points) * (each.verdict is Verdict.PASSED),
            max_points=float(each.maze.points),
        )
        for each in attempts
    )
    score = round(100 * sum(m.points for m in mazes) / (sum(m.max_points for m in mazes) or 1), 2)
    result = Result(
        *("ada", Status.GRADED, "", "python", score, score, score >= CONTEXT.pass_mark),
        findings=tuple(findings),
        label=message("marking.mazes"),
        tasks=(TaskResult("maze", "maze", 1, score, mazes),),
    )
    evidence = MazeEvidence(
        tuple(attempts), counter_example, dict(wrong_steps), sources=tuple(sources)
    )
    return replace(result, **fields), evidence


def graded(specimen_name, mazes=None, **fields):
    specimen = next(each for each in load_specimens() if each.name == specimen_name)

    def run(maze):
        return attempt(specimen.make(ORDERS[0]), maze)

    attempts = [run(maze) for maze in mazes or small_mazes()]
    diagnosis = diagnose(attempts, None, lambda grid: run(as_maze(grid, "counter-example")))
    return records(attempts, diagnosis.findings, diagnosis.counter_example, **fields)


def traced():
    """A program whose `y` goes the wrong way at step 2, with its place, trace and fix."""

    def step(lines, x, y, heading, seen, wrong=()):
        variables = ("x", str(x)), ("y", str(y)), ("d", repr(heading.name[0])), ("seen", str(seen))
        ran = tuple((SOURCE.path, line) for line in lines)
        return TracedStep(ran, variables, (x, y), heading, wrong)

    steps = (
        step([2], 1, 1, Heading.SOUTH, 0),
        step([1], 2, 1, Heading.EAST, 1),
        step([3, 2], 2, 0, Heading.SOUTH, 2, ("y",)),
    )
    failed = judge(as_maze(TEE), Run(Ending.RETURNED, b"ESN", "#####"))
    finding = Finding(
        *("mirrored", message("marking.text", text="It is upside down.")),
        case="tee",
        step=2,
        places=(Place(SOURCE.path, 3, 3),),
        why=(message("marking.text", text="Your `y` is 0."),),
    )
    example = CounterExample(failed, 2, Trace(steps, ("x", "y"), ("d",)))
    return records(
        [failed], [finding], example, suggested_fix=SuggestedFix(DIFF, 87.5, (SOURCE,), True)
    )


def both_pages(result, evidence, context=CONTEXT):
    """The student's, then the TA's."""
    return tuple(
        page.decode() for page in render_pages(SHEET, result, {"maze": evidence}, context).values()
    )


def class_of(results, context=CONTEXT, **fields):
    return ClassResults(context, tuple(results), "2030-01-02T03:04:05+01:00", **fields)


@cache
def eventful_class():
    """One improved, one overridden, one late, one not graded, one withdrawn and one absent."""
    correct, faulty = graded("by_the_sheet")[0], graded("dots_for_paths")[0]
    results = (
        replace(correct, name="Ada Müller", notes=(message("intake.unpacked", path="ada.zip"),)),
        replace(
            faulty,
            id="bruno",
            score=9.5,
            terms=Terms(override=9.5, reason="Oral exam"),
            origin=Origin(Lms.MOODLE, "17"),
        ),
        replace(
            correct, id="chiara", score=75, passed=False, terms=Terms(25, student_ids=("0815",))
        ),
        Result(
            "deniz",
            Status.NOT_GRADED,
            cause=message("intake.encrypted", path="deniz.zip"),
            earlier_score=85,
        ),
    )
    return class_of(
        results,
        changes=(
            Change("ada", ChangeKind.IMPROVED, 60, 100),
            Change("emil", ChangeKind.WITHDRAWN, 70, None),
            Change("bruno", ChangeKind.REGRESSED, 40, 9.5),
        ),
        absentees=(Absentee("Fatima Invented", "4711"),),
        notices=("The roster has no column for groups.",),
    )


SCALE = Scoring(points=12, round_to=0.5)


def decided(result, style=2, **terms):
    """On a scale of 12 points, of which a person gives up to 2 for style."""
    return with_terms(result, Terms(criteria=(CriterionMark("style", 2, style),), **terms), SCALE)


@cache
def marked_class():
    """All correct: one reviewed, a group with full marks and an extension, and one unmarked."""
    correct = graded("by_the_sheet")[0]
    members = Member("Łukasz Invented", "111"), Member("Søren O\u2019Invented", "222")
    extension = message("marking.extension", due_at="2030-01-05T12:00")
    joerg = replace(correct, id="joerg", name="Jörg Müller")
    published = Published(100, 12, "2030-01-01T10:00:00")
    results = (
        replace(decided(joerg, 0.5, tutor="Tara", reviewed=True), published=published),
        decided(
            replace(correct, id="team"), tutor="Tara", members=members, concessions=(extension,)
        ),
        decided(replace(correct, id="zoe"), None, tutor="Theo"),
    )
    return class_of(results, absentees=(Absentee("Fatima Invented", "4711"),))
