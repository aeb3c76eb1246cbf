"""The sandbox image, and one more for each guest: names, contents, and builds on first use."""

from __future__ import annotations

import hashlib
import io
import json
import os
import re
import sys
import tarfile
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import msgspec

from grader.errors import GraderFailure
from grader.languages.toolchains import ANY_VERSIONS, Recipe, Versions
from grader.model.command import Toolchain
from grader.resources import PACKAGE, data_path
from grader.runner.sandboxes.docker import containers
from grader.runner.sandboxes.docker.engine import asking

if TYPE_CHECKING:
    from docker import APIClient

REPOSITORY = "maze-grader-sandbox"
BASE_VARIABLE = "MAZE_GRADER_BASE_IMAGE"
_DEBIANS_PYTHON, _PYTHON = "3.11", "/usr/bin/python3"
_TOOLCHAINS_LABEL = "maze-grader.toolchains"
_COPIED = re.compile(r"^COPY (?!--from)(.+) \S+$", re.MULTILINE)
_END_OF_SANDBOX = "FROM toolchains AS installed"
_SILENT_BUILD_SECONDS = 1800
_KEPT_LOG_PIECES = 12
_ADVICE = (
    "\nThe build needs a Debian base image and Debian's packages. Check the network, "
    f"or name a base image that this engine can get in {BASE_VARIABLE}."
)


@dataclass(frozen=True)
class Image:
    id: str
    toolchains: dict[str, Toolchain]
    """By language."""


@dataclass(frozen=True)
class Context:
    files: dict[str, bytes]
    """The whole build context."""
    base: str | None
    """Replaces the Dockerfile's default."""

    @classmethod
    def current(cls, versions: Versions = ANY_VERSIONS) -> Context:
        """The context is what the Dockerfile copies on its way to the target `sandbox`."""
        steps = data_path("Dockerfile").read_text("utf-8").partition(_END_OF_SANDBOX)[0]
        files = {"Dockerfile": steps.encode()} | _project_files(
            " ".join(_COPIED.findall(steps)).split()
        )
        return cls(files, os.environ.get(BASE_VARIABLE) or _base_with(versions))

    @property
    def tag(self) -> str:
        digest = hashlib.sha256(repr((sorted(self.files.items()), self.base)).encode())
        return f"{REPOSITORY}:{digest.hexdigest()[:16]}"


def _base_with(versions: Versions) -> str | None:
    """Python's official images are the Dockerfile's own Debian, with that version on top."""
    python = versions.get("python", _DEBIANS_PYTHON)
    return None if python == _DEBIANS_PYTHON else f"python:{python}-slim-bookworm"


def _project_files(patterns: Iterable[str]) -> dict[str, bytes]:
    root, files = PACKAGE.parent, dict[str, bytes]()
    for pattern in patterns:
        found = [path for match in root.glob(pattern) for path in (match, *match.rglob("*"))]
        found = [path for path in found if path.is_file() and path.suffix != ".pyc"]
        if not found:
            raise GraderFailure(f"The Docker image needs {pattern}, which is gone.")
        files |= {path.relative_to(root).as_posix(): path.read_bytes() for path in found}
    return files


def provide_image(client: APIClient, context: Context) -> Image:
    return _provide(client, context.tag, "a few minutes", lambda: _build(client, context))


def provide_guest_image(client: APIClient, base: Image, recipe: Recipe, folder: str) -> Image:
    """The sandbox image, with the guest in `folder` and its referee among the agent's modules."""
    steps = [
        f"FROM {base.id}",
        "USER 0",
        f"COPY beside {containers.HOME}",
        f"COPY guest {folder}",
        f"WORKDIR {folder}",
        *[f"RUN {json.dumps(recipe.command_in(folder, _PYTHON))}"] * bool(recipe.command),
        f"WORKDIR {containers.HOME}",
        f"RUN {_PYTHON} -m compileall -q -x guests . && chmod -R a+rX .",
        *(f"RUN {json.dumps(['chmod', '711', program])}" for program in recipe.unreadable),
        "USER 65534:65534",
    ]
    beside = _project_files(("grader/exercises/__init__.py", *recipe.beside))
    files = {f"beside/{name}": content for name, content in beside.items()}
    files |= {"Dockerfile": "\n".join(steps).encode(), "guest/.keep": b""}

    def build() -> None:
        guest = {f"guest/{name}": content for name, content in recipe.contents().items()}
        _run_build(client, files | guest, f"guest {recipe.name}", tag=tag, network_mode="none")

    tag = Context(files, recipe.digest).tag
    return _provide(client, tag, "under a minute", build)


def _provide(client: APIClient, tag: str, duration: str, build: Callable[[], None]) -> Image:
    if image := _find(client, tag):
        return image
    from filelock import FileLock
    from platformdirs import user_cache_path

    with ExitStack() as turn:
        with suppress(OSError):  # The lock only saves building twice.
            cache = user_cache_path("maze-grader", appauthor=False, ensure_exists=True)
            turn.enter_context(FileLock(cache / "docker-build.lock"))
        if image := _find(client, tag):
            return image
        notice = f"Building the Docker image {tag}. This takes {duration}, once."
        print(notice, file=sys.stderr, flush=True)
        with asking("build the sandbox image"):
            build()
    if image := _find(client, tag):
        return image
    raise GraderFailure(f"The Docker image {tag} vanished after its build. Try again.")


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


def _build(client: APIClient, context: Context) -> None:
    has_bridge = any(network["Name"] == "bridge" for network in client.networks())
    built = _run_build(
        client,
        context.files,
        target="sandbox",
        buildargs={"BASE_IMAGE": context.base} if context.base else {},
        network_mode=None if has_bridge else "host",
    )
    # A Dockerfile cannot compute a label, and a label can be read without starting a container.
    labels = {_TOOLCHAINS_LABEL: _read_toolchains(client, built)}
    _run_build(client, {"Dockerfile": f"FROM {built}\n".encode()}, tag=context.tag, labels=labels)


def _run_build(client: APIClient, files: dict[str, bytes], part: str = "", **options: Any) -> str:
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
                f"The Docker {part or 'sandbox image'} could not be built: {event['error']}\n"
                f"{''.join(log).strip()[-1500:]}{'' if part else _ADVICE}"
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
