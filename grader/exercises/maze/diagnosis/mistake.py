"""What a detector has seen on one maze, and how it becomes a finding."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from grader.exercises.maze.model.attempt import Attempt, Verdict
from grader.messages import Message, catalogue
from grader.model.finding import Finding, Severity
from grader.model.run import Location
from reference.direction import Cell

PROBE_NAME = "counter-example"
SAMPLE_SIZE = 6
SMALL_AREA = 450

Params = dict[str, str | int]


@dataclass(frozen=True)
class Mistake:
    """A mistake as one run shows it."""

    code: str
    attempt: Attempt
    variant: str = ""
    """Selects the message and the hint `<code>_<variant>`, where the catalogue has them."""
    params: Params = field(default_factory=dict)
    step: int | None = None
    location: Location | None = None
    detail: str = ""

    @property
    def entry(self) -> str:
        return f"{self.code}_{self.variant}" if self.variant else self.code

    @property
    def message(self) -> Message:
        params = self.attempt.maze.symbols.params | self.params
        if self.step is not None:
            params["step"] = self.step
        if self.attempt.maze.name == PROBE_NAME:
            params |= {"on_key": "findings.on_probe", "maze": ""}
        else:
            params |= {"on_key": "findings.on_maze", "maze": f'"{self.attempt.maze.name}"'}
        return Message(self._key(""), params)

    @property
    def hint(self) -> Message:
        return Message(self._key("hint_"), self.attempt.maze.symbols.params)

    def _key(self, prefix: str) -> str:
        has_own = prefix + self.entry in catalogue("findings", "en")
        return f"findings.{prefix}{self.entry if has_own else self.code}"

    def finding(self, severity: Severity = Severity.MISTAKE) -> Finding:
        return Finding(
            self.code,
            self.message,
            self.hint,
            severity,
            case=self.attempt.maze.name,
            step=self.step,
            location=self.location,
            detail=self.detail,
            needs_a_look=self.code in ("hard_coded", "interference", "limit"),
        )


Detector = Callable[[Attempt], Mistake | None]


@dataclass(frozen=True)
class Cause:
    """A mistake that the runs, taken together, point to."""

    mistake: Mistake
    detector: Detector
    explains: frozenset[str] = frozenset()
    """The codes of the plain facts that follow from it."""

    def on(self, attempt: Attempt) -> Mistake | None:
        """The mistake, if `attempt` fails in the same way."""
        mistake = self.detector(attempt) if has_failed(attempt) else None
        return mistake if mistake and mistake.code == self.mistake.code else None


def has_failed(attempt: Attempt) -> bool:
    return attempt.verdict not in (Verdict.PASSED, Verdict.NOT_RUN)


def area(attempt: Attempt) -> int:
    return attempt.maze.grid.width * attempt.maze.grid.height


def place(cell: Cell) -> str:
    return f"(x={cell[0]}, y={cell[1]})"


def first_mistake(detector: Detector, attempts: Iterable[Attempt]) -> Mistake | None:
    return next(filter(None, map(detector, attempts)), None)


def cause_of(
    detector: Detector | None, attempts: Iterable[Attempt], explains: Iterable[str]
) -> Cause | None:
    """With the mistake of the first attempt that shows it."""
    mistake = first_mistake(detector, attempts) if detector else None
    return Cause(mistake, detector, frozenset(explains)) if mistake and detector else None


def most_common(mistakes: Sequence[Mistake], quorum: float) -> Mistake | None:
    """The first of the most frequent kind, if `quorum` or more have its code."""
    if not mistakes:
        return None
    code, votes = Counter(mistake.code for mistake in mistakes).most_common(1)[0]
    if votes < quorum:
        return None
    entry, _ = Counter(mistake.entry for mistake in mistakes if mistake.code == code).most_common(
        1
    )[0]
    return next(mistake for mistake in mistakes if mistake.entry == entry)
