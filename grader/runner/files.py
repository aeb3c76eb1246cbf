"""What a process's scratch folder means for the record of a run."""

from dataclasses import replace

from grader.errors import GraderFailure
from grader.exercises.maze.model.run import Run
from grader.model.command import MAX_SCRATCH_BYTES
from grader.model.run import Failure
from grader.runner.scratch.folder import ScratchFolder

OVERFILLED = Failure("stopped", "too much in its folder", "scratch")
_NO_ROOM = ("No space left on device", "Disk quota exceeded")
_NEXT_TO_NOTHING = 1 << 16


def overfills(folder: ScratchFolder, failure: Failure | None) -> bool:
    """Raises GraderFailure if the disk ran out before the folder's bound was reached."""
    if folder.is_overfull():
        return True
    complains = failure and any(words in failure.text for words in _NO_ROOM)
    if folder.free_bytes() < (MAX_SCRATCH_BYTES if complains else _NEXT_TO_NOTHING):
        raise GraderFailure(f"the disk that holds the scratch folder {folder.path} is full")
    return False


def as_everywhere(run: Run, folder: ScratchFolder) -> Run:
    """Without the folder's name, and with the limit named if a file has grown too large."""
    if failure := run.failure:
        limit = failure.limit or ("file_size" if "File too large" in failure.text else "")
        failure = replace(failure, text=folder.concealed(failure.text), limit=limit)
    if failure or run.output:
        return replace(run, failure=failure, output=folder.concealed(run.output))
    return run
