"""What the class index says about the class as a whole."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median

from grader.messages import Lang
from grader.model.attempt import Verdict
from grader.model.finding import Severity
from grader.model.result import MAX_SCORE, Change, Result
from grader.reports.file_names import page_paths
from grader.reports.wording import mazes_passed, needs_a_look

BAND = 10


@dataclass(frozen=True)
class Row:
    result: Result
    label: str
    student_path: str
    staff_path: str
    mazes_passed: int
    mistakes: tuple[str, ...]
    """Codes, the leading one first."""
    remarks: tuple[str, ...]
    reasons: list[str]
    """Why it needs a look."""
    change: Change | None

    @property
    def other_names(self) -> str:
        ids = dict.fromkeys((self.result.id, *self.result.terms.student_ids))
        return " · ".join(each for each in ids if each != self.label)

    @property
    def state(self) -> str:
        if self.result.score is None:
            return "ungraded"
        return "passed" if self.result.passed else "failed"

    @property
    def tags(self) -> list[str]:
        """What the table can be filtered by, besides the codes. Unlike those, each has a dash."""
        terms, origin = self.result.terms, self.result.origin
        applies = {
            f"is-{self.state}": True,
            "needs-look": self.reasons or self.state == "ungraded",
            "is-late": terms.late_penalty or (origin and origin.marked_late),
            "is-overridden": terms.override is not None,
            "is-repaired": self.result.notes,
            "is-changed": self.change,
        }
        return [tag for tag, wanted in applies.items() if wanted]


@dataclass(frozen=True)
class Scores:
    mean: float
    median: float
    bands: list[tuple[int, int]]
    """Each band's lowest score and its number of hand-ins. Full marks are a band of their own."""


@dataclass(frozen=True)
class Tally:
    code: str
    rows: list[Row]
    leading: int
    """For how many of them it is the likely cause."""
    is_remark: bool


@dataclass(frozen=True)
class MazeRate:
    name: str
    hidden: bool
    passed: int
    runs: int
    commonest_failure: Verdict | None


def make_row(result: Result, change: Change | None, lang: Lang) -> Row:
    def codes(severity: Severity) -> tuple[str, ...]:
        return tuple(dict.fromkeys(f.code for f in result.findings if f.severity is severity))

    student_path, staff_path = page_paths(result.id)
    return Row(
        result=result,
        label=result.name or result.id,
        student_path=student_path,
        staff_path=staff_path,
        mazes_passed=mazes_passed(result),
        mistakes=codes(Severity.MISTAKE),
        remarks=codes(Severity.REMARK),
        reasons=needs_a_look(result, lang),
        change=change,
    )


def summarise_scores(results: Sequence[Result]) -> Scores | None:
    scores = [result.score for result in results if result.score is not None]
    if not scores:
        return None
    counts = Counter(int(min(score, MAX_SCORE) // BAND) * BAND for score in scores)
    bands = [(low, counts[low]) for low in range(0, MAX_SCORE + 1, BAND)]
    return Scores(fmean(scores), median(scores), bands)


def tally_findings(rows: Sequence[Row]) -> list[Tally]:
    """Who has each finding: mistakes before remarks, and the most frequent first."""
    made_by: defaultdict[tuple[bool, str], list[Row]] = defaultdict(list)
    for row in rows:
        for is_remark, codes in ((False, row.mistakes), (True, row.remarks)):
            for code in codes:
                made_by[is_remark, code].append(row)
    leading = Counter(row.mistakes[0] for row in rows if row.mistakes)
    tallies = [
        Tally(code, who, 0 if is_remark else leading[code], is_remark)
        for (is_remark, code), who in made_by.items()
    ]
    return sorted(tallies, key=lambda t: (t.is_remark, -len(t.rows), -t.leading, t.code))


def rate_mazes(results: Sequence[Result]) -> list[MazeRate]:
    """Each maze's pass rate among the hand-ins that were run on it, the hardest maze first."""
    verdicts: defaultdict[tuple[str, bool], list[Verdict]] = defaultdict(list)
    for result in results:
        for maze in result.mazes:
            verdicts[maze.name, maze.hidden].append(maze.verdict)
    rates = []
    for (name, hidden), given in verdicts.items():
        counts = Counter(given)
        runs = len(given) - counts.pop(Verdict.NOT_RUN, 0)
        passed = counts.pop(Verdict.PASSED, 0)
        if runs:
            commonest = counts.most_common(1)[0][0] if counts else None
            rates.append(MazeRate(name, hidden, passed, runs, commonest))
    return sorted(rates, key=lambda rate: rate.passed / rate.runs)
