"""Makes locked-down containers, and removes them."""

from __future__ import annotations

import time
from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING, Any

from grader.model.command import MAX_SCRATCH_BYTES, MAX_THREADS

if TYPE_CHECKING:
    from docker import APIClient

HOME = "/opt/maze-grader"
LABEL = "maze-grader.owner"
ABANDONED_AFTER_SECONDS = 300
SCRATCH_MOUNT = "/scratch-folder"
_HELPER_THREADS = 5
"""The agent's two, the keeper, and a launcher for hosted commands and one for the others."""
# With room to spare, so that a program meets the same bound as in the other sandboxes.
_MOUNT_MB = (MAX_SCRATCH_BYTES >> 20) * 5 // 2
_AGENT_MB = 160
# Docker lets anyone write to the first, and Podman mounts the others even on a read-only root.
_COVERED = ("/dev/mqueue", "/tmp", "/var/tmp", "/run")
_NOBODY = "65534:65534"
_NOT_FOUND, _ALREADY_BEING_REMOVED = 404, 409


def create(client: APIClient, image: str, argv: list[str], memory_mb: int, owner: str) -> str:
    """`memory_mb` is the command's. The referee's needs grow with the case, as that does."""
    memory = (memory_mb + _AGENT_MB + _MOUNT_MB + memory_mb // 8) << 20
    config: Any = {
        "Image": image,
        "Entrypoint": argv,
        "Labels": {LABEL: owner},
        "User": _NOBODY,
        "Hostname": "sandbox",
        "WorkingDir": HOME,
        "NetworkDisabled": True,
        "Healthcheck": {"Test": ["NONE"]},
        "StopSignal": "SIGKILL",
        # Its input ends when our connection does, however that comes about.
        "OpenStdin": True,
        "StdinOnce": True,
        "HostConfig": {
            "AutoRemove": True,
            "Init": False,
            "NetworkMode": "none",
            "IpcMode": "none",  # No /dev/shm.
            "ReadonlyRootfs": True,
            "Tmpfs": {
                **dict.fromkeys(_COVERED, "ro,size=4k"),
                SCRATCH_MOUNT: f"rw,noexec,nosuid,nodev,mode=1777,size={_MOUNT_MB}m",
            },
            "CapDrop": ["ALL"],
            "SecurityOpt": ["no-new-privileges"],
            "Memory": memory,
            "MemorySwap": memory,
            "PidsLimit": MAX_THREADS + _HELPER_THREADS,
            "NanoCpus": 10**9,
            "LogConfig": {"Type": "none"},
        },
    }
    created = client.create_container_from_config(config)  # type: ignore[no-untyped-call]
    return str(created["Id"])


def remove(client: APIClient, container: str) -> None:
    """Returns once it is gone, also if the engine had begun to remove it."""
    from docker.errors import APIError, NotFound

    try:
        client.remove_container(container, force=True, v=True)
    except APIError as error:
        if error.status_code == _ALREADY_BEING_REMOVED:
            # Not /wait: its body comes long after its head, which a Windows pipe may not survive.
            deadline = time.monotonic() + client.timeout
            with suppress(NotFound):
                while time.monotonic() < deadline:
                    client.inspect_container(container)
                    time.sleep(0.02)
        elif error.status_code != _NOT_FOUND:
            raise


def remove_owned(client: APIClient, owner: str) -> None:
    for container in client.containers(all=True, filters={"label": f"{LABEL}={owner}"}):
        remove(client, container["Id"])


def remove_abandoned(client: APIClient) -> None:
    """Containers that were made but never started, because the whole machine went down."""
    idle = client.containers(all=True, filters={"label": LABEL, "status": ["created", "exited"]})
    if idle:
        # The engine may run in a virtual machine whose clock is not ours.
        now = datetime.fromisoformat(client.info()["SystemTime"]).timestamp()
        for container in idle:
            if now - container["Created"] > ABANDONED_AFTER_SECONDS:
                remove(client, container["Id"])
