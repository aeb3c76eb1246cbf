"""Why a hand-in's grade differs from the last entry of its history."""

from grader.config.settings import Settings
from grader.course.batch.keys import digest
from grader.course.store.roll import WITHDRAWN, Grounds
from grader.model.result import HistoryEntry, Result
from grader.model.suite import Suite

_DIGITS = 8


def class_grounds(settings: Settings, suite: Suite) -> Grounds:
    scoring, course = settings.scoring, settings.course
    weights = [group.weight for group in settings.groups]
    return _digests(
        mazes=(sorted(maze.grid.text for maze in suite.mazes), [g.text for g in suite.examples]),
        shares=(scoring.map, scoring.rule, scoring.marks, weights, settings.limits),
        scale=(scoring.points, scoring.round_to, settings.criteria),
        rates=(course.late_penalty, course.late_penalty_per_day),
    )


def own_grounds(result: Result) -> Grounds:
    terms = result.terms
    marks = [(each.name, each.points) for each in terms.criteria if each.points is not None]
    taken = [(each.name, each.points) for each in terms.deductions]
    return _digests(
        earned=result.earned,
        copy=(terms.correction, bool(terms.upload_digest)),
        decision=(terms.override, marks, taken, terms.adjust, terms.at_least),
        extension=terms.extension,
        lateness=terms.late_note,
        penalty=float(terms.late_penalty),
    )


def causes_of(result: Result, last: HistoryEntry, then: Grounds, now: Grounds) -> tuple[str, ...]:
    """Only what can have had a part in it. Empty where the store does not know."""
    has_new_sources = last.status != WITHDRAWN and last.digest != result.digest
    if not then:
        return ("sources",) * has_new_sources
    changed = {name for name in now if then.get(name) != now[name]}
    if "earned" not in changed:
        changed -= {"mazes", "shares"}
    if "penalty" not in changed:
        changed -= {"rates", "extension", "lateness"}
    elif has_new_sources and "lateness" in changed:  # A new upload has a new time.
        changed -= {"lateness", "penalty"}
    is_waived = "penalty" in changed and not changed & {"rates", "extension", "lateness"}
    is_unexplained = not (has_new_sources or changed & {"mazes", "shares", "copy"})
    applies = {
        "sources": has_new_sources,
        "mazes": "mazes" in changed,
        "rubric": changed & {"shares", "scale", "rates"},
        "decision": changed & {"decision", "copy"} or is_waived,
        "extension": changed & {"extension", "lateness"},
        "grader": "earned" in changed and is_unexplained,
    }
    return tuple(cause for cause, is_one in applies.items() if is_one)


def _digests(**parts: object) -> Grounds:
    return {name: digest(part)[:_DIGITS] for name, part in parts.items()}
