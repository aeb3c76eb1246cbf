"""The pages of a hand-in: the student's, the TA's and the self-check's. Each is one whole file."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Protocol

from markupsafe import Markup

from grader.languages.registry import LANGUAGES, language_of
from grader.messages import case_words
from grader.model.result import Evidence, ReportContext, Result, sources_of
from grader.model.run import Location
from grader.reports.audience import for_staff, for_student
from grader.reports.file_names import page_paths
from grader.reports.listing import Sources
from grader.reports.rendering import assets, render
from grader.reports.task_view import Part, TaskView, Work, render_source
from grader.reports.wording import looks, mistakes, on_task

MAX_FINDINGS, MAX_FINDINGS_OF_ALL_TASKS = 12, 36
ROOM = 400_000
_NOT_BUILT = ("compile_error", "newer_version")
_ASSETS = ("base.css", "page.css", "code.css", "source.js", "page.js")


class DrawnTask(Protocol):
    """What the pages need of a task."""

    name: str

    @property
    def kind(self) -> str: ...

    @property
    def evidence_type(self) -> type[Any]: ...

    def view(self) -> TaskView[Any]: ...


def render_pages(
    sheet: Iterable[DrawnTask],
    result: Result,
    evidence: Mapping[str, Evidence],
    context: ReportContext,
) -> dict[str, bytes]:
    """The student's and the TA's page, by their paths in the output folder."""
    pages = _Pages(sheet, evidence, context)
    evidence = pages.evidence
    shown, shown_evidence = for_student(result, evidence, context)
    whole = for_staff(result)
    work = staff_work = pages.work(shown, shown_evidence)
    is_whole = (shown.findings, shown.cases) == (whole.findings, whole.cases)
    if result.suggested_fix or not is_whole or shown_evidence != evidence:
        staff_work = pages.work(whole, evidence, staff=True)
    student_path, staff_path = page_paths(result.id)
    notes = {"looks": looks(result, context.lang), "unread": _unread(whole, evidence)}
    return {
        student_path: pages.page(shown, work),
        staff_path: pages.page(whole, staff_work, staff=True, **notes),
    }


def _unread(result: Result, evidence: Mapping[str, Evidence]) -> Location | None:
    """Where the grader cannot parse a program that has run, and so names no place for a mistake."""
    for task in sorted({each.task for each in mistakes(result)} & evidence.keys()):
        own = (each for each in mistakes(result) if each.task == task)
        if not any(each.places or each.code in _NOT_BUILT for each in own):
            for file in evidence[task].sources:
                language = LANGUAGES.get(language_of(file.path) or "")
                if line := language and language.unreadable_line(file.text):
                    return Location(file.path, line)
    return None


def render_check_page(
    sheet: Iterable[DrawnTask],
    result: Result,
    evidence: Mapping[str, Evidence],
    context: ReportContext,
    passed: bool | None,
    verdict: str,
) -> bytes:
    """Shows the terminal's `verdict` in place of a score. With `passed` None it is neutral."""
    pages = _Pages(sheet, evidence, context)
    shown, evidence = for_student(result, pages.evidence, context)
    return pages.page(shown, pages.work(shown, evidence, points=False), check=(passed, verdict))


class _Pages:
    def __init__(
        self, sheet: Iterable[DrawnTask], evidence: Mapping[str, Evidence], context: ReportContext
    ) -> None:
        self._tasks, self._context = {task.name: task for task in sheet}, context
        self._views = {name: task.view() for name, task in self._tasks.items()}
        self.evidence = {n: task.evidence_type() for n, task in self._tasks.items()} | {**evidence}
        self._files = sources_of(evidence)
        self._sources = Sources(self._files)
        words = case_words((task.kind for task in self._tasks.values()), context.lang)
        self._values = {"context": context, "sources": self._sources, "words": words}

    def work(
        self,
        result: Result,
        evidence: Mapping[str, Evidence],
        *,
        staff: bool = False,
        points: bool = True,
    ) -> Markup:
        """Each task's findings and its own part, and then the source that no task has shown."""
        lang, shows_hidden = self._context.lang, staff or self._context.release_hidden
        count = len(result.tasks) or 1
        most = max(1, min(MAX_FINDINGS, MAX_FINDINGS_OF_ALL_TASKS // count))
        drawn = []
        for number, task in enumerate(result.tasks, start=1):
            own = on_task(result, task)
            work = Work(
                replace(own, findings=own.findings[:most]),
                evidence[task.name],
                self._sources,
                lang,
                shows_hidden,
                shows_points=points,
                anchor=f"task-{number}",
                room=ROOM // count,
            )
            drawn.append((work, self._views[task.name].draw(work), len(own.findings[most:])))
        of_no_task = [each for each in result.findings if not each.task and len(drawn) != 1]
        general = replace(result, findings=tuple(of_no_task[:most])).with_fixes(())
        told = general.findings + tuple(f for work, *_ in drawn for f in work.result.findings)
        source = self._source(replace(result, findings=told), [part for _, part, _ in drawn])
        values = {"drawn": drawn, "general": general, "no_part": Part(Markup()), "source": source}
        return render("work.html", lang, **self._values, **values, staff=staff, points=points)

    def _source(self, result: Result, parts: Sequence[Part]) -> Markup:
        listed = {file.path for part in parts for file in part.listed}
        files = [file for file in self._files if file.path not in listed]
        wanted = [line for part in parts for line in part.lines]
        at = next((finding.location for finding in mistakes(result)), None)
        note = (at, "finding") if at else None
        return render_source(result, self._sources, files, self._context.lang, wanted, note)

    def page(self, result: Result, work: Markup, **options: object) -> bytes:
        of_tasks = dict.fromkeys(name for view in self._views.values() for name in view.assets)
        page = render(
            "page.html",
            self._context.lang,
            **{
                "staff": False,
                "looks": (),
                "unread": None,
                "check": None,
                **self._values,
                **options,
            },
            assets=assets(*_ASSETS, *of_tasks),
            result=result,
            work=work,
        )
        return page.encode()
