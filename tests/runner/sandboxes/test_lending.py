"""Blocking reads that an alarm ends."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.runner.sandboxes.pipes import lend


@pytest.fixture
def pipe():
    """What is written to it comes back, as from a child that echoes."""
    stdout, stdin = os.pipe()
    yield stdin, stdout
    os.close(stdin)
    os.close(stdout)


def echo(read, write):
    write(b"ping")
    return read()


def echo_for_long(read, write):
    for _ in range(10**7):
        echo(read, write)
    return b"never stopped"


@pytest.mark.parametrize("talk", [lambda read, write: read(), echo_for_long], ids=["mute", "busy"])
def test_the_alarm_ends_a_talk_and_leaves_the_pipe_usable(pipe, talk):
    assert lend(*pipe, talk, 0.02) is None
    assert lend(*pipe, echo, 100).endswith(b"ping")


def test_it_declines_where_no_alarm_would_reach_it(pipe):
    with ThreadPoolExecutor() as pool:
        assert pool.submit(lend, *pipe, echo, 100).result() is None
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGALRM])
    try:
        assert lend(*pipe, echo, 100) is None
    finally:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGALRM])


def test_it_gives_the_host_program_its_alarm_back(pipe):
    handler = signal.getsignal(signal.SIGALRM)
    before = signal.setitimer(signal.ITIMER_REAL, 1000)
    try:
        assert lend(*pipe, echo, 100) == b"ping"
    finally:
        left, interval = signal.setitimer(signal.ITIMER_REAL, *before)
    assert (left > 100, interval, signal.getsignal(signal.SIGALRM)) == (True, 0, handler)
