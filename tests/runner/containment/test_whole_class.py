"""A whole class: in each sandbox, on a busy machine, and with accidents."""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from functools import cache, partialmethod

import pytest

from grader.grading.job import Grader
from grader.languages import registry
from grader.runner.sandboxes.docker.sandbox import DockerSandbox
from tests.runner.containment.court import SANDBOXES, real_sandbox
from tests.runner.containment.culprits import LANGUAGES, culprit
from tests.runner.sandboxes.docker.engines import Relay, eventually, require_engine
from tests.support.course import ROOT, Course, correct, finish
from tests.support.grading import default_suite, grade, verdicts
from tests.support.intake import read_hand_in
from tests.support.sheet import JAVA_PATH, java_text, needs_jdk, python_text

SAMPLES = ROOT / "submissions"
SPIN = "import time\nend = time.monotonic() + 200\nwhile time.monotonic() < end: pass"
FAULTY = {"python": "mila", "java": "leon"}


def grades_in(course):
    return {
        name: (entry["score"], [(maze["verdict"], maze["walks"]) for maze in entry["mazes"]])
        for name, entry in course.results().items()
    }


def sample_grades(folder, sandbox):
    """On the whole suite. No grade rests on the diagnosis, which would take most of the time."""
    course = Course(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Grader, "grade", partialmethod(Grader.grade, diagnose=False))
        course.grade_here(SAMPLES, sandbox=sandbox, jobs=os.cpu_count(), force=True)
    assert json.loads((course.out / "results.json").read_bytes())["sandbox"] == sandbox
    return grades_in(course)


@pytest.fixture(scope="module")
def unsandboxed(tmp_path_factory):
    return sample_grades(tmp_path_factory.mktemp("unsandboxed"), "none")


@cache
def diagnosed(language, sandbox):
    grids = [maze.grid for maze in default_suite().mazes[:8]]
    faulty = read_hand_in(SAMPLES / FAULTY[language])
    return grade(faulty, grids, real_sandbox(sandbox, [language]))


@contextmanager
def busy_cores():
    spinners = [subprocess.Popen([sys.executable, "-c", SPIN]) for _ in range(os.cpu_count())]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


@needs_jdk
@pytest.mark.parametrize("sandbox", SANDBOXES)
def test_the_sample_class_gets_the_same_grades_in_a_sandbox(sandbox, unsandboxed, tmp_path):
    real_sandbox(sandbox)
    assert sample_grades(tmp_path, sandbox) == unsandboxed
    with busy_cores():
        assert sample_grades(tmp_path, sandbox) == unsandboxed


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("sandbox", SANDBOXES)
def test_a_faulty_hand_in_is_traced_and_mended_as_without_a_sandbox(sandbox, language, monkeypatch):
    monkeypatch.setattr(registry.LANGUAGES[language].editing(), "TRIES", 30)
    graded = diagnosed(language, sandbox)
    assert graded.evidence["maze"].counter_example.trace
    assert graded.result.suggested_fix.score == 100
    assert graded == diagnosed(language, "none")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("sandbox", SANDBOXES)
def test_one_recursive_call_per_step_passes_the_largest_maze(sandbox, language):
    largest = max((maze.grid for maze in default_suite().mazes), key=lambda grid: len(grid.text))
    graded = grade(culprit(language), [largest], real_sandbox(sandbox, [language]))
    assert verdicts(graded) == ["passed"]
    assert graded.result.cases[0].steps > 2000


@pytest.fixture
def relay():
    require_engine()
    DockerSandbox().toolchain("python")
    with closing(Relay()) as relay:
        yield relay


def through(relay):
    return {"DOCKER_HOST": relay.host}


def class_of(size, folder):
    return Course.create(folder, **{f"s{number}": correct(number) for number in range(size)})


def test_a_hand_in_takes_no_container_of_its_own_and_no_jdk_on_the_host(relay, tmp_path):
    env = through(relay) | {"PATH": str(tmp_path), "JAVA_HOME": ""}
    containers = []
    for size in (1, 3):
        course = class_of(size, tmp_path / str(size))
        for number in range(size):
            course.write(f"submissions/j{number}/{JAVA_PATH}", java_text(seed=number))
        assert "Sandbox: docker" in course.grade("--jobs=1", env=env).stdout
        assert list(course.scores().values()) == [100] * 2 * size
        assert not relay.remaining()
        containers.append(len(relay.made))
        relay.made.clear()
    assert containers[1] <= containers[0]


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_container_outlives_the_grader(relay, tmp_path, ending):
    course = Course.create(tmp_path, ada=python_text(before="import time; time.sleep(60)"))
    course.configure("[limits]\nseconds = 100")
    running = threading.Event()
    relay.on_data = lambda data: b"run " in data and running.set()
    with course.start("submissions", "--sandbox=docker", env=through(relay)) as process:
        try:
            assert running.wait(100)
            assert relay.remaining()
            os.killpg(process.pid, ending)
        finally:
            assert finish(process).status != 0
    assert eventually(lambda: not relay.remaining())


def cut_in_the_second_hand_in(relay, then=lambda: None):
    loads = []

    def watch(data):
        if data.startswith(b"referee "):
            loads.append(data)
        elif b"run " in data and len(loads) == 2:
            relay.on_data = lambda data: None
            relay.cut()
            then()

    relay.on_data = watch
    return loads


def test_when_the_engine_stops_nobody_gets_a_zero(relay, tmp_path):
    course = class_of(3, tmp_path)
    cut_in_the_second_hand_in(relay)
    outcome = course.grade("--sandbox=docker", "--jobs=1", env=through(relay), status=1)
    assert course.scores() == {"s0": 100, "s1": None, "s2": None}
    assert "Docker engine" in outcome.stdout
    relay.resume()
    assert course.grade("--sandbox=docker", env=through(relay)).runs.keys() == {"s1", "s2"}
    assert list(course.scores().values()) == [100] * 3


def test_when_the_engine_comes_back_the_hand_in_is_retried(relay, tmp_path):
    course = class_of(3, tmp_path)
    loads = cut_in_the_second_hand_in(relay, then=relay.resume)
    course.grade("--sandbox=docker", "--jobs=1", env=through(relay))
    assert len(loads) == 2
    assert list(course.scores().values()) == [100] * 3


@needs_jdk
def test_the_whole_grader_in_a_container_uses_the_embedded_sandbox(unsandboxed, tmp_path):
    require_engine()
    if not (image := os.environ.get("MAZE_GRADER_TEST_IMAGE")):
        pytest.skip("set MAZE_GRADER_TEST_IMAGE to an image of the Dockerfile's target `grader`")
    options = ["--rm", "--network=none", "--cap-drop=ALL", f"--user={os.getuid()}"]
    some = ("ada", "bruno", "chiara", "quentin")
    options += [f"--volume={SAMPLES / name}:/submissions/{name}:ro" for name in some]
    options += [f"--volume={tmp_path}:/course"]
    command = ["docker", "run", *options, image, "grade", "/submissions"]
    finished = subprocess.run(command, capture_output=True, text=True, timeout=200)
    assert finished.returncode == 0, finished.stderr
    assert "Sandbox: landlock" in finished.stdout
    assert grades_in(Course(tmp_path)) == {name: unsandboxed[name] for name in some}
