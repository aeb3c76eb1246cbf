"""Small Python programs in a container."""

from grader.model.command import Command

ECHO = "import os\nwhile data := os.read(0, 65536): os.write(1, data)"


def start(sandbox, code, memory_mb=64, env=None):
    python = sandbox.toolchain("python").executable
    return sandbox.start(Command((python, "-I", "-S", "-c", code), memory_mb, env or {}))


def finish(process):
    """All that it prints, and its exit."""
    output = b""
    while data := process.read(60):
        output += data
    return output.decode(), process.stop()
