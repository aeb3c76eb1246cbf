"""The trial edits that only an Explorer invites, and how they are run and scored."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest

from grader.config.maze import Maze
from grader.config.settings import Settings
from grader.diagnosis.edits.fixing import fix_build, fix_runs, short_digest
from grader.diagnosis.edits.search import Trial
from grader.exercises.maze.diagnosis.accidents import is_accident
from grader.exercises.maze.diagnosis.mistake import SMALL_AREA, area, has_failed
from grader.exercises.maze.diagnosis.probes import is_costly, is_slow
from grader.exercises.maze.languages.java.names import maze_type
from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.exercises.maze.model.limits import limits_on
from grader.exercises.maze.model.run import Ending, Run
from grader.exercises.maze.model.suite import Suite, SuiteMaze
from grader.exercises.maze.referee.session import Session, run_key
from grader.exercises.maze.rules import judge, normalise_map, points
from grader.exercises.maze.time_outs import TimeOuts, not_run
from grader.languages.editing import (
    Edit,
    Editable,
    StatementRange,
    TextChange,
    Vocabulary,
    replacement,
)
from grader.model.fix import Fixed
from grader.model.hand_in import Files
from grader.model.program import Build
from grader.model.run import Location
from grader.runner.records import Records
from grader.scoring.score import total
from reference.direction import Direction
from reference.grid import Grid

_SHARE_OF_TIME = 0.2
"""Of a maze's CPU time, for a try. Many edits make a loop endless."""
_SAMPLE = 4
_DIRECTIONS = tuple(direction.name for direction in Direction)
_DIRECTION = re.compile(rf"\b(?:{'|'.join(_DIRECTIONS)})\b")
_MAZE_CALL = re.compile(r"([\w.]+)\.(?:walk|marks?|isWall|is_wall)\(")
_LAST_ARGUMENT = re.compile(r"(?:[(,] *|return +)([\w.]+)\)?;?$")
_LAST_ARMS = re.compile(
    r"(?P<arm>(?:elif|else +if)\b[^\n]{0,60}?(?:isWall|is_wall)\((?P<tested>[\w.]+)\)"
    r"[^;]{1,80}?\b(?P=tested)\b\W{0,60}?)"
    r"else\b\W{1,60}?(?:\w[\w.]* *[=(] *|return +)(?P<last>[\w.]+)"
)
_WRAP = (0.8, r"(\w+)( *>=? *[34]\W+\1) *= *0", r"\1\2 -= 4")
# Another word for `walk` or `mark` can pass by accident, and would teach nothing.
_ALTERNATIVES: dict[str, dict[str, float]] = {"walk": {}, "mark": {}}
_ALTERNATIVES |= dict.fromkeys(_DIRECTIONS, dict.fromkeys(_DIRECTIONS, 0.7))
_REWRITES = {
    ".java": (
        (0.8, r"(?<== )([\w.]+ *[+-] *\d)(?=;)", r"Math.floorMod(\1, 4)"),
        (0.8, r"(?<== )([\w.]+ *[+-] *\d+0)(?=;)", r"Math.floorMod(\1, 360)"),
        (0.5, r"(?<=[(&| ])(?<![!=] )(\w+\.isWall\()", r"!\1"),
        _WRAP,
    ),
    ".py": (
        (0.5, r"(?<!not )(?<![-+*] )(\w+\.(?:is_wall|isWall)\([^()]*\))(?! *[-+*])", r"not \1"),
        (0.8, r"(?<== )([\w.]+ *[+-] *[\w.]+)$", r"(\1) % 4"),
        (0.8, r"(?<== )([\w.]+ *[+-] *\d+0)$", r"(\1) % 360"),
        (1.0, r"print\((.*\.join\(.*)\)$", r"return \1"),
        _WRAP,
    ),
}


