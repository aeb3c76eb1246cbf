"""What a language asks a sandbox to start."""

from dataclasses import dataclass, field

MAX_THREADS = 96
MAX_OPEN_FILES = 128
MAX_FILE_BYTES = 32_000_000
MAX_SCRATCH_BYTES = 64_000_000
MAX_SCRATCH_ENTRIES = 5_000

SCRATCH = "<scratch>"
"""In a command's arguments, it stands for the path of its scratch folder."""
FILES_ROOT = "FILES_ROOT"
"""The environment variable that tells a command where its `Scratch.files` lie."""


@dataclass(frozen=True)
class Toolchain:
    """A language's runtime, as seen from inside a sandbox."""

    version: str
    executable: str
    readable: tuple[str, ...] = ()
    """What the runtime has to read, beside the system's shared libraries."""
    guest: str = ""
    """The folder of the guest that `Sandbox.provide` has built."""
    build: str = ""
    """Changes whenever its files have been made anew, as after damage."""


@dataclass(frozen=True)
class Scratch:
    """What a process finds in the folder of its own, where it may write."""

    files: tuple[tuple[str, bytes], ...] = ()
    """By relative path. One that ends in a slash is an empty folder."""
    working_folder: str = ""


@dataclass(frozen=True)
class Command:
    argv: tuple[str, ...]
    memory_mb: int
    """For the whole process: heap, stacks and runtime."""
    env: dict[str, str] = field(default_factory=dict)
    """All of its environment, but for what points to its scratch folder."""
    readable: tuple[str, ...] = ()
    host: tuple[str, ...] = ()
    """Offers a quicker start. Given the path of a Python script, this program runs it with a
    global `run_command(argv)`, which in a forked child does what executing `argv` would."""
    scratch: Scratch | None = None
    """Without one, it can write nothing."""
