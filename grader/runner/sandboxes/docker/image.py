"""The sandbox image: its name, its contents, and its build on first use."""

from __future__ import annotations

import hashlib
import io
import os
import re
import sys
import tarfile
from collections import deque
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import msgspec

from grader.errors import GraderFailure
from grader.languages.toolchains import ANY_VERSIONS, Versions
from grader.model.command import Toolchain
from grader.resources import PACKAGE, data_path
from grader.runner.sandboxes.docker import containers
from grader.runner.sandboxes.docker.engine import asking

if TYPE_CHECKING:
    from docker import APIClient

REPOSITORY = "maze-grader-sandbox"
BASE_VARIABLE = "MAZE_GRADER_BASE_IMAGE"
_DEBIANS_PYTHON = "3.11"
_TOOLCHAINS_LABEL = "maze-grader.toolchains"
_COPIED = re.compile(r"^COPY (?!--from)(.+) \S+$", re.MULTILINE)
_END_OF_SANDBOX = "FROM toolchains AS installed"
_SILENT_BUILD_SECONDS = 1800
_KEPT_LOG_PIECES = 12


@dataclass(frozen=True)
class Image:
    id: str
    toolchains: dict[str, Toolchain]
    """By language."""


@dataclass(frozen=True)
class Recipe:
    files: dict[str, bytes]
    """The whole build context."""
    base: str | None
    """Replaces the Dockerfile's default."""

    @classmethod
    def current(cls, versions: Versions = ANY_VERSIONS) -> Recipe:
        """The context is what the Dockerfile copies on its way to the target `sandbox`."""
        steps = data_path("Dockerfile").read_text("utf-8").partition(_END_OF_SANDBOX)[0]
        root, files = PACKAGE.parent, {"Dockerfile": steps.encode()}
        for pattern in " ".join(_COPIED.findall(steps)).split():
            found = [path for match in root.glob(pattern) for path in (match, *match.rglob("*"))]
            found = [path for path in found if path.is_file() and path.suffix != ".pyc"]
            if not found:
                raise GraderFailure(f"The Dockerfile names {pattern}, which is gone.")
            files |= {path.relative_to(root).as_posix(): path.read_bytes() for path in found}
        return cls(files, os.environ.get(BASE_VARIABLE) or _base_with(versions))

    @property
    def tag(self) -> str:
        digest = hashlib.sha256(repr((sorted(self.files.items()), self.base)).encode())
        return f"{REPOSITORY}:{digest.hexdigest()[:16]}"


def _base_with(versions: Versions) -> str | None:
    """Python's official images are the Dockerfile's own Debian, with that version on top."""
    python = versions.get("python", _DEBIANS_PYTHON)
    return None if python == _DEBIANS_PYTHON else f"python:{python}-slim-bookworm"


def provide_image(client: APIClient, recipe: Recipe) -> Image:
    if image := _find(client, recipe.tag):
        return image
    from filelock import FileLock
    from platformdirs import user_cache_path

    with ExitStack() as turn:
        with suppress(OSError):  # The lock only saves building twice.
            cache = user_cache_path("maze-grader", appauthor=False, ensure_exists=True)
            turn.enter_context(FileLock(cache / "docker-build.lock"))
        if image := _find(client, recipe.tag):
            return image
        notice = f"Building the Docker image {recipe.tag}. This takes a few minutes, once."
        print(notice, file=sys.stderr, flush=True)
        with asking("build the sandbox image"):
            _build(client, recipe)
    if image := _find(client, recipe.tag):
        return image
    raise GraderFailure(f"The Docker image {recipe.tag} vanished after its build. Try again.")


def _find(client: APIClient, tag: str) -> Image | None:
    from docker.errors import NotFound

    with asking("look for the sandbox image"):
        try:
            details = client.inspect_image(tag)  # type: ignore[no-untyped-call]
        except NotFound:
            return None
    label = (details["Config"].get("Labels") or {}).get(_TOOLCHAINS_LABEL)
    toolchains = msgspec.json.decode(label or "{}", type=dict[str, Toolchain])
    return Image(details["Id"], toolchains) if toolchains else None


def _build(client: APIClient, recipe: Recipe) -> None:
    has_bridge = any(network["Name"] == "bridge" for network in client.networks())
    built = _run_build(
        client,
        recipe.files,
        target="sandbox",
        buildargs={"BASE_IMAGE": recipe.base} if recipe.base else {},
        network_mode=None if has_bridge else "host",
    )
    # A Dockerfile cannot compute a label, and a label can be read without starting a container.
    labels = {_TOOLCHAINS_LABEL: _read_toolchains(client, built)}
    _run_build(client, {"Dockerfile": f"FROM {built}\n".encode()}, tag=recipe.tag, labels=labels)


def _run_build(client: APIClient, files: dict[str, bytes], **options: Any) -> str:
    log: deque[str] = deque(maxlen=_KEPT_LOG_PIECES)
    image_id = ""
    for event in client.build(
        fileobj=_archive(files),
        custom_context=True,
        decode=True,
        rm=True,
        forcerm=True,
        timeout=_SILENT_BUILD_SECONDS,
        **options,
    ):
        log.append(event.get("stream", ""))
        image_id = event.get("aux", {}).get("ID", image_id)
        if "error" in event:
            raise GraderFailure(
                f"The Docker sandbox image could not be built: {event['error']}\n"
                f"{''.join(log).strip()[-1500:]}\n"
                "The build needs a Debian base image and Debian's packages. Check the network, "
                f"or name a base image that this engine can get in {BASE_VARIABLE}."
            )
    return image_id


def _archive(files: dict[str, bytes]) -> io.BytesIO:
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as tar:
        for name, content in sorted(files.items()):
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            tar.addfile(entry, io.BytesIO(content))
    archive.seek(0)
    return archive


def _read_toolchains(client: APIClient, image_id: str) -> str:
    never_started = client.create_container(image_id, "true", labels={containers.LABEL: "build"})
    try:
        chunks, _ = client.get_archive(never_started, f"{containers.HOME}/toolchains.json")
        with tarfile.open(fileobj=io.BytesIO(b"".join(chunks))) as tar:
            return b"".join(tar.extractfile("toolchains.json") or []).decode().strip()
    finally:
        containers.remove(client, never_started["Id"])
