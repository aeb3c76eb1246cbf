"""Gathers what each screen shows, and renders it."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import islice

from flask import render_template, url_for

from grader.course.marking.corrections import DEDUCTION
from grader.course.marking.dossiers import Dossier
from grader.course.marking.marks import Subject
from grader.course.marking.merging import NOTHING, fixed_values
from grader.course.marking.tutors import as_known
from grader.course.overrides import CommentEntry, Override
from grader.course.review import change_log, forms, queues, version_forms
from grader.course.review.actions import version_of
from grader.course.review.classroom import Classroom
from grader.course.review.queues import QUEUES, View
from grader.course.review.source_view import shown_files
from grader.lms.sheets.roster import Person
from grader.messages import Message, case_words, moment
from grader.model.finding import Severity
from grader.model.fix import taken_together
from grader.model.result import sources_of
from grader.reports.audience import for_staff
from grader.reports.rendering import with_code
from grader.reports.text import clip
from grader.reports.wording import finding_title, headline

_CORRECTION_SHARE = 0.1
_COMMENTS_OFFERED = 40
_CHANGES_LISTED = 500
SAVED = "Saved"


def _figure(value: float | None, sign: str = "") -> str:
    return "" if value is None else f"{value:{sign}.10g}".replace("-", "\u2212")


FILTERS = {
    "figure": _figure,
    "clip": clip,
    "with_code": with_code,
    "taken_together": taken_together,
    "shown": forms.shown,
    "headline": partial(finding_title, lang="en"),
    "moment": lambda iso: moment(iso, "en"),
    "text": lambda message: message.text("en"),
    "cause": lambda name: Message(f"changes.cause_{name}").text("en"),
}


def queue(room: Classroom, view: View, me: str, status: str = SAVED) -> str:
    rows = room.rows()
    of_tutor = View(tutor=view.tutor).select(rows)
    return _render(
        *("queue.html", room, view, me),
        status=status,
        rows=view.select(rows),
        sizes={name: len(View(name).select(of_tutor)) for name in QUEUES},
        mistakes=queues.mistakes(of_tutor),
        causes=queues.causes(of_tutor),
        failing_tasks=queues.failing_tasks(of_tutor),
        alike=queues.failing_alike(of_tutor if room.context.task_names else ()),
        by_tutor={tutor: View(tutor=tutor).select(rows) for tutor in tutors(room)},
        version_of=lambda row: version_of(room.decider.decided[row.result.id]),
        given_to_many=[
            each
            for each in change_log.logged(room.decider.written.marks)
            if each.saved.for_many and each.counts
        ],
        everybody=rows,
        absent=_absent(room),
        has_roster=bool(room.decider.addressees.roster),
        notices=room.notices,
        is_published=room.is_published(),
    )


def hand_in(room: Classroom, hand_in_id: str, view: View, me: str, status: str = SAVED) -> str:
    evidence, decided = room.evidence(hand_in_id), room.decider.decided[hand_in_id]
    rows, row, case = room.rows(), room.row(hand_in_id), decided.case
    others = queues.others_after(rows, row.stem, view)
    ruling, own = _entries(room, case.dossier, None)
    findings = for_staff(row.result).findings
    # In the queue of one task, the tutor is after that task's mistake.
    task = next((each.task.name for each in row.failures if each.key == view.alike), view.task)
    findings = tuple(sorted(findings, key=lambda finding: bool(task) and finding.task != task))
    lead = next((each for each in findings if each.severity is Severity.MISTAKE), None)
    used = [file.path for file in sources_of(evidence)]
    comments = Counter(c.text for each in rows for c in each.result.terms.line_comments)
    step = room.settings.scoring.round_to
    marks, subject = room.decider.written.marks, Subject(hand_in_id)
    on_lines = {k: CommentEntry(**v) for k, v in marks.values(subject, "line_comments").items()}
    return _render(
        *("hand_in.html", room, view, me),
        status=status,
        last=change_log.last_of(marks, me, hand_in_id),
        log=list(change_log.logged(marks, hand_in_id)),
        unsettled=list(change_log.choices_on(marks, decided)),
        partners_elsewhere=change_log.partners_elsewhere(marks, decided),
        own_comment=marks.value(subject, "comment") or "",
        own_reason=marks.value(subject, "reason") or "",
        shared_comments=marks.values(subject, "comments"),
        row=row,
        result=row.result,
        terms=row.result.terms,
        version=version_of(decided),
        others=others,
        selected=replace(view, queue="all").select(rows),
        same_mistake=len(View(mistake=row.mistake).select(rows)) if row.mistake else 0,
        alike=queues.failing_alike(rows if room.context.task_names else ()),
        entry=decided.entry,
        own=own,
        ruling=ruling,
        fixed=fixed_values(ruling),
        people=[_entries(room, case.dossier, person) for person in case.people],
        absent=_absent(room),
        is_stale=bool(case.stale_digest),
        is_corrected=case.sources.graded is not case.sources.own,
        choices=version_forms.options(decided, room.decider.wanted),
        mailed=case.sources.counting.mail and version_forms.title_of(case.sources.counting),
        other_files=case.sources.other_files,
        findings=findings,
        lead=lead,
        task_number=next((n for n, t in enumerate(room.sheet, start=1) if t.name == task), 0),
        others_found=dict.fromkeys(
            headline(row.result, f, "en") for f in findings if f is not lead
        ),
        correction_cost=step
        * max(1, round(room.settings.scoring.points * _CORRECTION_SHARE / step)),
        earlier_comments=[text for text, _ in comments.most_common(_COMMENTS_OFFERED)],
        files=list(shown_files(decided, on_lines, used, lead)),
        paths={file.path for file in decided.to_grade.files},
    )


def deductions(room: Classroom, view: View, me: str, status: str = SAVED) -> str:
    marks = room.decider.written.marks
    defined, overrides = room.decider.dossiers.deductions, room.decider.config.overrides
    return _render(
        *("deductions.html", room, view, me),
        uses=Counter(name for row in room.rows() for name in queues.deductions_of(row)),
        fixed={name for name, (path, _) in defined.items() if path == overrides},
        status=status,
        unsettled=[
            c for name in defined for c in change_log.choices(marks, Subject(deduction=name))
        ],
    )


def changes(room: Classroom, view: View, me: str, status: str) -> str:
    log = change_log.logged(room.decider.written.marks)
    return _render(
        *("changes.html", room, view, me),
        status=status,
        log=list(islice(log, _CHANGES_LISTED)),
        has_more=any(log),
        rows={row.result.id: row for row in room.rows()},
    )


def tutors(room: Classroom) -> list[str]:
    """Each once, whatever the letter case."""
    names = sorted({each.terms.tutor for each in room.decider.decided.values()} - {""})
    return list(dict.fromkeys(as_known(name, names) for name in names))


def problem(text: str) -> str:
    return render_template("problem.html", problem=text)


def _render(template: str, room: Classroom, view: View, me: str, **values: object) -> str:
    defined = [each for _, each in room.decider.dossiers.deductions.values()]
    defined.sort(key=lambda each: (each.key or 10, each.name))
    # Files that people wrote may use a digit twice.
    by_digit = {each.key: each.name for each in reversed(defined) if each.key}
    if "last" not in values:
        values["last"] = change_log.last_of(room.decider.written.marks, me)
    return render_template(
        template,
        **values,
        state=room.revision,
        words=case_words((task.kind for task in room.sheet), "en"),
        settings=room.settings,
        context=room.context,
        has_tasks=len(room.sheet) > 1,
        overrides_name=room.decider.config.overrides.name,
        view=view,
        me=me,
        queues=QUEUES,
        tutors=tutors(room),
        deductions=defined,
        has_digit=set(by_digit.values()),
        correction=next((each for each in defined if each.name == DEDUCTION), None),
        in_view=lambda endpoint, **more: url_for(endpoint, **view.query(**more)),
    )


def _absent(room: Classroom) -> list[Person]:
    return [p for p in room.decider.addressees.absent if p not in room.decider.dossiers.partners]


def _entries(room: Classroom, dossier: Dossier, person: Person | None) -> tuple[Override, Override]:
    """What the overrides file says, which the app cannot change, and what the app has saved."""
    overrides = room.decider.config.overrides
    found = {
        each.path == overrides: each.entry for each in dossier.entries if each.person == person
    }
    return found.get(True, NOTHING), found.get(False, NOTHING)
