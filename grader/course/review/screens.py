"""Gathers what each screen shows, and renders it."""

from collections import Counter
from dataclasses import replace
from functools import partial

from flask import render_template, url_for

from grader.course.batch.keys import digest
from grader.course.marking.dossiers import Dossier
from grader.course.marking.merging import NOTHING, fixed_values
from grader.course.marking.saving import version_of
from grader.course.overrides import Override
from grader.course.review import queues
from grader.course.review.actions import CORRECTION
from grader.course.review.classroom import Classroom
from grader.course.review.queues import QUEUES, View
from grader.course.review.source_view import shown_files
from grader.intake.alternatives import alternatives
from grader.lms.sheets.roster import Person
from grader.messages import Message, moment
from grader.model.finding import Severity
from grader.reports.text import clip
from grader.reports.wording import finding_title

_CORRECTION_SHARE = 0.1
_COMMENTS_OFFERED = 40


def _figure(value: float | None, sign: str = "") -> str:
    return "" if value is None else f"{value:{sign}.10g}".replace("-", "\u2212")


FILTERS = {
    "figure": _figure,
    "clip": clip,
    "headline": partial(finding_title, lang="en"),
    "moment": lambda iso: moment(iso, "en"),
    "text": lambda message: message.text("en"),
    "cause": lambda name: Message(f"changes.cause_{name}").text("en"),
}


def queue(room: Classroom, view: View, me: str, status: str = "Saved") -> str:
    rows = room.rows()
    of_tutor = View(tutor=view.tutor).select(rows)
    return _render(
        *("queue.html", room, view, me),
        status=status,
        rows=view.select(rows),
        sizes={name: len(View(name).select(of_tutor)) for name in QUEUES},
        mistakes=queues.mistakes(of_tutor),
        by_tutor=queues.by_tutor(rows),
        everybody=rows,
        notices=room.notices,
        is_published=room.is_published(),
    )


def hand_in(room: Classroom, hand_in_id: str, view: View, me: str) -> str:
    evidence, decided = room.evidence(hand_in_id), room.decider.decided[hand_in_id]
    rows, row, case = room.rows(), room.row(hand_in_id), decided.case
    others = queues.others_after(rows, row.stem, view)
    ruling, own = _entries(room, case.dossier, None)
    findings = [finding.revealed or finding for finding in row.result.findings]
    lead = next((each for each in findings if each.severity is Severity.MISTAKE), None)
    used = [file.path for file in evidence.sources]
    comments = Counter(c.text for each in rows for c in each.result.terms.line_comments)
    step = room.settings.scoring.round_to
    people = [*case.match.people, *case.dossier.partners]
    return _render(
        *("hand_in.html", room, view, me),
        row=row,
        result=row.result,
        terms=row.result.terms,
        version=version_of(decided),
        others=others,
        selected=replace(view, queue="all").select(rows),
        same_mistake=len(View(mistake=row.mistake).select(rows)) if row.mistake else 0,
        entry=decided.entry,
        own=own,
        ruling=ruling,
        fixed=fixed_values(ruling),
        people=[_entries(room, case.dossier, person) for person in people],
        absent=[
            p for p in room.decider.addressees.absent if p not in room.decider.dossiers.partners
        ],
        is_stale=bool(case.stale_digest),
        is_corrected=bool(case.dossier.correction),
        choices=list(alternatives(case.upload)),
        findings=findings,
        lead=lead,
        correction_cost=step
        * max(1, round(room.settings.scoring.points * _CORRECTION_SHARE / step)),
        earlier_comments=[text for text, _ in comments.most_common(_COMMENTS_OFFERED)],
        files=list(shown_files(decided, own.line_comments, used, lead)),
        paths={file.path for file in decided.to_grade.files},
    )


def deductions(room: Classroom, view: View, me: str) -> str:
    defined, overrides = room.decider.dossiers.deductions, room.decider.config.overrides
    return _render(
        *("deductions.html", room, view, me),
        uses=Counter(name for row in room.rows() for name in queues.deductions_of(row)),
        fixed={name for name, (path, _) in defined.items() if path == overrides},
        version_of=digest,
    )


def problem(text: str) -> str:
    return render_template("problem.html", problem=text)


def _render(template: str, room: Classroom, view: View, me: str, **values: object) -> str:
    defined = [each for _, each in room.decider.dossiers.deductions.values()]
    defined.sort(key=lambda each: (each.key or 10, each.name))
    # Tutors on two machines may each have taken the same digit.
    by_digit = {each.key: each.name for each in reversed(defined) if each.key}
    tutors = {each.terms.tutor for each in room.decider.decided.values()}
    return render_template(
        template,
        **{"status": "Saved"} | values,
        settings=room.settings,
        overrides_name=room.decider.config.overrides.name,
        view=view,
        me=me,
        queues=QUEUES,
        tutors=sorted(tutors - {""}),
        deductions=defined,
        has_digit=set(by_digit.values()),
        correction=next((each for each in defined if each.name == CORRECTION), None),
        in_view=lambda endpoint, **more: url_for(endpoint, **view.query(**more)),
    )


def _entries(room: Classroom, dossier: Dossier, person: Person | None) -> tuple[Override, Override]:
    """What the overrides file says, which the app cannot change, and what the app has saved."""
    overrides = room.decider.config.overrides
    found = {
        each.path == overrides: each.entry for each in dossier.entries if each.person == person
    }
    return found.get(True, NOTHING), found.get(False, NOTHING)
