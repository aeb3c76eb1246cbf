"""Collects and runs the tests on one hand-in, and tells the grader of each step."""

from __future__ import annotations

import os
import unittest
from collections import Counter
from collections.abc import Iterator
from dis import get_instructions
from functools import cache
from time import process_time
from types import CodeType
from typing import Any, NoReturn

import pytest
from _pytest.assertion import rewrite

from grader.languages.python.guest import link

from ..wire.folders import TEMP, WORK, Folders
from ..wire.peer import to_json
from ..wire.proxies import is_mirror, is_remote
from ..wire.unpatched import *  # noqa: F403
from .explaining import Comparison, explain, missing
from .hand_in import RemoteHandIn
from .imports import Imports, Missing
from .permits import Unfit
from .session import session_for
from .surroundings import Surroundings
from .transcript import MAX_TEXT

Record = dict[str, Any]
_LET_THROUGH = (KeyboardInterrupt, SystemExit, MemoryError, Unfit, pytest.exit.Exception)
"""What pytest does not take for a test's failure. Any other error is ours."""
_NOT_COLLECTED = {"verdict": "failed", "message": "pytest did not collect this test"}


class Examination:
    """Also a plugin of pytest."""

    def __init__(self, line: link.Link, job: Record, folders: Folders, sources: list[str]) -> None:
        self._line, self._job, self._root = line, job, folders.roots[WORK]
        self._hand_in = RemoteHandIn(line, job, folders, Surroundings(sources), self._abort)
        self._imports = Imports(self._hand_in, job, self._root)
        shown = {self._root + os.sep: "", self._root: ".", folders.roots[TEMP]: "~"}
        self._concealed = [(to_json(folder)[1:-1], text) for folder, text in shown.items()]
        self._uncollected: dict[str, Record] = {}
        self._comparison: Comparison | None = None
        self._failure: Record | None = None
        self._outcomes: set[str] = set()
        self._hand_in.begin("")
        self._explain_comparison = rewrite._call_reprcompare
        vars(rewrite)["_call_reprcompare"] = self._note_comparison

    def run(
        self, work: str, temp: str, sources: dict[str, str], warm: pytest.Session | None
    ) -> None:
        began = process_time()
        try:
            session = session_for(work, temp, sources, self._job["files"], warm)
        except BaseException as error:  # Of a conftest.py, which may import the hand-in.
            self._abort({"error": error.__cause__ or error})
        try:
            session.config.pluginmanager.register(self)
            tests = self._collect(session, began)
            following = [None, *(item for _, item in reversed(tests) if item)]
            for test, item in tests:
                if item:
                    following.pop()
                    self._say("result", record=self._run(item, following[-1], *test))
                else:
                    self._say("result", record=self._why_uncollected(test[0]))
        except _LET_THROUGH as error:
            self._abort({"error": error})
        if self._hand_in.permits.is_survey:
            self._sum_up()

    def _sum_up(self) -> None:
        permits, imports = self._hand_in.permits, self._imports
        with self._hand_in.aside():
            witnesses = self._hand_in.equality.chosen_witnesses()
        self._say(
            "done",
            permits=sorted(permits.around_tests),
            witnesses=witnesses,
            starred=imports.starred,
            asked={path: sorted(names) for path, names in imports.asked.items()},
            opened=sorted(name.removeprefix(WORK) for name in self._hand_in.opened),
        )

    def _collect(
        self, session: pytest.Session, began: float
    ) -> list[tuple[Any, pytest.Item | None]]:
        """Each test's node, position and permits, with its item."""
        paths = [os.path.join(self._root, path) for path in self._job["files"]]
        try:
            collected: list[Any] = list(session.perform_collect(paths))
        except pytest.UsageError:  # A conftest.py has failed, and the hook has heard of that.
            collected = []
        self._imports.is_collecting = False
        # Every conftest.py is known now, and pytest asks this eight times for each test.
        vars(session)["gethookproxy"] = cache(session.gethookproxy)
        counts: Counter[str] = Counter()
        by_position = {}
        for item in collected:
            counts[function := item.nodeid.partition("[")[0]] += 1
            by_position[function, counts[function]] = item
        if (tests := self._job["tests"]) is None:
            tests = [(item.nodeid, position, ()) for (_, position), item in by_position.items()]
            seconds = process_time() - began
            self._say("collected", tests=tests, failures=self._uncollected, seconds=seconds)
        else:
            self._say("collected")
        by_node = {item.nodeid: item for item in collected}
        # A parameter's name may come from the hand-in, and so differ from the model's.
        return [
            (test, by_node.get(test[0]) or by_position.get((test[0].partition("[")[0], test[1])))
            for test in tests
        ]

    def _why_uncollected(self, node: str) -> Record:
        file = node.partition("::")[0]
        return self._uncollected.get(file) or self._uncollected.get("", _NOT_COLLECTED)

    def _run(
        self, item: pytest.Item, after: Any, node: str, position: int, permits: list[str]
    ) -> Record:
        hand_in, began = self._hand_in, process_time()
        hand_in.begin(f"{node.partition('[')[0]} {position}")
        hand_in.permits.in_test = set(permits)
        self._failure, self._comparison, self._outcomes = None, None, set()
        if self._imports.lacking and (name := next(_missing_names(item), None)):
            hand_in.transcript.flaw = "missing", name
        sent = hand_in.sent
        vars(item)["location"] = node, 0, ""  # Reports would look it up in the source.
        item.ihook.pytest_runtest_protocol(item=item, nextitem=after)
        if hand_in.permits.is_survey and hand_in.sent == sent:
            self._refuse_if_standard(item)
        record = self._verdict()
        if hand_in.permits.is_survey:
            timeout = item.get_closest_marker("timeout")
            record["survey"] = {
                "is_counted": "skipped" not in self._outcomes or "failed" in self._outcomes,
                "permits": sorted(hand_in.permits.in_test),
                "script": hand_in.recorder.script,
                "seconds": process_time() - began,
                "timeout": timeout and (timeout.args or [timeout.kwargs.get("timeout")])[0],
            }
        return record

    def _refuse_if_standard(self, item: Any) -> None:
        """A test that has asked the model nothing may have tried the standard library instead."""
        code = getattr(getattr(item, "function", None), "__code__", None)
        if code and (name := self._imports.standard_among(code.co_names)):
            cause = f"the model takes {name} from the standard library, so import it by name"
            self._hand_in.transcript.flaw = "refused", cause

    def _verdict(self) -> Record:
        transcript = self._hand_in.transcript
        record: Record = {"verdict": "passed"}
        permits = self._hand_in.permits
        if self._outcomes != {"passed"}:
            record = self._failure or {"verdict": "failed", "message": "the test was skipped"}
        elif not (permits.is_survey or "== anything" in permits.in_test):
            with self._hand_in.aside():
                if culprit := self._hand_in.equality.culprit():
                    record = {"verdict": "equals_everything", "message": culprit[:MAX_TEXT]}
        if flaw := transcript.flaw:
            verdict = "failed" if flaw[0] == "refused" else flaw[0]
            record = record | {"verdict": verdict, "message": flaw[1]}
            if module := self._imports.lacking.get(flaw[1]) if verdict == "missing" else None:
                record |= missing(module, flaw[1]) or {}
        return record | {"output": transcript.output, "has_copied": self._hand_in.has_copied}

    def _abort(self, cause: Record) -> NoReturn:
        """Gives up this test or file, since the conversation cannot go on."""
        hand_in = self._hand_in
        hand_in.transcript.note_output(cause.get("printed", ""))
        calls = [call.text for call in hand_in.notation.calls if call.is_action]
        record: Record = {"verdict": "crashed", "calls": calls, "output": hand_in.transcript.output}
        record["call"] = hand_in.notation.running or "".join(calls[-1:])
        record["is_aside"] = hand_in.is_aside
        if (error := cause.get("error")) is not None:
            if account := hand_in.transcript.account_of(error):
                record |= explain(error, None, hand_in, self._root)
            else:
                record["verdict"] = "memory_limit" if isinstance(error, MemoryError) else "crashed"
                text = repr(error.args) if not (account or is_remote(error)) else ""
                record["message"] = f"{type(error).__name__}{text}"[:MAX_TEXT]
        self._say("aborted", record=record)
        os._exit(0)

    def _say(self, event: str, **fields: object) -> None:
        """Without the names of the scratch folders, which differ from run to run."""
        line = to_json({"event": event, **fields})
        for folder, shown in self._concealed:
            line = line.replace(folder, shown)
        self._line.send(line)

    def _note_comparison(self, signs: Any, results: Any, texts: Any, operands: Any) -> str:
        """A failing `assert` calls it for each of its comparisons, also for those that hold."""
        for index, sign in reversed(list(enumerate(signs))):
            if results[index] is False:
                self._comparison = sign, *operands[index : index + 2]
        return self._explain_comparison(signs, results, texts, operands)

    @pytest.hookimpl
    def pytest_collectstart(self, collector: pytest.Collector) -> None:
        if isinstance(collector, pytest.Module):
            self._say("collecting", file=collector.nodeid)

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, collector: Any, name: str, obj: Any) -> list[Any] | None:
        """Nothing of the hand-in is a test."""
        if is_mirror(obj) and obj.__module__ == collector.module.__name__:
            is_case = any(base.__name__ == unittest.TestCase.__name__ for base in obj.__mro__)
            if is_case or collector.classnamefilter(name):
                cause = f"{name} extends a class of the hand-in, which could replace its assertions"
                raise TypeError(cause)
        return [] if is_remote(obj) or type(obj) is Missing else None

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self) -> Any:
        self._hand_in.permits.is_in_test = True
        try:
            return (yield)
        finally:
            self._hand_in.permits.is_in_test = False

    @pytest.hookimpl
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        is_subtest = hasattr(report, "context")
        self._outcomes.add("passed" if is_subtest and report.skipped else report.outcome)

    @pytest.hookimpl
    def pytest_exception_interact(self, node: Any, call: pytest.CallInfo[Any]) -> None:
        error = call.excinfo.value if call.excinfo else Unfit()
        if call.when == "collect":
            if type(error).__name__ in ("CollectError", "ConftestImportFailure"):
                error = error.__cause__ or error
            file = node.nodeid.partition("::")[0] if node.path.is_file() else ""
            record = explain(error, self._comparison, self._hand_in, self._root)
            self._uncollected[file] = record | {"output": self._hand_in.transcript.output}
        elif self._failure is None:
            self._failure = explain(error, self._comparison, self._hand_in, self._root)


def _missing_names(item: Any) -> Iterator[str]:
    """Those that the test names or has as parameters. It may never use one, as in `callable`."""
    function = getattr(item, "function", None)
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__  # type: ignore[union-attr]
    names, codes = getattr(function, "__globals__", {}), [getattr(function, "__code__", None)]
    values = list(getattr(getattr(item, "callspec", None), "params", {}).values())
    for code in codes:
        if code is not None:
            values += [names.get(name) for name in _globals_of(code, names)]
            codes += [each for each in code.co_consts if isinstance(each, CodeType)]
    return (repr(value) for value in values if type(value) is Missing)


def _globals_of(code: CodeType, names: dict[str, object]) -> list[str]:
    if not any(type(names.get(name)) is Missing for name in code.co_names):
        return []
    return [each.argval for each in get_instructions(code) if each.opname == "LOAD_GLOBAL"]
