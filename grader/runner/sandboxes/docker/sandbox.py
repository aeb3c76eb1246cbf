"""Runs commands in containers, of which each holds one at a time. Nothing of the host is mounted.

So no hand-in ever shares a container with another, or with the compiler that has seen the others.
"""

from __future__ import annotations

import os
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from grader.errors import GraderFailure, MissingVersion
from grader.languages.toolchains import ANY_VERSIONS, Recipe, Versions, short_version
from grader.model.command import Command, Toolchain
from grader.runner import cores
from grader.runner.sandboxes.base import Process
from grader.runner.sandboxes.docker import containers, engine
from grader.runner.sandboxes.docker.attachment import Attachment
from grader.runner.sandboxes.docker.image import (
    BASE_VARIABLE,
    Context,
    Image,
    provide_guest_image,
    provide_image,
)
from grader.runner.sandboxes.docker.janitor import Janitor
from grader.runner.sandboxes.docker.process import Container, ContainerProcess

if TYPE_CHECKING:
    from docker import APIClient

_AGENT = ("/usr/bin/python3", "-E", "-s", "-m", "grader.runner.sandboxes.docker.agent")


class DockerSandbox:
    name = "docker"

    def __init__(self, versions: Versions = ANY_VERSIONS) -> None:
        self._versions = versions
        self._image: Image | None = None
        self._guests: dict[str, Image] = {}
        """By their folders."""
        self._failure: GraderFailure | None = None
        self._fleet: _Fleet | None = None

    def toolchain(self, language: str) -> Toolchain:
        toolchain, wanted = self._prepared().toolchains[language], self._versions.get(language)
        if wanted and short_version(toolchain.version) != wanted:
            raise MissingVersion(
                f"The Docker image has {toolchain.version}, not {wanted}. Unset {BASE_VARIABLE}, "
                "or name a base image there that has the course's version."
            )
        return toolchain

    def provide(self, toolchain: Toolchain, recipe: Recipe) -> Toolchain:
        folder = f"{containers.HOME}/guests/{recipe.name}-{recipe.digest[:16]}"
        if folder not in self._guests:
            base = self._prepared()
            with engine.usable_engine() as client:
                self._guests[folder] = provide_guest_image(client, base, recipe, folder)
        return replace(toolchain, guest=folder)

    def start(self, command: Command) -> Process:
        images = (self._guests[path] for path in command.readable if path in self._guests)
        image = next(images, self._prepared())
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
                    self._image = provide_image(client, Context.current(self._versions))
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
        self._owner = f"{os.getpid()}-{os.urandom(6).hex()}"
        self._janitor = Janitor(self._owner)
        self._all: list[Container] = []
        self._idle: list[Container] = []

    def start(self, image: Image, command: Command) -> Process:
        idle = [each for each in self._idle if each.image == image.id]
        if fitting := [each for each in idle if each.memory_mb >= command.memory_mb]:
            self._idle.remove(container := min(fitting, key=lambda each: each.memory_mb))
        else:
            for too_small in idle:
                self._idle.remove(too_small)
                self._remove(too_small)
            container = self._make(image, command.memory_mb)
        try:
            container.call(None, "start", command)
        except GraderFailure:
            self._remove(container)
            raise
        return ContainerProcess(container, self._take_back)

    def close(self) -> None:
        while self._all:
            self._all.pop().link.close()
        # An engine that is down removes its containers when it comes up again.
        with suppress(GraderFailure), engine.asking("remove containers"):
            containers.remove_owned(self._client, self._owner)
        self._janitor.dismiss()
        self._client.close()

    def _make(self, image: Image, memory_mb: int) -> Container:
        argv = [*_AGENT, *map(str, cores.place())]
        with engine.asking("start a container"), ExitStack() as on_failure:
            made = containers.create(self._client, image.id, argv, memory_mb, self._owner)
            on_failure.callback(self._discard, made)
            # Attached first, or the first bytes would be lost.
            link = on_failure.enter_context(closing(Attachment.to(self._client, made)))
            self._client.start(made)
            on_failure.pop_all()
        self._all.append(container := Container(made, image.id, link, memory_mb))
        return container

    def _take_back(self, container: Container) -> None:
        if container.loss:
            self._remove(container)
        else:
            self._idle.append(container)

    def _remove(self, container: Container) -> None:
        if container in self._all:
            self._all.remove(container)
            container.link.close()
            self._discard(container.id)

    def _discard(self, container_id: str) -> None:
        """What cannot be removed now ends with its connection, or at `close`."""
        with suppress(GraderFailure), engine.asking("remove a container"):
            containers.remove(self._client, container_id)
