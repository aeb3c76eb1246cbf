"""`--sandbox chroot`, for root on a kernel without Landlock.

A command runs as a user of its own, in a root folder that holds nothing but its runtime
and its scratch folder.
"""

import os
import re
import shutil
import stat
import subprocess
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from grader.errors import GraderFailure
from grader.languages.toolchains import (
    ANY_VERSIONS,
    CHANGING,
    Built,
    Recipe,
    Versions,
    built_folder,
    host_toolchain,
    provide_on_host,
)
from grader.model.command import Command, Toolchain
from grader.runner.sandboxes.base import Process
from grader.runner.sandboxes.embedded.launching import Launchers
from grader.runner.sandboxes.embedded.readable import DEVICES, SYSTEM_DATA, closed_paths

_LIBRARY = re.compile(r"(?:=> |^\t)(/.*) \(0x", re.MULTILINE)
# The C library loads it only when a thread ends, so `ldd` does not list it.
_UNWINDER = "libgcc_s.so.1"
_SPARE_USERS = range(61184, 65520)  # No account has them: systemd lends them out in the same way.


class ChrootSandbox:
    name = "chroot"

    def __init__(self, private: Collection[Path] = (), versions: Versions = ANY_VERSIONS) -> None:
        """`private` names what must stay outside even if it lies inside a runtime's folders."""
        if os.geteuid():
            raise GraderFailure("only root can run hand-ins as another user.")
        self._private, self._versions = tuple(private), versions
        self._roots: dict[tuple[str, ...], Built] = {}
        self._launchers = Launchers()

    def toolchain(self, language: str) -> Toolchain:
        return host_toolchain(language, self._versions)

    def provide(self, toolchain: Toolchain, recipe: Recipe) -> Toolchain:
        toolchain = provide_on_host(toolchain, recipe)
        root = self._prepare((toolchain.executable, *toolchain.readable, toolchain.guest))
        return replace(toolchain, build=toolchain.build + root.build)

    def start(self, command: Command) -> Process:
        paths = (*command.argv[:1], *command.readable)
        root = self._roots.get(paths) or self._prepare(paths)
        user = _SPARE_USERS[int.from_bytes(os.urandom(4)) % len(_SPARE_USERS)]
        place = f"{root.folder}/{CHANGING}"
        folder = self._launchers.new_folder(command, place, root=root.folder, user=user)
        return self._launchers.start(command, folder, root=root.folder, user=user)

    def close(self) -> None:
        self._launchers.close()

    def _prepare(self, paths: tuple[str, ...]) -> Built:
        """`paths` begins with the executable."""
        sources = [Path(name) for name in (*paths, *SYSTEM_DATA) if Path(name).exists()]
        closed = closed_paths(sources, self._private)
        # In whole seconds, which is all that an image's layers keep.
        key = [(path, int(path.stat().st_mtime)) for path in sources]
        key += [(Path(c), 0) for c in sorted(closed) if any(map(Path(c).is_relative_to, sources))]

        def build(root: Path) -> None:
            _fill(root, [file for path in sources for file in _files(path, closed)])
            for executable in paths[:1]:
                # Programs find their own libraries by way of this link.
                _place(root, "/proc/self/exe").symlink_to(executable)

        self._roots[paths] = built = built_folder(
            "root", f"{key} {CHANGING}", build, by_content=False
        )
        return built


def _files(path: Path, closed: set[str]) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    for entry in path.iterdir():
        is_link = entry.is_symlink()
        way_to_it = (entry.resolve(), *entry.resolve().parents) if is_link else (entry.resolve(),)
        if closed.isdisjoint(map(str, way_to_it)):
            if entry.is_file():
                yield entry
            elif entry.is_dir() and not is_link:
                yield from _files(entry, closed)


def _fill(root: Path, files: list[Path]) -> None:
    for file in {*files, *_libraries(files)}:
        if not (copy := _place(root, file)).exists():
            _link_or_copy(file.resolve(), copy)
    for device in DEVICES:
        os.mknod(node := _place(root, device), stat.S_IFCHR, Path(device).stat().st_rdev)
        node.chmod(0o666)
        node.open("rb").close()  # Fails on a file system that is mounted with nodev.
    for folder, _, _ in os.walk(root):
        Path(folder).chmod(0o755)
    (root / CHANGING).mkdir(exist_ok=True)
    (root / CHANGING).chmod(0o711)


def _libraries(files: list[Path]) -> set[Path]:
    programs = [f for f in files if ".so" in f.suffixes or (f.parent.name == "bin" and f.is_file())]
    if not programs:
        return set()
    listed = subprocess.run(["ldd", *programs], capture_output=True, text=True, check=False).stdout
    found = {Path(os.path.normpath(path)) for path in _LIBRARY.findall(listed)}
    return found | {path for each in found if (path := each.with_name(_UNWINDER)).exists()}


def _place(root: Path, path: Path | str) -> Path:
    place = root / Path(path).relative_to("/")
    place.parent.mkdir(parents=True, exist_ok=True)
    return place


def _link_or_copy(file: Path, copy: Path) -> None:
    if (file.stat().st_mode & 0o007) in (0o004, 0o005):  # Others may read it, and not write it.
        with suppress(OSError):
            return copy.hardlink_to(file)
    shutil.copy2(file, copy)
    return copy.chmod(0o755)
