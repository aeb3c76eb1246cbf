"""Reaches the Docker engine, and turns whatever goes wrong with it into a GraderFailure."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any

from grader.errors import GraderFailure

if TYPE_CHECKING:
    from docker import APIClient

GREETING_SECONDS = 5
PATIENCE_SECONDS = 60
"""How long an engine that has answered before may take over one request."""
_LIMITS = {"MemoryLimit": "memory", "SwapLimit": "swap", "PidsLimit": "processes"}
_LIMITS |= {"CpuCfsQuota": "CPU"}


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
        if problem := shortcoming(info):
            raise GraderFailure(problem)
        yield client


def shortcoming(info: Mapping[str, Any]) -> str | None:
    """Why an engine with this `docker info` cannot hold a hand-in, and how to mend that."""
    if info.get("OSType") != "linux":
        return "Docker runs Windows containers. Choose 'Switch to Linux containers' in its menu."
    if ignored := [name for key, name in _LIMITS.items() if not info.get(key)]:
        return (
            f"This Docker engine would ignore limits on {', '.join(ignored)}. Boot Linux with "
            "cgroup v2 (systemd.unified_cgroup_hierarchy=1); for rootless Docker also set "
            "'Delegate=cpu memory pids' in user@.service."
        )
    return None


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
