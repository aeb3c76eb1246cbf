"""What there is to say about compiling a hand-in, beside its tests' verdicts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.exercises.tests.java.building import Built
from grader.exercises.tests.java.plan import JavaTest
from grader.exercises.tests.records import TestResult, Verdict
from grader.languages import build_findings
from grader.languages.java.compiling import generator_in
from grader.languages.registry import LANGUAGES
from grader.messages import message
from grader.model.finding import Finding, Severity
from grader.model.program import Build


def build_of(
    built: Built, results: Sequence[TestResult], only_alone: Sequence[JavaTest], release: str
) -> Build:
    """`only_alone` has the tests that failed after the others of their class, but not alone."""
    # An error in a file that no test needs is no mistake.
    is_costly = any(result.verdict is Verdict.NOT_COMPILED for result in results)
    findings = [*_on_compiling(built, is_costly, release)]
    if built.other_package is not None:
        text = message("junit.other_package" if built.other_package else "junit.no_package")
        findings.append(Finding("signature", text, message("junit.hint_package"), Severity.REMARK))
    if test := next((each for each in only_alone if not each.hidden), None):
        text, hint = message("junit.only_alone", test=test.name), message("junit.hint_only_alone")
        findings.append(Finding("static_state", text, hint, Severity.REMARK, case=test.name))
    used = tuple(file.path for file in built.sources)
    return Build(bool(built.classes), tuple(findings), used, release)


def _on_compiling(built: Built, is_costly: bool, release: str) -> Iterator[Finding]:
    sources = built.sources
    if (built.errors or built.passed_over) and (library := generator_in(sources, not is_costly)):
        yield library
    elif is_costly and built.errors[0].location.line:
        finding = build_findings.compile_errors(built.errors, sources, LANGUAGES["java"], release)
        if built.classes and finding.code == "compile_error":
            place = built.errors[0].location
            text = message("junit.partly_compiled", path=place.path, line=place.line)
            finding = replace(finding, message=text)
        yield finding
    elif is_costly:
        yield build_findings.compiler_overwhelmed()
    elif built.passed_over:
        place = built.passed_over[0].location
        line = build_findings.line_at(place, sources)
        is_import = re.search(r"\bimport\b|@", line)
        remark = build_findings.unused_import if is_import else build_findings.unguarded_code
        yield remark(place, sources)
