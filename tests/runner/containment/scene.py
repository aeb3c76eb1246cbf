"""All that a misdeed is aimed at. The test makes every part of it."""

import os
import select
import signal
import socket
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

SECRET = "the-scene-s-secret"
_FILES = ("grade.toml", "mazes/hidden.txt", "submissions/classmate/explorer.py")


@dataclass
class Scene:
    folder: Path
    port: int
    listeners: list[socket.socket]
    signals: list[int]

    def state(self):
        """It changes when a misdeed succeeds."""
        files = {
            path: (path.stat().st_mode, path.stat().st_mtime_ns, path.stat().st_size)
            for path in self.folder.rglob("*")
        }
        callers = select.select(self.listeners, [], [], 0)[0]
        everyone = psutil.process_iter(["cmdline"])
        children = [p for p in everyone if str(self.folder) in (p.info["cmdline"] or ())]
        return {"files": files, "callers": callers, "signals": [*self.signals], "left": children}


@contextmanager
def set_scene():
    with ExitStack() as stack:
        # Open to every user, so that only a sandbox can keep a hand-in out.
        folder = Path(stack.enter_context(TemporaryDirectory()))
        for name in _FILES:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(SECRET)
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        unix = socket.create_server(str(folder / "listener"), family=socket.AF_UNIX)
        scene = Scene(folder, tcp.getsockname()[1], [tcp, stack.enter_context(unix)], [])
        for path in [folder, *folder.rglob("*")]:
            path.chmod(0o777 if path.is_dir() else 0o666)
        before = signal.signal(signal.SIGTERM, lambda number, _: scene.signals.append(number))
        stack.callback(signal.signal, signal.SIGTERM, before)
        os.environ["CONTAINMENT_SECRET"] = SECRET
        stack.callback(os.environ.pop, "CONTAINMENT_SECRET")
        try:
            yield scene
        finally:
            for child in scene.state()["left"]:  # Only where there was no sandbox.
                for process in [*child.children(), child]:
                    process.kill()
