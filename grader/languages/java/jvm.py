"""The former name of `command`."""

from grader.languages.java.command import compiler_command, guest_command

__all__ = ["compiler_command", "guest_command"]
