"""The command line of the Python guest."""

from grader.config.limits import RunLimits
from grader.model.command import Command, Toolchain

_INTERPRETER_MB = 24


def guest_command(toolchain: Toolchain, form: str, limits: RunLimits) -> Command:
    memory_mb = limits.memory_mb + limits.stack_mb + _INTERPRETER_MB
    # Not -I, which would ignore the hash seed. The environment is ours alone anyway.
    python = toolchain.executable, "-S", "-s", "-B", "-X", "utf8"
    return Command(
        (*python, f"{toolchain.guest}/start.py", str(memory_mb), str(limits.stack_mb)),
        memory_mb,
        {"PYTHONHASHSEED": "0", "MALLOC_ARENA_MAX": "1"},
        (*toolchain.readable, toolchain.guest),
        host=(*python, f"{toolchain.guest}/host.py"),
    )
