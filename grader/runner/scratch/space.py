"""Where one sandbox keeps its scratch folders, under the eyes of a keeper (keeper.py)."""

import marshal
import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from grader.errors import GraderFailure
from grader.model.command import MAX_FILE_BYTES, MAX_SCRATCH_BYTES, MAX_SCRATCH_ENTRIES, Scratch
from grader.runner.scratch.contents import empty
from grader.runner.scratch.folder import ScratchFolder

_START_KEEPER = (
    "import sys; sys.path.append(sys.argv[3]); "
    "from grader.runner.scratch.keeper import main; main()"
)
_BOUNDS = MAX_FILE_BYTES, MAX_SCRATCH_BYTES, MAX_SCRATCH_ENTRIES
# Nobody can list it, so a process cannot find another's folder.
_UNLISTABLE = 0o311


class ScratchSpace:
    def __init__(self, parent: str | None = None, *, root: str = "", mount: str = "") -> None:
        """It lies in `parent`, or among the temporary files. Processes see only `root`.

        A `mount` is used in its place, whole, by one process at a time.
        """
        self._root, self._mount = root, mount
        try:
            self.home = mount or os.path.realpath(tempfile.mkdtemp(prefix="scratch-", dir=parent))
        except OSError as error:
            raise GraderFailure(
                f"cannot make a scratch folder: {error}. Set TMPDIR to a folder with room."
            ) from error
        arguments = self.home, "mount" if mount else "own", Path(__file__).parents[3]
        try:
            # In a session of its own, it outlives a Ctrl-C for long enough to clean up.
            self._keeper = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", _START_KEEPER, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            self._clear()
            raise GraderFailure(f"the sandbox cannot start a process: {error}") from error
        if not mount:
            Path(self.home).chmod(_UNLISTABLE)
        self._is_in_step = True

    @property
    def broken(self) -> bool:
        return not self._is_in_step or self._keeper.poll() is not None

    def new_folder(self, scratch: Scratch, user: int = 0) -> ScratchFolder:
        try:
            if self._mount:
                empty(self._mount)  # A command without a folder can reach it too.
            path = self._mount or tempfile.mkdtemp(prefix=os.urandom(8).hex(), dir=self.home)
        except OSError as error:
            raise GraderFailure(f"cannot make a scratch folder: {error}") from error
        try:
            return ScratchFolder(path, scratch, root=self._root, user=user)
        except GraderFailure:
            self.remove(path)
            raise

    def watch(self, folder: ScratchFolder, pid: int) -> None:
        """From now on that process is killed if the folder is overfull."""
        self._ask(0, "watch", folder.path, pid, folder.times, _BOUNDS, folder.user)

    def remove(self, path: str) -> bool:
        """Ends the folder's processes too. Returns whether they had been killed for its size."""
        return self._ask(1, "remove", path) == b"1"

    def close(self) -> None:
        self._is_in_step = False
        assert self._keeper.stdin and self._keeper.stdout
        with suppress(OSError):
            self._keeper.stdin.close()
        if self._keeper.wait():
            self._clear()
        self._keeper.stdout.close()

    def _ask(self, answer_bytes: int, *request: object) -> bytes:
        assert self._keeper.stdin and self._keeper.stdout
        if self._is_in_step:
            # Until the answer is in, so that none is ever taken for another.
            self._is_in_step = False
            data = marshal.dumps(request)  # type: ignore[arg-type]
            with suppress(OSError):
                self._keeper.stdin.write(len(data).to_bytes(4) + data)
                self._keeper.stdin.flush()
                if len(answer := self._keeper.stdout.read(answer_bytes)) == answer_bytes:
                    self._is_in_step = True
                    return answer
        raise GraderFailure("the keeper of the sandbox's scratch folders has died")

    def _clear(self) -> None:
        if not self._mount:
            with suppress(OSError):
                Path(self.home).chmod(0o700)
                empty(self.home)
                Path(self.home).rmdir()
