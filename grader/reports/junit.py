"""junit.xml: one test case per hand-in, for a CI system's test view."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from grader.messages import Lang, number, translate
from grader.model.result import MAX_SCORE, ClassResults, ReportContext, Result, Status
from grader.reports.file_names import page_paths
from grader.reports.text import clip
from grader.reports.wording import failed_cases, headline, leading_code, mistakes

_NAME_BYTES = 200
_MESSAGE_BYTES = 300
_DETAIL_BYTES = 3000
# GitLab reads no file of 30 MB, so the details of a very large class are shorter.
_ALL_DETAILS_BYTES = 12_000_000


def render_junit(class_results: ClassResults) -> bytes:
    context, results = class_results.context, class_results.results
    room = min(_DETAIL_BYTES, _ALL_DETAILS_BYTES // max(1, len(results)))
    cases = [_case(result, context, room) for result in results]
    outcomes = Counter(child.tag for case in cases for child in case)
    totals = {
        "name": clip(context.title, _NAME_BYTES),
        "tests": str(len(cases)),
        "failures": str(outcomes["failure"]),
        "errors": str(outcomes["error"]),
        "skipped": str(outcomes["skipped"]),
        "time": "0",
    }
    root = Element("testsuites", totals)
    SubElement(root, "testsuite", totals, timestamp=class_results.graded_at).extend(cases)
    indent(root)
    document: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return document + b"\n"


def _case(result: Result, context: ReportContext, room: int) -> Element:
    lang, page = context.lang, page_paths(result.id)[0]
    # GitLab drops all but the first of equal names, and tracks a case from night to night by it.
    name = clip(result.id, _NAME_BYTES)
    if name != result.id:
        name += f" ({page})"
    case = Element("testcase", classname=name, name=name, time="0")
    if result.status is Status.NOT_GRADED or result.score is None:
        cause = result.cause.text(lang) if result.cause else translate("changes.not_graded", lang)
        _explain(SubElement(case, "error", type="not_graded"), cause, [page, cause], room)
        return case
    grade = (
        (result.score, MAX_SCORE) if result.points is None else (result.points, result.max_points)
    )
    score = "/".join(number(each, lang) for each in grade)
    if result.points is None and context.is_marked_by_people:
        SubElement(case, "skipped", message=translate("report.incomplete", lang))
        return case
    if result.points is None and context.pass_mark:
        SubElement(case, "skipped", message=f"{score}: {translate('report.incomplete', lang)}")
        return case
    if result.passed is not False:
        SubElement(case, "system-out").text = clip(
            "\n".join([score, page, *_tasks(result, lang)]), room
        )
        return case
    failure = SubElement(case, "failure", type=leading_code(result) or "below_pass_mark")
    title = ": ".join([score, *(headline(result, each, lang) for each in mistakes(result)[:1])])
    _explain(failure, title, [title, page, *_tasks(result, lang), *_details(result, lang)], room)
    return case


def _explain(element: Element, title: str, lines: list[str], room: int) -> None:
    element.set("message", clip(title, _MESSAGE_BYTES))
    element.text = clip("\n".join(lines), room)


def _tasks(result: Result, lang: Lang) -> list[str]:
    return [
        f"{task.name}: {number(result.points_of(task), lang)}/{number(result.worth_of(task), lang)}"
        for task in result.tasks
        if result.tasks[1:]
    ]


def _details(result: Result, lang: Lang) -> list[str]:
    """What a failure says. More people can read a test view, so it names no hidden case."""
    lines = []
    if result.terms.override is not None:
        lines.append(translate("changes.overridden", lang))
    elif result.terms.late_penalty:
        lines.append(translate("changes.late", lang))
    for finding in mistakes(result):
        lines += filter(None, (finding.message.text(lang), finding.detail))
    failed = failed_cases(case for case in result.cases if not case.hidden)
    return lines + [f"{verdict}: {', '.join(names)}" for verdict, names in failed.items()]
