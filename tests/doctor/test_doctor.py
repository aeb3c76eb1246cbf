"""`grade doctor`, as its user calls it."""

import os
import sys

import pytest

from tests.runner.containment.court import real_sandbox
from tests.support.course import Course
from tests.support.sheet import needs_jdk


@pytest.fixture
def course(tmp_path):
    return Course.create(tmp_path)


@pytest.fixture
def no_engine(tmp_path):
    return {"DOCKER_HOST": f"unix://{tmp_path}/absent"}


def said(outcome):
    assert max(map(len, outcome.stdout.splitlines())) < 100
    return " ".join(outcome.stdout.split())


def test_one_sound_sandbox_is_enough(course, no_engine):
    real_sandbox("landlock")
    text = said(course.call("doctor", env=no_engine))
    assert text.count("runs. Limits hold: CPU time, sleep, memory") == 2
    assert "docker MISSING Java: No Docker engine answers" in text
    assert text.endswith("Ready: `grade` will use landlock.")


def test_without_a_jdk_docker_takes_over(course):
    real_sandbox("docker")
    text = said(course.call("doctor", env={"PATH": os.devnull, "JAVA_HOME": ""}))
    assert text.partition("docker ok")[2].count("runs. Limits hold") == 2
    assert text.endswith("Ready: `grade` will use docker.")


def test_without_jdk_and_engine_it_says_what_to_install(course, no_engine):
    real_sandbox("landlock", ["python"])
    env = no_engine | {"PATH": os.devnull, "JAVA_HOME": ""}
    text = said(course.call("doctor", env=env, status=1))
    assert "MISSING Java: no JDK was found. Install a JDK" in text
    assert text.endswith("would use landlock, and Java hand-ins would not be graded.")


def test_with_no_sandbox_at_all(course, no_engine):
    text = said(course.call("doctor", "--sandbox", "docker", env=no_engine, status=1))
    assert "Install Docker and start it" in text
    assert "No usable sandbox" in text


@needs_jdk
@pytest.mark.skipif(sys.platform != "linux", reason="the trials differ on other systems")
def test_the_trials_fail_where_nothing_confines_the_probe(course):
    text = said(course.call("doctor", "--sandbox", "none", status=1))
    for breach in ["start a process", "read your", "write among", "open a conn", "start 150"]:
        assert text.count(f"A hand-in can {breach}") == 2
    assert "A hand-in can take 2 GB" in text
    assert "Not safe" in text


def test_a_jdk_that_is_too_old_for_the_config(course):
    real_sandbox("landlock")
    course.configure("[java]\nrelease = 99")
    text = said(course.call("doctor", "--sandbox", "landlock", status=1))
    assert "MISSING Java: the config asks for Java 99" in text


def test_a_weak_suite_is_named(course):
    text = said(course.call("doctor", "--suite", "--mazes", "mazes", status=1))
    assert "on 2 mazes" in text
    assert "These mistakes get full marks" in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--mazes", "mazes"], "goes with --suite"),
        (["--suite", "--sandbox", "none"], "needs no sandbox"),
        (["--config", "absent.toml"], "absent.toml"),
    ],
)
def test_a_wrong_call(course, arguments, cause):
    assert cause in course.call("doctor", *arguments, status=2).stderr
