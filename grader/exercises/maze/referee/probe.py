"""The maze's probe: an Explorer that makes the trial which the maze's width selects."""

from dataclasses import replace

from grader.errors import GraderFailure
from grader.exercises.maze.languages.java.names import moved_to
from grader.exercises.maze.languages.registry import maze_languages
from grader.exercises.maze.model.limits import limits_on
from grader.exercises.maze.referee.referee import Referee
from grader.languages.registry import SUFFIXES
from grader.model.command import Scratch
from grader.model.hand_in import SourceFile
from grader.resources import PACKAGE
from grader.runner.conversation import referee_of
from grader.runner.probe import TrialResult, Trials
from grader.runner.workbench import Workbench
from reference.grid import Grid

_FIRST_WIDTH = 5


def probe(bench: Workbench, language: str, trials: Trials) -> list[TrialResult]:
    package = bench.settings.maze.java_package
    guest, source = maze_languages(package)[language], _source(language, trials, package)
    build, program = guest.build(source, (source,), bench.tools(language, guest))
    if program is None:
        said = f"{build.findings[0].message.text('en')} {build.findings[0].detail}"
        raise GraderFailure(f"on this machine even a correct program does not build: {said}")
    results, sizes = [], (trials.memory_mb, trials.stack_mb)
    for width, seconds in enumerate(trials.seconds.values(), _FIRST_WIDTH):
        maze = Grid(("#" * width, f"#{' ' * (width - 2)}#", "#  ".ljust(width, "#"), "#" * width))
        limits = replace(limits_on(bench.settings.limits, maze), seconds=seconds)
        process = bench.start(language, guest, program.form, sizes, Scratch())
        referee = referee_of(process, Referee, program, maze.text, maze.text)
        try:
            run = referee.run(maze, limits)
        finally:
            referee.stop()
        results.append(TrialResult(run.ending, run.returned, run.failure))
    return results


def _source(language: str, trials: Trials, package: str) -> SourceFile:
    suffix = SUFFIXES[language]
    text = (PACKAGE / f"exercises/maze/languages/{language}/probe{suffix}").read_text("utf-8")
    blanks = {
        "FOLDER": trials.folder.encode().hex(),
        "PORT": trials.port,
        "MEMORY_MB": trials.memory_mb,
        "TRIALS": " ".join(trials.seconds),
        "FIRST_WIDTH": _FIRST_WIDTH,
    }
    for name, value in blanks.items():
        text = text.replace(f"@{name}@", str(value))
    return SourceFile(f"Explorer{suffix}", moved_to(package, text))
