"""The command lines of the JVMs in a sandbox."""

from collections.abc import Sequence

from grader.model.command import SCRATCH, Command, Toolchain

_BESIDE_THE_HEAP_MB = 200
_COMPILER_HEAP_MB = 192
JVM_OPTIONS = (
    "-XX:+IgnoreUnrecognizedVMOptions",
    # A quick start, and few threads.
    *("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:CICompilerCount=1", "-Xshare:auto"),
    *("-XX:-UsePerfData", "-XX:+DisableAttachMechanism", "-Xrs", "-XX:-UseContainerSupport"),
    # It guards a JVM against code that it runs anyway. Here the sandbox does that.
    *("-XX:+UnlockDiagnosticVMOptions", "-XX:ArchiveRelocationMode=0"),
    # Standard output belongs to the protocol, and a crash is to leave no file.
    *("-Xlog:disable", "-XX:+DisplayVMOutputToStderr", "-XX:+SuppressFatalErrorMessage"),
    *("-XX:MaxMetaspaceSize=64m", "-XX:CompressedClassSpaceSize=32m"),
    *("-XX:ReservedCodeCacheSize=32m", "-XX:MaxDirectMemorySize=32m"),
    # The same behaviour on every machine and in every run.
    *("-XX:-OmitStackTraceInFastThrow", "-XX:ActiveProcessorCount=1"),
    *("-Dfile.encoding=UTF-8", "-Duser.language=en", "-Duser.timezone=UTC"),
    "-Djava.awt.headless=true",
)
GUEST_OPTIONS = (
    "-Xms32m",
    *(f"-Djava.io.tmpdir={SCRATCH}", f"-Duser.home={SCRATCH}"),
    # Few hand-ins run long enough to repay much compiling, or code made for a reflective call.
    *("-XX:-Inline", "-XX:CompileThresholdScaling=1.5", "-Dsun.reflect.inflationThreshold=1000"),
    # On one core, interpreting a method while it is being compiled only takes longer.
    "-XX:-BackgroundCompilation",
    # The guest fixes the order of Set.of() and Map.of(). Code compiled earlier would keep the old.
    "-XX:CompileCommand=quiet",
    "-XX:CompileCommand=exclude,java.util.ImmutableCollections$Set*::*",
    "-XX:CompileCommand=exclude,java.util.ImmutableCollections$MapN$*::*",
)
UNVERIFIED = "-XX:-BytecodeVerificationRemote"
"""Saves time in a JVM that holds nothing to keep from a hand-in."""


def compiler_command(toolchain: Toolchain) -> Command:
    options = UNVERIFIED, "-Xss8m", f"-Xms{_COMPILER_HEAP_MB}m", *jar(f"{toolchain.guest}/compiler")
    return java_command(toolchain, _COMPILER_HEAP_MB, 16, options)


def jar(stem: str) -> tuple[str, ...]:
    """The arguments that start a jar with its class archive."""
    return f"-XX:SharedArchiveFile={stem}.jsa", "-jar", f"{stem}.jar"


def java_command(
    toolchain: Toolchain, heap_mb: int, stacks_mb: int, arguments: Sequence[str]
) -> Command:
    return Command(
        (toolchain.executable, *JVM_OPTIONS, f"-Xmx{heap_mb}m", *arguments),
        heap_mb + stacks_mb + _BESIDE_THE_HEAP_MB,
        # The locale decides how the JVM reads and writes paths.
        {"MALLOC_ARENA_MAX": "1", "LC_CTYPE": "C.UTF-8"},
        (*toolchain.readable, toolchain.guest),
    )
