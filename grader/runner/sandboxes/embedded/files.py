"""The Landlock rules: a runtime may read itself and the shared libraries, and use one folder."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import py_landlock as landlock
from py_landlock import abi

from grader.runner.sandboxes.embedded.readable import DEVICES, SYSTEM_DATA, closed_paths

_SYSTEM = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", *SYSTEM_DATA, *DEVICES)
_READ_FILE = landlock.AccessFs.READ_FILE | landlock.AccessFs.EXECUTE
_LIST = landlock.AccessFs.READ_DIR
_NAMES_OF_WRITING = "WRITE_FILE TRUNCATE MAKE_REG MAKE_DIR REMOVE_FILE REMOVE_DIR REFER"


def make_ruleset(readable: Iterable[str], private: Iterable[Path], writable: str = "") -> int:
    """A descriptor for the rules. `private` stays closed even inside a readable folder."""
    version = landlock.get_abi_version()
    ruleset = landlock.create_ruleset(
        landlock.RulesetAttr(
            abi.get_supported_fs(version),
            abi.get_supported_net(version),
            abi.get_supported_scope(version),
        )
    )
    roots = {Path(name).resolve() for name in (*_SYSTEM, *_own_library_folders(), *readable)}
    closed = closed_paths(roots, private)
    for root in roots:
        for path, access in _rules(str(root), closed):
            _allow(ruleset, path, access)
    _allow(ruleset, os.devnull, landlock.AccessFs.READ_FILE | landlock.AccessFs.WRITE_FILE)
    if writable:
        _allow(ruleset, writable, landlock.AccessFs.READ_FILE | _LIST | _writing())
    return ruleset


@contextmanager
def writing_only_in(folder: str) -> Iterator[int]:
    """A descriptor for rules that leave reading as it is."""
    ruleset = landlock.create_ruleset(landlock.RulesetAttr(_writing(), 0, 0))
    try:
        _allow(ruleset, folder, _writing())
        _allow(ruleset, os.devnull, landlock.AccessFs.WRITE_FILE)
        yield ruleset
    finally:
        os.close(ruleset)


@cache
def _writing() -> landlock.AccessFs:
    """Plain files and folders: no link, device, pipe or socket."""
    wanted = sum(landlock.AccessFs[name] for name in _NAMES_OF_WRITING.split())
    return abi.get_supported_fs(landlock.get_abi_version()) & wanted


def _own_library_folders() -> set[str]:
    """Where this interpreter's libraries are: with conda, Nix or Homebrew, not in /lib."""
    mapped = {line.split(None, 5)[-1] for line in Path("/proc/self/maps").read_text().splitlines()}
    names = ("libc.", "ld-", "libpython")
    folders = {str(file.parent) for file in map(Path, mapped) if file.name.startswith(names)}
    return {*folders, f"{sys.base_prefix}/lib"}


def _rules(path: str, closed: set[str]) -> Iterator[tuple[str, landlock.AccessFs]]:
    """Landlock can only allow, so a folder with a closed part is allowed piece by piece."""
    inside = {name for name in closed if name.startswith(path + os.sep)}
    if not Path(path).is_dir():
        yield path, _READ_FILE
    elif not inside:
        yield path, _READ_FILE | _LIST
    else:
        yield path, _LIST
        with os.scandir(path) as entries:
            parts = [e.path for e in entries if not e.is_symlink() and e.path not in inside]
        for part in parts:
            yield from _rules(part, inside)


def _allow(ruleset: landlock.RulesetFd, path: str, access: landlock.AccessFs) -> None:
    try:
        descriptor = os.open(path, os.O_PATH | os.O_CLOEXEC)
    except OSError:
        return  # Not every system has every path.
    try:
        landlock.add_rule(ruleset, landlock.PathBeneathAttr(access, descriptor))
    finally:
        os.close(descriptor)