class Fixer:
    """The maze's `Trials`."""

    def __init__(
        self, session: Session, records: Records[Run], suite: Suite, settings: Settings
    ) -> None:
        self._session, self._records, self._suite = session, records, suite
        self._limits, self._scoring = settings.limits, settings.scoring
        self.files = session.choice.files
        self.vocabulary: Vocabulary = MazeVocabulary(settings.maze)
        self.public: Sequence[SuiteMaze] = [maze for maze in suite.mazes if not maze.hidden]
        self.key: object = [run_key(maze.grid, self._limits, hidden=False) for maze in self.public]
        self._try = lru_cache(maxsize=2 * len(suite.mazes))(self._run_briefly)
        self._unedited: dict[Grid, Attempt] = {}

    def for_runs(
        self, attempts: Sequence[Attempt], shown: Attempt, suspects: Sequence[Location]
    ) -> Fixed | None:
        """`shown` is the smallest failing run that is not hidden; `suspects` are ranked."""
        if not suspects or shown.maze.hidden:
            return None
        self._unedited = {a.maze.grid: a for a in (*attempts, shown) if not a.maze.hidden}
        failed = (a for a in attempts if has_failed(a) and not a.maze.hidden)
        small = [a for a in failed if a.maze.grid != shown.maze.grid and area(a) <= SMALL_AREA]
        sample = shown, *small[:: max(1, len(small) // _SAMPLE)][:_SAMPLE]
        return fix_runs(self, self._records.mends, list(map(_trial, sample)), suspects)

    def for_build(self, build: Build) -> Fixed | None:
        return fix_build(self, self._records.mends, build)

    def build(self, files: Files) -> Build:
        return self._session.build_variant(files)

    def run(self, files: Files, case: SuiteMaze) -> Trial[SuiteMaze]:
        before, after = self._unedited.get(case.grid), self._try(files, case)
        if before and after.verdict is Verdict.PASSED and is_accident(before, after):
            return Trial(case, passed=False, is_accident=True)
        return _trial(after)

    def score(self, files: Files) -> tuple[float, bool]:
        version, time_outs = short_digest(files), TimeOuts()

        def attempt(maze: SuiteMaze) -> Attempt:
            key = f"{version} {run_key(maze.grid, self._limits, hidden=maze.hidden)}"
            return judge(maze, self._records.run(key, lambda: self._run_in_full(files, maze)))

        attempts = [time_outs.attempt(maze, attempt) for maze in self._suite.mazes]
        passes_all = all(a.verdict is Verdict.PASSED for a in attempts if not a.maze.hidden)
        return total(points(each, self._scoring) for each in attempts), passes_all

    def _run_briefly(self, files: Files, maze: SuiteMaze) -> Attempt:
        seconds = _SHARE_OF_TIME * limits_on(self._limits, maze.grid).seconds
        run = self._session.run_variant(files, maze.grid, seconds=seconds)
        return judge(maze, run) if run else not_run(maze)

    def _run_in_full(self, files: Files, maze: SuiteMaze) -> Run:
        if not maze.hidden and (tried := self._try(files, maze)).verdict is not Verdict.TIME_LIMIT:
            return tried.run
        return self._session.run_variant(files, maze.grid, hidden=maze.hidden) or Run(
            Ending.SKIPPED
        )


def _trial(attempt: Attempt) -> Trial[SuiteMaze]:
    progress: tuple[int, ...] = (0,)
    if attempt.run.ending is Ending.RETURNED and attempt.explored:
        drawn = normalise_map(attempt.drawn)
        wrong = sum(one != other for one, other in zip_longest(drawn, attempt.maze.expected))
        progress = 1, attempt.first_excess_walk is None, -wrong
    passed = attempt.verdict is Verdict.PASSED
    return Trial(attempt.maze, passed, progress, is_slow(attempt), is_costly(attempt))


class MazeVocabulary(Vocabulary):
    getters = ("width", "height")
    words = ("walk", "mark", "marks", "isWall", "is_wall", *getters, *_DIRECTIONS)
    alternatives, rewrites = _ALTERNATIVES, _REWRITES
    opposites = (("LEFT", "RIGHT"),)
    constant = re.compile(rf"(?:\w+\.)*\b({'|'.join(_DIRECTIONS)})\b")
    idle = re.compile(r"(?m)(?:^|[;{):]) *[\w.]+\.(?:marks|isWall|is_wall)\([\w. ]*\) *(?:;|$)")
    repeatable = re.compile(r"\.mark\(")

    def __init__(self, names: Maze = Maze()) -> None:  # noqa: B008
        maze = maze_type(names.java_package)
        self.imports = {"Maze": maze, "Direction": f"{maze}.Direction"}
        self.texts = tuple(re.sub(r"""[\\'"]""", r"\\\g<0>", s) for s in (names.wall, names.floor))

    def idioms(self, source: Editable, line: int) -> Iterator[Edit]:
        yield from self._missing_arm(source, line)
        yield from self._missing_direction(source, line)

    def _missing_direction(self, source: Editable, line: int) -> Iterator[Edit]:
        """A run of lines that are alike but for the direction gets one for a direction it lacks."""
        near = range(max(line - 3, 1), min(line + 3, source.line_count) + 1)
        texts = {number: source.file.text[slice(*source.span(number))] for number in near}
        shape = _DIRECTION.sub("_", texts.get(line, ""))
        alike = [number for number, text in texts.items() if _DIRECTION.sub("_", text) == shape]
        named = [name for number in alike for name in set(_DIRECTION.findall(texts[number]))]
        if len(named) == len(set(named)) == len(alike) > 1 and alike[-1] - alike[0] < len(alike):
            end = source.span(alike[-1])[1]
            for name in (each for each in _DIRECTIONS if each not in named):
                weight = 1 if name == Direction.BACK.name else 2
                yield replacement(weight, end, end, "\n" + _DIRECTION.sub(name, texts[line]))

    def _missing_arm(self, source: Editable, line: int) -> Iterator[Edit]:
        """A chain of tests for walls whose last `else` forgets the dead end gets one more arm."""
        text = source.file.text
        for chain in _LAST_ARMS.finditer(text):
            if source.line_of(chain.start()) <= line <= source.line_of(chain.end()):
                arm = re.sub(rf"\b{re.escape(chain['tested'])}\b", chain["last"], chain["arm"])
                added = TextChange(chain.end("arm"), chain.end("arm"), arm)
                yield Edit(2, (added, TextChange(*chain.span("last"), self._back(text))))

    def _back(self, text: str) -> str:
        """As the student writes it."""
        if alias := re.search(r"(?m)^(?:[\w ]* final [\w.]+ )?(\w+) *= *[\w.]*\bBACK;?$", text):
            return alias[1]
        named = self.constant.search(text)
        return named[0].removesuffix(named[1]) + "BACK" if named else str(int(Direction.BACK))

    def forgotten(self, source: Editable, before: StatementRange) -> Iterator[tuple[str, float]]:
        if maze := _MAZE_CALL.search(source.file.text):
            if taken := _LAST_ARGUMENT.search(source.text_of(before)):
                yield f"{maze[1]}.mark({taken[1]})", 0.6
            yield f"{maze[1]}.mark({self._back(source.file.text)})", 0.5

    def in_place_of(self, statement: str, calls: Iterable[str]) -> Iterator[tuple[str, float]]:
        """A bare walk() where the student's own method would also have updated the position."""
        if ".walk(" in statement and (taken := _LAST_ARGUMENT.search(statement)):
            for call in calls:
                if not _MAZE_CALL.match(call):
                    passed = self.constant.search(call)
                    yield (call.replace(passed[0], taken[1]), 1.5) if passed else (call, 0.5)
