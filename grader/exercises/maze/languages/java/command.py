"""The command line of the guest."""

from grader.languages.java.command import GUEST_OPTIONS, UNVERIFIED, jar, java_command
from grader.model.command import Command, Toolchain


def guest_command(toolchain: Toolchain, form: str, memory_mb: int, stack_mb: int) -> Command:
    guest = jar(f"{toolchain.guest}/guest-{form or 'enum'}")
    arguments = UNVERIFIED, *GUEST_OPTIONS, *guest, str(stack_mb)
    return java_command(toolchain, memory_mb, stack_mb, arguments)
