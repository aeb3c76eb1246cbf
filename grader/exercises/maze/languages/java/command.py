"""The command line of the guest."""

from grader.config.limits import RunLimits
from grader.languages.java.command import GUEST_OPTIONS, UNVERIFIED, jar, java_command
from grader.model.command import Command, Toolchain


def guest_command(toolchain: Toolchain, form: str, limits: RunLimits) -> Command:
    guest = jar(f"{toolchain.guest}/guest-{form or 'enum'}")
    arguments = UNVERIFIED, *GUEST_OPTIONS, *guest, str(limits.stack_mb)
    return java_command(toolchain, limits.memory_mb, limits.stack_mb, arguments)
