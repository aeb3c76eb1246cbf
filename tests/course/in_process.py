"""The `grade` command in the test's own process or a fork, which saves imports and templates."""

import io
import multiprocessing
import os
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from unittest.mock import patch

import pytest

from grader.cli.main import main
from tests.support.course import Outcome, finish


def call(folder, *arguments, status=0, env=None):
    """Any exception but the exit fails the test, as a traceback would."""
    with (
        chdir(folder),
        patch.object(sys, "argv", ["grade", *map(str, arguments)]),
        patch.dict(os.environ, env or {}),
        redirect_stdout(io.StringIO()) as stdout,
        redirect_stderr(io.StringIO()) as stderr,
        pytest.raises(SystemExit) as end,
    ):
        main()
    outcome = Outcome(end.value.code, stdout.getvalue(), stderr.getvalue())
    assert outcome.status == status, outcome.stderr
    return outcome


def grade(course, *arguments, **options):
    return call(course.folder, "submissions", "--jobs=1", *arguments, **options)


class Forked:
    """`grade submissions` in a process group of its own, which first calls `prepare`.

    It offers what the tests use of a `subprocess.Popen`.
    """

    def __init__(self, course, prepare, *arguments):
        self._readers, writers = zip(os.pipe(), os.pipe(), strict=True)

        def run():
            os.setsid()
            os.chdir(course.folder)
            sys.argv = ["grade", "submissions", *arguments]
            sys.stdout, sys.stderr = (os.fdopen(each, "w", 1, "utf-8") for each in writers)
            prepare()
            main()

        self._process = multiprocessing.get_context("fork").Process(target=run)
        self._process.start()
        self.pid, self.kill = self._process.pid, self._process.kill
        for each in writers:
            os.close(each)

    def poll(self):
        return self._process.exitcode

    def communicate(self, timeout):
        self._process.join(timeout)
        self.returncode = self._process.exitcode
        self.kill()
        with os.fdopen(self._readers[0], "rb") as out, os.fdopen(self._readers[1], "rb") as errors:
            return out.read().decode(), errors.read().decode()


def grade_forked(course, prepare, *arguments, status=0):
    outcome = finish(Forked(course, prepare, *arguments))
    assert (outcome.status, "Traceback" in outcome.stderr) == (status, False), outcome.stderr
    return outcome
