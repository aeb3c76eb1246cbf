"""The `grade` command in the test's own process, which saves its imports and templates."""

import io
import os
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from unittest.mock import patch

import pytest

from grader.cli.main import main
from tests.support.course import Outcome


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
