"""Spreads tasks over worker processes, and outlives the death of any of them."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator, Iterable
from contextlib import closing, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, Protocol, TypeVar, cast

from grader.messages import Message, message
from grader.runner.cores import keep_to_one_core

_TRIES = 3
_LOST = message("grading.failure", cause="its worker process kept dying; is memory short?")
# Forking saves each worker the imports. On macOS it is unsafe, and Windows cannot.
_CONTEXT = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
Task = TypeVar("Task", contravariant=True)
Done = TypeVar("Done", covariant=True)


class Job(Protocol[Task, Done]):
    """Each worker process has a copy of its own, and closes it in the end."""

    def work(self, task: Task) -> Done: ...

    def give_up(self, task: Task, cause: Message) -> Done: ...

    def close(self) -> None: ...


def work_through(
    job: Job[Task, Done], tasks: Iterable[Task], jobs: int
) -> Generator[Done, None, None]:
    """Yields in the order of finishing. Tasks are taken only as workers become free."""
    waiting = iter(tasks)
    busy: dict[Connection, _Remote] = {}
    started: list[_Remote] = []

    def hire(task: object, number: int, tries: int = 1) -> None:
        started.append(remote := _Remote(job, number, jobs))
        busy[remote.connection] = remote
        remote.give(task, tries)

    try:
        for number, task in zip(range(jobs), waiting, strict=False):
            hire(task, number)
        while busy:
            for connection in wait(list(busy)):
                remote = busy.pop(cast(Connection, connection))
                done = remote.take()
                if done is None and remote.tries < _TRIES:
                    hire(remote.task, remote.number, remote.tries + 1)
                    continue
                if (following := next(waiting, None)) and done:
                    busy[remote.connection] = remote
                    remote.give(following)
                elif following:
                    hire(following, remote.number)
                else:
                    remote.dismiss()
                yield done or job.give_up(remote.task, _LOST)
    finally:
        for remote in busy.values():
            remote.process.terminate()
        for remote in started:
            remote.dismiss()
            remote.process.join()


class _Remote:
    task: Any
    tries: int

    def __init__(self, job: Job[Any, Any], number: int, jobs: int) -> None:
        self.number = number
        self.connection, theirs = _CONTEXT.Pipe()
        self.process = _CONTEXT.Process(  # type: ignore[attr-defined]
            target=_serve, args=(job, theirs, number, jobs)
        )
        with theirs:
            self.process.start()

    def give(self, task: object, tries: int = 1) -> None:
        self.task, self.tries = task, tries
        with suppress(OSError):  # It has died, which `take` will find.
            self.connection.send(task)

    def take(self) -> Any:
        """None if it has died."""
        try:
            answer = self.connection.recv()
        except (EOFError, OSError):
            self.connection.close()
            return None
        if isinstance(answer, OSError):
            raise answer
        return answer

    def dismiss(self) -> None:
        with suppress(OSError), self.connection:
            self.connection.send(None)


def _serve(job: Job[Any, Any], connection: Connection, number: int, jobs: int) -> None:
    # Ctrl-C is the parent's to handle. Every way to end leads through `close`.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    threading.Thread(target=_die_with_parent, daemon=True).start()
    keep_to_one_core(number, jobs)
    gc.freeze()  # Searching the parent's objects would copy their pages, for nothing.
    with closing(job), suppress(EOFError, ConnectionError):
        while task := connection.recv():
            try:
                answer = job.work(task)
            except OSError as error:
                answer = error
            connection.send(answer)


def _die_with_parent() -> None:
    """Each sandbox cleans up after a worker that is suddenly gone."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
