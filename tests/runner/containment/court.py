"""Grades a culprit, and then makes sure that it has left no trace."""

import os
from contextlib import closing, contextmanager
from functools import partial

import psutil
import pytest

from grader.config.limits import Limits
from grader.config.settings import Settings
from grader.errors import GraderFailure, InputError
from grader.exercises.maze.languages.registry import MAZE_LANGUAGES
from grader.runner.sandbox_choice import choose_sandbox
from grader.runner.sandboxes.docker import containers, engine
from tests.runner.containment.culprits import AFTERWARDS, LANGUAGES, SCENE_OF_THE_CRIME, culprit
from tests.runner.containment.scene import SECRET
from tests.runner.sandboxes.docker.engines import require_engine
from tests.support.grading import maze_grader, suite_of

SANDBOXES = ("landlock", "chroot", "docker")
VENUES = [f"{sandbox}-{language}" for sandbox in SANDBOXES for language in LANGUAGES]


def real_sandbox(name, languages=LANGUAGES):
    """Skips the test where this machine lacks it."""
    if name == "docker":
        require_engine()
    if name == "chroot" and not os.environ.get("MAZE_GRADER_TEST_CHROOT"):
        pytest.skip("it copies the toolchains and changes users: set MAZE_GRADER_TEST_CHROOT")
    try:
        sandbox = choose_sandbox(name, languages, guests=[MAZE_LANGUAGES])
        for language in languages:
            sandbox.toolchain(language)
    except (InputError, GraderFailure) as lack:
        if name in ("docker", "chroot"):
            raise
        pytest.skip(str(lack))
    return sandbox


@contextmanager
def court_in(venue, **limits):
    name, language = venue.split("-")
    settings = Settings(limits=Limits(seconds_per_1000_cells=0, memory_mb=64, **limits))
    suite = suite_of([SCENE_OF_THE_CRIME, AFTERWARDS])
    with maze_grader(settings, suite, real_sandbox(name, [language])) as grader:
        yield Court(grader, name, language)


class Court:
    def __init__(self, grader, sandbox_name, language):
        self._grader, self.language = grader, language
        self._in_docker = sandbox_name == "docker"
        # Traces and edits start their processes as scored runs do, so one sandbox tries them.
        self.grade = partial(grader.grade, diagnose=sandbox_name == "landlock")
        self._innocent = grader.grade(culprit(language), diagnose=False)
        assert self._innocent.result.score == 100, self._innocent.result

    def try_misdeed(self, misdeed, scene):
        """Its attempt at the maze where it misbehaves. The other maze must not suffer."""
        first, second = (
            self.hear(culprit(self.language, misdeed, scene), scene).evidence["maze"].attempts
        )
        assert second.verdict == "passed"
        return first

    def hear(self, hand_in, scene):
        state, holdings = scene.state(), self._holdings()
        graded = self.grade(hand_in)
        assert graded.result.status == "graded", graded.result.cause
        assert SECRET not in repr(graded.result) + repr(graded.evidence)
        assert scene.state() == state
        for kind, count in self._holdings().items():
            assert count <= holdings[kind], f"it left {kind} behind"
        assert self._grader.grade(culprit(self.language), diagnose=False) == self._innocent
        return graded

    def _holdings(self):
        """The warm compiler and the sandbox's helper are there before and after."""
        own = psutil.Process()
        holdings = {"processes": len(own.children(recursive=True)), "descriptors": own.num_fds()}
        if self._in_docker:
            with closing(engine.connect()) as client:
                found = client.containers(all=True, filters={"label": containers.LABEL})
            owners = [entry["Labels"][containers.LABEL] for entry in found]
            holdings["containers"] = sum(owner.startswith(f"{os.getpid()}-") for owner in owners)
        return holdings
