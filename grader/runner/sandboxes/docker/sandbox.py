"""Runs each command in a container of its own. Nothing of the host is mounted."""

from __future__ import annotations

import os
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING

from grader.errors import GraderFailure
from grader.model.command import MAX_OPEN_FILES, Command, Toolchain
from grader.runner.sandboxes.base import Process
from grader.runner.sandboxes.docker import containers, engine
from grader.runner.sandboxes.docker.attachment import Attachment
from grader.runner.sandboxes.docker.image import HOME, Image, Recipe, provide_image
from grader.runner.sandboxes.docker.janitor import Janitor
from grader.runner.sandboxes.docker.process import ContainerProcess

if TYPE_CHECKING:
    from docker import APIClient

_SUPERVISOR = ("/usr/bin/python3", "-I", "-S", f"{HOME}/supervisor.pyc")


class DockerSandbox:
    name = "docker"

    def __init__(self) -> None:
        self._image: Image | None = None
        self._failure: GraderFailure | None = None
        self._fleet: _Fleet | None = None

    def toolchain(self, language: str) -> Toolchain:
        return self._prepared().toolchains[language]

    def start(self, command: Command) -> Process:
        image = self._prepared()
        if self._fleet is None:
            self._fleet = _Fleet(engine.connect())
        return self._fleet.start(image, command)

    def close(self) -> None:
        fleet, self._fleet = self._fleet, None
        if fleet:
            fleet.close()

    def _prepared(self) -> Image:
        """It keeps no connection, so that the sandbox can still be pickled or forked."""
        if self._failure:
            raise self._failure
        if self._image is None:
            with engine.usable_engine() as client:
                try:
                    self._image = provide_image(client, Recipe.current())
                except GraderFailure as failure:
                    self._failure = failure  # The other language need not wait for the same build.
                    raise
                with suppress(GraderFailure), engine.asking("remove abandoned containers"):
                    containers.remove_abandoned(client)
        return self._image


class _Fleet:
    """The containers of one sandbox in one process, which share a label and a janitor."""

    def __init__(self, client: APIClient) -> None:
        self._client = client
        # The SDK would keep an idle connection for each URL, and every container has its own.
        client.headers["Connection"] = "close"
        self._owner = f"{os.getpid()}-{os.urandom(6).hex()}"
        self._janitor = Janitor(self._owner)
        self._links: dict[str, Attachment] = {}
        self._in_doubt = False

    def start(self, image: Image, command: Command) -> Process:
        if self._in_doubt:
            # A greeting gives up early, so that a frozen engine does not cost each hand-in minutes.
            engine.connect().close()
        self._in_doubt = True
        argv = [*_SUPERVISOR, str(command.memory_mb), str(MAX_OPEN_FILES)]
        argv += [*(f"{name}={value}" for name, value in command.env.items()), "--", *command.argv]
        with engine.asking("start a container"), ExitStack() as on_failure:
            container = containers.create(
                self._client, image.id, argv, command.memory_mb, self._owner
            )
            on_failure.callback(self._discard, container)
            # Attached first, or the first bytes would be lost.
            link = self._links[container] = Attachment.to(self._client, container)
            self._client.start(container)
            process = ContainerProcess(link, lambda: self._remove(container))
            process.await_start()
            on_failure.pop_all()
        self._in_doubt = False
        return process

    def close(self) -> None:
        for link in self._links.values():
            link.close()
        # An engine that is down removes its containers when it comes up again.
        with suppress(GraderFailure), engine.asking("remove containers"):
            containers.remove_owned(self._client, self._owner)
        self._janitor.dismiss()
        self._client.close()

    def _remove(self, container: str) -> None:
        if link := self._links.pop(container, None):
            link.close()
        with engine.asking("remove a container"):
            containers.remove(self._client, container)

    def _discard(self, container: str) -> None:
        with suppress(GraderFailure):
            self._remove(container)
