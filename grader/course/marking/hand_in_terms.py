"""Turns one hand-in's dossier into its terms, and into the sources that are to be graded."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.config.settings import Settings
from grader.course.lateness import Calendar, Lateness
from grader.course.marking.corrections import corrected
from grader.course.marking.dossiers import Dossier
from grader.course.marking.merging import merged
from grader.course.overrides import CommentEntry, Override
from grader.intake.alternatives import alternatives
from grader.lms.sheets.matching import Match
from grader.messages import Message, message
from grader.model.diff import lines_of, unified_diff
from grader.model.hand_in import HandIn
from grader.model.terms import CriterionMark, Deduction, LineComment, Member, Terms

SHOWN_DIGITS = 12


@dataclass(frozen=True)
class Case:
    """Everything that one hand-in's terms depend on, besides the config."""

    upload: HandIn
    match: Match
    dossier: Dossier
    tutor: str
    stale_digest: str
    """That of the other sources which its decisions were about, if they were."""


@dataclass(frozen=True)
class Decided:
    case: Case
    entry: Override
    terms: Terms
    to_grade: HandIn
    is_timed: bool


def decide(case: Case, settings: Settings, calendar: Calendar) -> Decided:
    upload, match, dossier = case.upload, case.match, case.dossier
    entry, dispute = merged([filed for filed in dossier.entries if not filed.person])
    chosen = alternatives(upload).get(entry.explorer) if entry.explorer else upload
    original = chosen or upload
    to_grade = corrected(original, dossier.correction) if dossier.correction else original
    computed = calendar.lateness(upload.origin, match.people, entry.due())
    lateness = _overruled(computed, entry)
    members = list(_members(case))

    is_current = not case.stale_digest
    reviewed = entry.reviewed and is_current
    is_settled = is_current and (entry.reviewed or entry.score is not None)
    questions = [
        None if chosen else message("marking.no_such_explorer", path=entry.explorer),
        message("course.draft") if match.is_draft else None,
        next((note for note in to_grade.notes if note.key == "intake.latest_version"), None),
        *lateness.flags,
        *upload.flags,
        *_early_extension(entry, settings),
        *dossier.flags,
    ]
    flags = [
        None if reviewed else match.doubt,
        None if is_current else _stale_flag(case),
        dispute,
        *(flag for _, flag in members),
        *(() if is_settled else questions),
    ]
    extension = entry.due() or computed.extension
    until = extension.isoformat(timespec="minutes") if extension else ""
    terms = Terms(
        late_penalty=lateness.penalty,
        late_note=lateness.note,
        concessions=tuple(_concessions(until, computed, lateness)),
        extension=until,
        submitted=computed.submitted or "",
        lms_marks=match.marks,
        is_penalty_decided=entry.late_penalty is not None,
        override=entry.score,
        criteria=tuple(
            CriterionMark(each.name, each.points, entry.criteria.get(each.name))
            for each in settings.criteria
        ),
        deductions=tuple(
            Deduction(name, each.points, each.text.strip() or name)
            for name, each in dossier.deductions.items()
        ),
        adjust=entry.adjust or 0.0,
        at_least=entry.at_least,
        comment=entry.comment.strip(),
        line_comments=tuple(place(each, to_grade) for each in entry.line_comments),
        correction=unified_diff(original.files, to_grade.files),
        upload_digest="" if to_grade is upload else upload.digest,
        reason=entry.reason.strip(),
        flags=tuple(filter(None, flags)),
        student_ids=tuple(person.shown_id for person in match.people if person.shown_id),
        members=tuple(member for member, _ in members),
        tutor=entry.tutor or case.tutor,
        reviewed=reviewed,
        is_settled=is_settled,
    )
    return Decided(case, entry, terms, to_grade, computed.is_known)


def place(comment: CommentEntry, hand_in: HandIn) -> LineComment:
    """A comment follows its line to the nearest place where that still stands."""
    text = next((file.text for file in hand_in.files if file.path == comment.path), "")
    code = comment.code.strip()
    alike = [n for n, line in enumerate(lines_of(text), 1) if code and line.strip() == code]
    line = min(alike, key=lambda number: abs(number - comment.line), default=comment.line)
    return LineComment(comment.path, line, comment.text.strip(), comment.author)


def _overruled(lateness: Lateness, entry: Override) -> Lateness:
    if entry.late_penalty is None:
        return lateness
    note = lateness.note or (message("course.late_by_decision") if entry.late_penalty else None)
    return replace(lateness, penalty=entry.late_penalty, note=note, flags=())


def _concessions(extension: str, computed: Lateness, charged: Lateness) -> Iterator[Message]:
    if extension:
        yield message("marking.extension", due_at=extension)
    if charged.penalty < computed.penalty:
        key = "marking.penalty_lowered" if charged.penalty else "marking.penalty_waived"
        yield message(key, percent=f"{computed.penalty:g}")


def _early_extension(entry: Override, settings: Settings) -> Iterator[Message]:
    """An extension expects new sources, so only its date can show that it is last year's."""
    extension, deadline = entry.due(), settings.course.due()
    if extension and deadline and extension.date() < deadline.date():
        yield message("marking.extension_before_deadline", due_at=extension.isoformat())


def _stale_flag(case: Case) -> Message:
    key = "marking.changed_under_correction" if case.dossier.correction else "marking.changed"
    return message(key, digest=case.upload.digest[:SHOWN_DIGITS])


def _members(case: Case) -> Iterator[tuple[Member, Message | None]]:
    partners = case.dossier.partners
    for person in (*case.match.people, *partners):
        own, dispute = merged([filed for filed in case.dossier.entries if filed.person == person])
        decided = (
            own.score,
            own.adjust or 0.0,
            own.comment.strip(),
            own.reason.strip(),
            own.at_least,
        )
        yield Member(person.name, person.shown_id, person in partners, *decided), dispute
