"""One scratch folder: filled before its process starts, and afterwards only ever measured."""

import errno
import os
import shutil

from grader.errors import GraderFailure
from grader.model.command import (
    FILES_ROOT,
    MAX_SCRATCH_BYTES,
    MAX_SCRATCH_ENTRIES,
    SCRATCH,
    Command,
    Scratch,
)
from grader.runner.scratch.contents import has_changed, is_overfull

_FILES = "hand-in"
_POINTING_TO_IT = ("HOME", "TMPDIR", *(("USERPROFILE", "TEMP", "TMP") if os.name == "nt" else ()))
# Any write moves a time away from this one, however coarse the file system's clock is.
_LONG_AGO_NS = 1_600_000_000 * 10**9
# Such as a colon on Windows, or two names that differ only in letter case.
_BAD_NAMES = (errno.EINVAL, errno.EEXIST, errno.ENOENT, errno.ENOTDIR, errno.ENAMETOOLONG)


class ScratchFolder:
    def __init__(self, path: str, scratch: Scratch, *, root: str = "", user: int = 0) -> None:
        """Fills the empty folder at `path`, for a process that is `user` and sees only `root`."""
        self.path, self.user = path, user
        self._seen_as = path.removeprefix(root)
        self.files_root = f"{self._seen_as}{os.sep}{_FILES}"
        self.times: dict[str, int] = {}
        """When each entry was last modified, before the process started."""
        try:
            made = self._fill(scratch)
            for entry in made:
                if user:
                    os.chown(entry, user, user)
                if not (entry == path and os.path.ismount(path)):  # That belongs to the engine.
                    os.utime(entry, ns=(_LONG_AGO_NS, _LONG_AGO_NS))
                self.times[entry] = os.lstat(entry).st_mtime_ns
        except OSError as error:
            raise GraderFailure(f"cannot fill the scratch folder {path}: {error}") from error
        wanted = f"{path}/{_FILES}/{scratch.working_folder}".rstrip("/")
        self.working_folder = wanted if wanted in self.times else path

    def placed(self, command: Command) -> tuple[tuple[str, ...], dict[str, str]]:
        """The command's arguments and environment, which now tell it where this folder is."""
        argv = tuple(argument.replace(SCRATCH, self._seen_as) for argument in command.argv)
        env = command.env | dict.fromkeys(_POINTING_TO_IT, self._seen_as)
        return argv, env | {FILES_ROOT: self.files_root}

    def has_changed(self) -> bool:
        return has_changed(self.times)

    def is_overfull(self) -> bool:
        return is_overfull(self.path, MAX_SCRATCH_BYTES, MAX_SCRATCH_ENTRIES)

    def free_bytes(self) -> int:
        """On the disk that it lies on."""
        return shutil.disk_usage(self.path).free

    def concealed(self, text: str) -> str:
        """With `~` for this folder, whose name differs from one process to the next."""
        return text.replace(self._seen_as, "~").replace(self._seen_as.replace(os.sep, "/"), "~")

    def _fill(self, scratch: Scratch) -> list[str]:
        made = dict.fromkeys([self.path])
        for name, content in (("", b""), *scratch.files):
            *folders, file = parts = f"{_FILES}/{name}".split("/")
            if ".." in parts:
                raise GraderFailure(f"{name} would lie outside the scratch folder")
            path = self.path
            try:
                for folder in folders:
                    if (path := f"{path}/{folder}") not in made:
                        os.mkdir(path)
                        made[path] = None
                if file:
                    with open(f"{path}/{file}", "xb") as opened:
                        opened.write(content)
                    made[f"{path}/{file}"] = None
            except UnicodeEncodeError:
                continue
            except OSError as error:
                if not name or error.errno not in _BAD_NAMES:
                    raise
        return list(made)
