"""Reaches the Docker engine, and turns whatever goes wrong with it into a GraderFailure."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from grader.errors import GraderFailure

if TYPE_CHECKING:
    from docker import APIClient

GREETING_SECONDS = 5
PATIENCE_SECONDS = 60
"""How long an engine that has answered before may take over one request."""


def connect() -> APIClient:
    """The engine that the `docker` command would use."""
    import docker

    try:
        client: APIClient = docker.from_env(timeout=GREETING_SECONDS).api
    except Exception as error:  # Each transport has errors of its own.
        raise GraderFailure(_unreachable(error)) from error
    client.timeout = PATIENCE_SECONDS
    return client


@contextmanager
def usable_engine() -> Iterator[APIClient]:
    with closing(connect()) as client:
        with asking("describe itself"):
            info = client.info()
        if info.get("OSType") != "linux":
            raise GraderFailure(
                "Docker runs Windows containers. Choose 'Switch to Linux containers' in its menu."
            )
        yield client


@contextmanager
def asking(purpose: str) -> Iterator[None]:
    """For a block of nothing but calls to the SDK, which lets errors of many libraries through."""
    try:
        yield
    except GraderFailure:
        raise
    except Exception as error:
        raise GraderFailure(f"The Docker engine failed to {purpose}: {_cause(error)}") from error


def _unreachable(error: Exception) -> str:
    place = f" at {host}" if (host := os.environ.get("DOCKER_HOST")) else ""
    if isinstance(_root_of(error), PermissionError):
        remedy = "Join the group 'docker' and log in again, or use rootless Docker."
    else:
        remedy = "Install Docker and start it, or point DOCKER_HOST at a running engine."
    return f"No Docker engine answers{place} ({_cause(error)}). {remedy}"


def _cause(error: BaseException) -> str:
    if explanation := getattr(error, "explanation", None):
        return str(explanation)
    root = _root_of(error)
    return str(getattr(root, "strerror", None) or root) or type(root).__name__


def _root_of(error: BaseException) -> BaseException:
    while (earlier := error.__cause__ or error.__context__) and isinstance(earlier, Exception):
        error = earlier
    return error
