"""Words and numbers as every report puts them."""

from grader.messages import Lang, catalogue
from grader.model.attempt import Verdict
from grader.model.result import Result


def finding_title(code: str, lang: Lang) -> str:
    """The store may hold a code that this version has no headline for."""
    try:
        return catalogue("findings", lang)[f"title_{code}"]
    except (KeyError, FileNotFoundError):
        return code.replace("_", " ").capitalize()


def needs_a_look(result: Result, lang: Lang) -> list[str]:
    """Why a TA should check this hand-in in person. For TAs only."""
    reasons = [
        *([result.cause] if result.cause else []),
        *(f.staff_message or f.message for f in result.findings if f.needs_a_look),
        *result.terms.flags,
    ]
    return [reason.text(lang) for reason in reasons]


def mazes_passed(result: Result) -> int:
    return [maze.verdict for maze in result.mazes].count(Verdict.PASSED)
