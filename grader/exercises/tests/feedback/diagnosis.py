"""Decides which inquiries a failing task gets, and what of them its outcome may tell to whom."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from grader.diagnosis.edits.fixing import fix_build
from grader.diagnosis.edits.search import Trial
from grader.exercises.base import Outcome
from grader.exercises.tests.feedback.inquiry import BEYOND_EDITS, Found, Inquiry, Results, Subject
from grader.exercises.tests.records import Example, TestResult, TestsEvidence, Verdict
from grader.languages.causes import with_usual_slip
from grader.languages.editing import Vocabulary
from grader.messages import Message, message
from grader.model.diff import unified_diff
from grader.model.finding import Finding, Severity
from grader.model.fix import SuggestedFix
from grader.model.hand_in import Files
from grader.model.program import Build
from grader.scoring.score import total

_SECONDS_FOR_A_BUILD = 0.5


@dataclass(frozen=True)
class Diagnosis:
    """It is stored, and rests on no test's weight."""

    public: tuple[Found, ...] = ()
    hidden: tuple[Found, ...] = ()
    mended: Files | None = None
    passed: tuple[str, ...] = ()
    """The tests that `mended` passes."""


def diagnose(
    subject: Subject, findings: Sequence[Finding], public: Results, hidden: Results
) -> Diagnosis:
    if any(each.code == "compile_error" and not each.case for each in findings):
        return _for_build(subject, findings, public)
    named = (each.case for each in findings if each.severity is Severity.MISTAKE)
    revealed = (each.revealed.case for each in findings if each.revealed)
    failures = [public[n] for n in named if n and n in public]
    found: tuple[Found, ...] = ()
    if not failures:
        failures = [hidden[n] for n in revealed if n and n in hidden]
    elif _is_for_edits(failures):
        inquiry = Inquiry(subject, public)
        found, mended, passed = inquiry.into(failures)
        if not mended:
            return Diagnosis(found)
        is_whole = len(passed) == len(public)
        after = subject.sitting.run_variant(mended, list(hidden), stop_at_failure=is_whole)
        still = [hidden[each.name] for each in after if each.verdict is not Verdict.PASSED]
        left = {inquiry.function_of(each) for each in public.values() if each.name not in passed}
        # Hidden tests may go on failing only in a function that the fix has not mended.
        if all(e.verdict is not Verdict.PASSED and inquiry.function_of(e) in left for e in still):
            passed += tuple(each.name for each in after if each.verdict is Verdict.PASSED)
            return Diagnosis(found, (), mended, passed)
    if not _is_for_edits(failures):
        return Diagnosis()
    return Diagnosis(found, *Inquiry(subject, {**public, **hidden}).into(failures))


def _is_for_edits(failures: Sequence[TestResult]) -> bool:
    verdicts = {each.verdict for each in failures}
    return Verdict.EQUALS_EVERYTHING not in verdicts and not verdicts <= {*BEYOND_EDITS}


def told(
    diagnosis: Diagnosis, outcome: Outcome, files: Files, shares: Mapping[str, Fraction]
) -> Outcome:
    evidence = outcome.evidence
    assert isinstance(evidence, TestsEvidence)
    public, hidden = diagnosis.public, () if diagnosis.public else diagnosis.hidden
    failures = {each.name: each for each in (*evidence.failures, *evidence.hidden_failures)}

    def placed(finding: Finding, known: Sequence[Found]) -> Finding:
        if finding.revealed:
            return replace(finding, revealed=placed(finding.revealed, hidden))
        if finding.case not in failures:
            return finding
        found = next((each for each in known if each.test == finding.case), None)
        ran = found.ran if found else ()
        if found:
            finding = replace(finding, places=found.places, why=_on_example(found.example))
        return with_usual_slip(finding, files, ran, _unanswered(failures[finding.case or ""]))

    fix = None
    if mended := diagnosis.mended:
        fix = SuggestedFix(
            unified_diff(files, mended),
            total(shares[name] for name in diagnosis.passed),
            tuple(file for file in mended if file not in files),
            all(case.name in diagnosis.passed for case in outcome.cases if not case.hidden),
            rests_on_hidden=bool(diagnosis.hidden),
        )
    symptoms = {each.test for each in public if each.is_symptom}
    causes = (f for f in outcome.findings if f.needs_a_look or f.case not in symptoms)
    return replace(
        outcome,
        findings=tuple(placed(finding, public) for finding in causes),
        evidence=replace(
            evidence,
            example=_best_example(public),
            hidden_example=_best_example(hidden),
        ),
        suggested_fix=fix,
    )


def _best_example(found: Sequence[Found]) -> Example | None:
    """The first that can be stepped through, or else the first."""
    examples = (each.example for each in found if each.example and not each.is_symptom)
    return max(examples, key=lambda example: bool(example.steps), default=None)


def _on_example(example: Example | None) -> tuple[Message, ...]:
    """One call that is smaller than the test's. A longer example is left to the page."""
    if not example or example.result.name == example.test or len(example.result.calls) != 1:
        return ()
    return (message("tests.smaller", call=example.result.call),)


def _unanswered(result: TestResult) -> list[str]:
    """The function that has given the test nothing."""
    is_nothing = result.got in ("None", "null") or "NoneType" in result.message
    return [result.call.partition("(")[0].rpartition(".")[2]] if is_nothing else []


def _for_build(subject: Subject, findings: Sequence[Finding], public: Results) -> Diagnosis:
    trials = _BuildTrials(subject, list(public))
    if not (fixed := fix_build(trials, {}, Build(False, tuple(findings)))):
        return Diagnosis()
    changed = {file.path: file for file in fixed.fix.files}
    mended = tuple(changed.get(file.path, file) for file in subject.files)
    if not (trials.passed and subject.is_allowed(mended)):
        return Diagnosis()
    return Diagnosis(mended=mended, passed=trials.passed)


class _BuildTrials:
    def __init__(self, subject: Subject, public: Sequence[str]) -> None:
        self._sitting, self._lab = subject.sitting, subject.sitting.lab()
        self.files, self.public, self.vocabulary = subject.files, public, Vocabulary()
        self.key: object = None
        self.passed: tuple[str, ...] = ()

    def build(self, files: Files) -> Build:
        return self._lab.build(files) or Build(False)

    def run(self, files: Files, case: str) -> Trial[str]:
        (result,) = self._sitting.run_variant(files, [case], seconds=_SECONDS_FOR_A_BUILD)
        return Trial(case, result.verdict is Verdict.PASSED)

    def score(self, files: Files) -> tuple[float, bool]:
        """It is worked out later, from `passed` and the weights of that time."""
        results = self._sitting.run_variant(files)
        self.passed = tuple(each.name for each in results if each.verdict is Verdict.PASSED)
        return 0, False
