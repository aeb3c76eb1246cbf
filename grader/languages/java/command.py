"""The command lines of the guest and of the compiler."""

from grader.config.limits import RunLimits
from grader.model.command import SCRATCH, Command, Toolchain

_BESIDE_THE_HEAP_MB = 200
_COMPILER_HEAP_MB = 192
_OPTIONS = (
    "-XX:+IgnoreUnrecognizedVMOptions",
    # A quick start, and few threads.
    *("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:CICompilerCount=1", "-Xshare:auto"),
    *("-XX:-UsePerfData", "-XX:+DisableAttachMechanism", "-Xrs", "-XX:-UseContainerSupport"),
    # Both guard a JVM against code that it runs anyway. Here the sandbox does that.
    "-XX:+UnlockDiagnosticVMOptions",
    *("-XX:ArchiveRelocationMode=0", "-XX:-BytecodeVerificationRemote"),
    # Standard output belongs to the protocol, and a crash is to leave no file.
    *("-Xlog:disable", "-XX:+DisplayVMOutputToStderr", "-XX:+SuppressFatalErrorMessage"),
    *("-XX:MaxMetaspaceSize=64m", "-XX:CompressedClassSpaceSize=32m"),
    *("-XX:ReservedCodeCacheSize=32m", "-XX:MaxDirectMemorySize=32m"),
    # The same behaviour on every machine and every maze.
    *("-XX:-OmitStackTraceInFastThrow", "-XX:ActiveProcessorCount=1"),
    *("-Dfile.encoding=UTF-8", "-Duser.language=en", "-Duser.timezone=UTC"),
    "-Djava.awt.headless=true",
)
_GUEST_OPTIONS = (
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


def guest_command(toolchain: Toolchain, form: str, limits: RunLimits) -> Command:
    heap, stack = limits.memory_mb, limits.stack_mb
    return _command(toolchain, f"guest-{form or 'enum'}", heap, stack, _GUEST_OPTIONS, str(stack))


def compiler_command(toolchain: Toolchain) -> Command:
    options = "-Xss8m", f"-Xms{_COMPILER_HEAP_MB}m"
    return _command(toolchain, "compiler", _COMPILER_HEAP_MB, 16, options, toolchain.guest)


def _command(
    toolchain: Toolchain, jar: str, heap_mb: int, stack_mb: int, extra: tuple[str, ...], last: str
) -> Command:
    stem = f"{toolchain.guest}/{jar}"
    own = (*extra, f"-Xmx{heap_mb}m", f"-XX:SharedArchiveFile={stem}.jsa")
    return Command(
        (toolchain.executable, *_OPTIONS, *own, "-jar", f"{stem}.jar", last),
        heap_mb + stack_mb + _BESIDE_THE_HEAP_MB,
        # The locale decides how the JVM reads and writes paths.
        {"MALLOC_ARENA_MAX": "1", "LC_CTYPE": "C.UTF-8"},
        (*toolchain.readable, toolchain.guest),
    )
