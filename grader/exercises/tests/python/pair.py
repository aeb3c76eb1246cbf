"""One examiner and one guest, from their start to their end: some tests of one program."""

import re
from base64 import b64decode
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

import msgspec

from grader.errors import GraderFailure
from grader.exercises.tests.engine import Work
from grader.exercises.tests.material import CourseFiles
from grader.exercises.tests.python.layout import TESTS_PACKAGE
from grader.exercises.tests.python.plan import Part, PythonTest
from grader.exercises.tests.python.relay import Event, Relay
from grader.exercises.tests.python.wire.folders import TEMP, WORK
from grader.exercises.tests.records import TestResult, Verdict
from grader.model.command import Scratch
from grader.runner.own_files import scratch_for
from grader.runner.workbench import Workbench

_COMPILING_SECONDS = 120
_READS_THE_CLOCK = re.compile(rb"^\s*(?:import [\w, ]*\btime\b|from time )", re.MULTILINE)
_READS_SOURCES = re.compile(rb"getsource|__file__|\.py['\"]")
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]{4,16}\b")


class Suite:
    """The course's files for the public tests, or for the hidden ones."""

    def __init__(self, bench: Workbench, files: CourseFiles, modules: Mapping[str, str]) -> None:
        self.bench, self.modules = bench, modules
        # A copy of the solution or the starter beside the tests must never take its place.
        self.files = {f.path: f.content for f in files if f.path not in modules.values()}
        self.sources = {path: text for path, text in self.files.items() if path.endswith(".py")}
        self.data_files = [path for path in self.files if path not in self.sources]
        self.reads_the_clock = any(map(_READS_THE_CLOCK.search, self.sources.values()))
        self.reads_sources = any(map(_READS_SOURCES.search, self.sources.values()))

    @cached_property
    def compiled(self) -> dict[str, bytes]:
        """By the course's Python, in a process that meets no hand-in."""
        with closing(Relay(self.bench, _examiners_folder(self.sources), None)) as relay:
            relay.give({"compile": list(self.sources), "modules": list(self.modules)})
            relay.allow(_COMPILING_SECONDS, 0)
            answer = relay.next_event()
        if answer["event"] != "compiled":
            raise GraderFailure(f"the tests could not be compiled: {answer['record']['verdict']}")
        return {path: b64decode(content) for path, content in answer["files"].items()}


class Pair:
    def __init__(
        self,
        suite: Suite,
        work: Work,
        files: Sequence[str],
        part: Part | None = None,
        tests: Sequence[PythonTest] = (),
        without_trials: bool = False,
        has_examiner: bool = True,
    ) -> None:
        """With no `part`, the work is the model, and all tests in `files` are surveyed."""
        self._own = own = {file.path: whole_characters(file.text) for file in work.sources}
        asked = filter(None, suite.modules.values())
        paths = {path: found for path in asked if (found := work.paths.get(path, path)) in own}
        shared = part.shared_files if part else suite.data_files
        # To be read, as by a test that looks for a forbidden word. The examiner never runs them.
        readable = paths if suite.reads_sources else {}
        copies = {path: own[found].encode() for path, found in readable.items()}
        self.relay = Relay(
            suite.bench,
            _examiners_folder(suite.files | suite.compiled | copies) if has_examiner else None,
            _guests_folder(work, paths, {path: suite.files[path] for path in shared}),
        )
        working, temp, root = self.relay.folders
        places = {WORK + path: root + found for path, found in readable.items()}
        for_examiner = {
            "files": files,
            "sources": list(suite.sources),
            "modules": suite.modules,
            "shared": shared,
            "places": places | {WORK: working, TEMP: temp},
            "permits": part and part.permits,
            "witnesses": part.witnesses if part else {},
            "starred": part.starred if part else {},
            "tests": part and [(test.node, test.position, test.permits) for test in tests],
        }
        for_guest = {
            "sources": own,
            "paths": paths,
            "modules": list(suite.modules),
            "is_model": part is None,
            "without_trials": without_trials,
            "skips_pauses": not suite.reads_the_clock,
        }
        self.relay.give(*[for_examiner] * has_examiner, for_guest)

    def collect(self, seconds: float, round_trips: int) -> tuple[str, Event]:
        """The file that was collected last, and the event that has ended the collection."""
        file = ""
        while (event := self.next_event(seconds, round_trips))["event"] == "collecting":
            file = event["file"]
        return file, event

    def next_event(self, seconds: float, round_trips: int) -> Event:
        """After the collection it is a test's `result`, unless the two cannot go on."""
        self.relay.allow(seconds, round_trips)
        return self.relay.next_event()

    def result(self, name: str, record: Mapping[str, Any]) -> TestResult:
        if record["verdict"] == Verdict.PASSED and not record["output"]:
            return TestResult(name, Verdict.PASSED)
        result = msgspec.convert(_tidied({**record, "name": name}), TestResult)
        trace = tuple(place for place in result.trace if place.path in self._own)
        return replace(result, name=name, trace=trace)

    def close(self) -> None:
        self.relay.close()


def _examiners_folder(files: Mapping[str, bytes]) -> Scratch:
    placed = ((f"{TESTS_PACKAGE}/{path}", content) for path, content in files.items())
    return Scratch(tuple(placed), TESTS_PACKAGE)


def _guests_folder(work: Work, paths: Mapping[str, str], given: Mapping[str, bytes]) -> Scratch:
    """The tests' data files lie in the folder that it works in."""
    scratch = scratch_for(next(iter(paths.values()), ""), work.sources, work.data)
    files = dict(scratch.files)
    files |= {str(PurePosixPath(scratch.working_folder, path)): given[path] for path in given}
    return replace(scratch, files=tuple(files.items()))


def _tidied(value: Any) -> Any:
    """Without the addresses of objects, which differ from run to run."""
    if isinstance(value, dict):
        return {key: _tidied(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_tidied(each) for each in value]
    return whole_characters(_ADDRESS.sub("", value)) if isinstance(value, str) else value


def whole_characters(text: str) -> str:
    return text.encode("utf-8", "replace").decode()
