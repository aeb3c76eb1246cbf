"""results.json: the class's results for other programs. docs/reports.md lists the fields."""

import json

from grader.messages import Lang, Message
from grader.model.finding import Finding
from grader.model.hand_in import Origin
from grader.model.result import MAX_SCORE, ClassResults, MazeResult, Result
from grader.model.results_file import FORMAT
from grader.reports.file_names import page_paths
from grader.reports.wording import finding_title, needs_a_look

Fields = dict[str, object]


def render_results_json(class_results: ClassResults) -> bytes:
    context = class_results.context
    document = {
        "format": FORMAT,
        "title": context.title,
        "lang": context.lang,
        "pass_mark": context.pass_mark,
        "sandbox": context.sandbox,
        "toolchains": context.toolchains,
        "graded_at": class_results.graded_at,
        "release_hidden": context.release_hidden,
        "notices": class_results.notices,
        "absentees": [{"name": a.name, "number": a.number} for a in class_results.absentees],
        "submissions": [_submission(result, context.lang) for result in class_results.results],
    }
    # Strict readers refuse a lone surrogate even as an escape; "replace" makes it a "?".
    return json.dumps(document, ensure_ascii=False).encode("utf-8", "replace") + b"\n"


def _submission(result: Result, lang: Lang) -> Fields:
    report, staff_report = page_paths(result.id)
    terms = result.terms
    return {
        # Spelled out, so that ids which differ only in invalid bytes stay apart.
        "id": result.id.encode("utf-8", "backslashreplace").decode(),
        "name": result.name,
        "student_ids": terms.student_ids,
        "language": result.language,
        "status": result.status,
        "score": result.score,
        "max_score": MAX_SCORE,
        "passed": result.passed,
        "earned": result.earned,
        "late_penalty": terms.late_penalty,
        "late_note": _text(terms.late_note, lang),
        "override": terms.override,
        "override_reason": terms.reason,
        "comment": terms.comment,
        "cause": _text(result.cause, lang),
        "earlier_score": result.earlier_score,
        "notes": [note.text(lang) for note in result.notes],
        "needs_a_look": needs_a_look(result, lang),
        "digest": result.digest,
        "entry": result.entry,
        "origin": _origin(result.origin) if result.origin else None,
        "report": report,
        "ta_report": staff_report,
        "findings": [_finding(finding, lang) for finding in result.findings],
        "mazes": [_maze(maze) for maze in result.mazes],
    }


def _origin(origin: Origin) -> Fields:
    return {
        "lms": origin.lms,
        "number": origin.number,
        "folders": origin.folders,
        "is_group": origin.is_group,
        "marked_late": origin.marked_late,
    }


def _finding(finding: Finding, lang: Lang) -> Fields:
    return {
        "code": finding.code,
        "severity": finding.severity,
        "title": finding_title(finding.code, lang),
        "message": finding.message.text(lang),
        "hint": _text(finding.hint, lang),
        "detail": finding.detail,
        "maze": finding.maze,
        "ta_message": _text(finding.staff_message, lang),
    }


def _maze(maze: MazeResult) -> Fields:
    return {
        "name": maze.name,
        "group": maze.group,
        "hidden": maze.hidden,
        "verdict": maze.verdict,
        "walks": maze.walks,
        "points": maze.points,
        "max_points": maze.max_points,
    }


def _text(message: Message | None, lang: Lang) -> str | None:
    return message.text(lang) if message else None
