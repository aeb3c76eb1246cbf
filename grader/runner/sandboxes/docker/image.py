"""The sandbox image: its name, its contents, and its build on first use."""

from __future__ import annotations

import hashlib
import io
import os
import sys
import tarfile
from collections import deque
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from grader.errors import GraderFailure
from grader.resources import PACKAGE, data_path
from grader.runner.sandboxes.docker import containers
from grader.runner.sandboxes.docker.engine import asking

if TYPE_CHECKING:
    from docker import APIClient

REPOSITORY = "maze-grader-sandbox"
BASE_VARIABLE = "MAZE_GRADER_BASE_IMAGE"
HOME = "/opt/maze-grader"
_VERSION_LABEL = "maze-grader.version."
_BAKED_IN = (
    *("languages/*/build_guest.py", "languages/*/guest/*", "languages/*/programs/**/*"),
    *("runner/sandboxes/docker/inside/*", "runner/sandboxes/embedded/syscalls.py"),
)
_SILENT_BUILD_SECONDS = 1800
_KEPT_LOG_PIECES = 12


@dataclass(frozen=True)
class Image:
    id: str
    versions: dict[str, str]
    """By language."""


@dataclass(frozen=True)
class Recipe:
    files: dict[str, bytes]
    """The whole build context."""
    base: str | None
    """Replaces the Dockerfile's default."""

    @classmethod
    def current(cls) -> Recipe:
        files = {"Dockerfile": data_path("Dockerfile").read_bytes()}
        for pattern in _BAKED_IN:
            for path in PACKAGE.glob(pattern):
                if path.suffix in (".py", ".java"):
                    files[path.relative_to(PACKAGE.parent).as_posix()] = path.read_bytes()
        return cls(files, os.environ.get(BASE_VARIABLE) or None)

    @property
    def tag(self) -> str:
        digest = hashlib.sha256(repr((sorted(self.files.items()), self.base)).encode())
        return f"{REPOSITORY}:{digest.hexdigest()[:16]}"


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
    versions = {
        name.removeprefix(_VERSION_LABEL): value
        for name, value in (details["Config"].get("Labels") or {}).items()
        if name.startswith(_VERSION_LABEL)
    }
    return Image(details["Id"], versions) if versions else None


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
    labels = {_VERSION_LABEL + name: text for name, text in _read_versions(client, built).items()}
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


def _read_versions(client: APIClient, image_id: str) -> dict[str, str]:
    never_started = client.create_container(image_id, "true", labels={containers.LABEL: "build"})
    try:
        chunks, _ = client.get_archive(never_started, f"{HOME}/versions")
        with tarfile.open(fileobj=io.BytesIO(b"".join(chunks))) as tar:
            file = tar.extractfile("versions")
            lines = file.read().decode().splitlines() if file else []
    finally:
        containers.remove(client, never_started["Id"])
    return {line.split()[0].lower(): line for line in lines}
