"""Turns one hand-in's dossier into its terms, and into the sources that are to be graded."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.config.settings import Settings
from grader.course.lateness import Calendar, Lateness
from grader.course.marking.corrections import DEDUCTION
from grader.course.marking.digests import NO_UPLOAD, SHOWN_DIGITS, UNKNOWN
from grader.course.marking.dossiers import Dossier
from grader.course.marking.merging import merged
from grader.course.marking.versions import Sources, sources_of
from grader.course.overrides import CommentEntry, Override, tidied
from grader.intake.wanted import Wanted
from grader.lms.sheets.matching import Match
from grader.lms.sheets.roster import Person
from grader.messages import Message, message
from grader.model.diff import lines_of, unified_diff
from grader.model.hand_in import HandIn
from grader.model.terms import CriterionMark, Deduction, LineComment, Member, Terms


@dataclass(frozen=True)
class Case:
    """Everything that one hand-in's terms depend on, besides the config."""

    upload: HandIn
    match: Match
    dossier: Dossier
    sources: Sources
    tutor: str
    digest: str
    """Of the student's work, as an entry states it."""
    stale_digest: str
    """That of the other sources which its decisions were about, if they were."""
    first_reviewed: str | None
    """The digest of what was graded when its review was first seen, if it has one."""

    @property
    def people(self) -> list[Person]:
        return [*self.match.people, *self.dossier.partners]


@dataclass(frozen=True)
class Decided:
    case: Case
    entry: Override
    terms: Terms
    to_grade: HandIn
    is_timed: bool

    @property
    def confirmation(self) -> dict[str, str]:
        """The keys by which an entry says that a person has seen just these sources."""
        keys = {"digest": self.case.digest, "reviewed_sources": self.to_grade.digest[:SHOWN_DIGITS]}
        if self.entry.corrected_sources:
            keys["corrected_sources"] = self.case.sources.own.digest[:SHOWN_DIGITS]
        return keys


def sources_in(dossier: Dossier, upload: HandIn, wanted: Wanted) -> Sources:
    entry, _ = merged([filed for filed in dossier.entries if not filed.person])
    return sources_of(upload, dossier.mails, dossier.correction, entry, wanted)


def decide(case: Case, settings: Settings, calendar: Calendar) -> Decided:
    upload, match, dossier = case.upload, case.match, case.dossier
    entry, dispute = merged([filed for filed in dossier.entries if not filed.person])
    sources, to_grade = case.sources, case.sources.graded
    mailed = [message("marking.mailed")] if sources.counting.mail else []
    correction = unified_diff(sources.own.files, to_grade.files)
    # A copy that changes nothing costs nothing.
    free = DEDUCTION if to_grade is not sources.own and not correction else None
    computed = _lateness(case, entry, settings, calendar)
    lateness = _overruled(computed, entry)
    members = list(_members(case))

    is_current = not case.stale_digest
    is_outdated = entry.reviewed and is_current and not _is_as_reviewed(case)
    reviewed = entry.reviewed and is_current and not is_outdated
    is_settled = reviewed or (is_current and entry.score is not None)
    questions = [
        message("course.draft") if match.is_draft else None,
        *sources.questions,
        message("marking.copy_of_other") if correction and _is_misplaced(case, entry) else None,
        message("marking.mailed_by_stranger") if _is_stranger(case) else None,
        *lateness.flags,
        *upload.flags,
        *_early_extension(entry, settings),
        *dossier.flags,
    ]
    flags = [
        None if reviewed else match.doubt,
        None if is_current else _stale_flag(case),
        _outdated_flag(to_grade) if is_outdated else None,
        *dossier.faults,
        *sources.faults,
        dispute,
        *(flag for _, flag in members),
        *(() if is_settled else questions),
    ]
    extension = entry.due() or computed.extension
    until = extension.isoformat(timespec="minutes") if extension else ""
    terms = Terms(
        late_penalty=lateness.penalty,
        late_note=lateness.note,
        concessions=(*mailed, *_concessions(until, computed, lateness)),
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
            if name != free
        ),
        adjust=entry.adjust or 0.0,
        at_least=entry.at_least,
        comment=tidied(entry.comment),
        line_comments=tuple(place(each, to_grade) for each in entry.line_comments),
        correction=correction,
        upload_digest="" if to_grade is upload else upload.digest,
        reason=entry.reason.strip(),
        flags=tuple(filter(None, flags)),
        student_ids=tuple(person.shown_id for person in match.people if person.shown_id),
        members=tuple(member for member, _ in members),
        other_files=tuple(file.path for _, file in sources.other_files),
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
    return LineComment(comment.path, line, tidied(comment.text), comment.author)


def _is_as_reviewed(case: Case) -> bool:
    stated = [f.entry.reviewed_sources for f in case.dossier.entries if f.entry.reviewed_sources]
    return case.sources.graded.digest.startswith(tuple(stated) or case.first_reviewed or "")


def _is_misplaced(case: Case, entry: Override) -> bool:
    """As when one tutor corrects the upload, while another on their clone lets a mail count."""
    fits = case.sources.own.digest.startswith(entry.corrected_sources or "")
    return not (fits or case.stale_digest)


def _is_stranger(case: Case) -> bool:
    return case.upload.fingerprint == NO_UPLOAD and not case.match.people


def _lateness(case: Case, entry: Override, settings: Settings, calendar: Calendar) -> Lateness:
    """A mailed version is as late as its own time says, or else as the upload."""
    upload, people, mail = case.upload, case.match.people, case.sources.counting.mail
    of_upload = calendar.lateness(upload.origin, people, entry.due())
    if not (mail and mail.time):
        is_untimed = upload.fingerprint == NO_UPLOAD and settings.course.due()
        flags = (message("marking.mail_untimed"),) if is_untimed else of_upload.flags
        return replace(of_upload, flags=flags)
    time, deadline = mail.time, settings.course.due()
    if deadline and not settings.course.zone():
        time = time.replace(tzinfo=deadline.tzinfo)
    # The roster's extension is only looked up for those who have a time.
    timed = [replace(person, submitted=time.isoformat()) for person in people]
    extension = calendar.lateness(None, timed, entry.due()).extension
    due = extension or deadline
    by_mail = calendar.between(time, due) if due else of_upload
    return replace(by_mail, extension=extension, submitted=of_upload.submitted)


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
    is_same_upload = case.digest[:8] == case.stale_digest[:8]
    if case.stale_digest == UNKNOWN:
        key = "unconfirmed"
    elif case.sources.graded is not case.sources.own:
        key = "changed_under_correction"
    elif case.dossier.mails and not is_same_upload:
        key = "changed_under_mail"
    else:
        key = "changed"
    return message(f"marking.{key}", digest=case.digest)


def _outdated_flag(graded: HandIn) -> Message:
    return message("marking.changed_since_review", digest=graded.digest[:SHOWN_DIGITS])


def _members(case: Case) -> Iterator[tuple[Member, Message | None]]:
    partners = case.dossier.partners
    for person in case.people:
        own, dispute = merged([filed for filed in case.dossier.entries if filed.person == person])
        decided = (
            own.score,
            own.adjust or 0.0,
            tidied(own.comment),
            own.reason.strip(),
            own.at_least,
        )
        yield Member(person.name, person.shown_id, person in partners, *decided), dispute
