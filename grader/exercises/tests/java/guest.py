"""How the guest and the compiler are built with a course's jars, and how they are started."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from grader.exercises.tests.java.jars import LIBRARIES, Jars
from grader.languages.java.command import GUEST_OPTIONS, UNVERIFIED, jar, java_command
from grader.languages.java.jdk import spelled_for_java
from grader.languages.java.outline import outline
from grader.languages.java.recipe import GUEST_SOURCES
from grader.languages.toolchains import FOLDER, PYTHON, Recipe
from grader.model.command import Command, Toolchain

_HERE = Path(__file__).resolve().parent
_MODULE = "mazegrader.junit"
_INTERNALS = (
    *(f"--add-opens=java.base/java.{name}={_MODULE}" for name in ("io", "lang", "util")),
    f"--add-opens=java.base/jdk.internal.loader={_MODULE}",
    *(f"--add-exports=java.base/jdk.internal.{name}={_MODULE}" for name in ("misc", "module")),
    f"--add-exports=java.management/sun.management={_MODULE}",
)
_FENCES = (
    # To name one module takes native access from the others.
    f"--enable-native-access={_MODULE}",
    # A security manager of its own would let a hand-in throw in the midst of JUnit.
    "-Djava.security.manager=disallow",
    "-XX:-FlightRecorder",
)
_FIRST_JDK_THAT_ONLY_WARNS = 24
_COMPILER_HEAP_MB = 256


@dataclass(frozen=True)
class JUnitGuest:
    jars: Jars

    def guest_recipe(self, toolchain: Toolchain) -> Recipe:
        jars = {"junit.jar": self.jars.closed_jar, "course.jar": self.jars.open_jar}
        script = PYTHON, "-B", "src/make_guest.py", toolchain.executable
        command = *script, *self._arguments(toolchain, FOLDER)
        files: dict[str, Path | bytes | Callable[[], bytes]] = {**self._sources(), **jars}
        key, java = self.jars.digest, toolchain.executable
        return Recipe("junit", files, command, key, spelled=spelled_for_java, unreadable=(java,))

    def guest_command(
        self, toolchain: Toolchain, form: str, memory_mb: int, stack_mb: int
    ) -> Command:
        # A test's time-out is meant for a JVM that inlines.
        own = "-XX:+Inline", f"-XX:SharedArchiveFile={toolchain.guest}/guest.jsa"
        arguments = *GUEST_OPTIONS, *own, *self._arguments(toolchain, toolchain.guest)
        return java_command(toolchain, memory_mb, stack_mb, arguments)

    def _arguments(self, toolchain: Toolchain, folder: str) -> tuple[str, ...]:
        feature = int(re.findall(r"\d+", toolchain.version)[0])
        return (
            *_INTERNALS,
            *_FENCES,
            *["--illegal-native-access=deny"] * (feature >= _FIRST_JDK_THAT_ONLY_WARNS),
            f"-Dmazegrader.libraries={folder}/course.jar",
            *("-p", f"{folder}/junit.jar", "-m", f"{_MODULE}/{_MODULE}.Guest"),
            *self.jars.frameworks,
        )

    def _sources(self) -> dict[str, Path]:
        """Without those that use a library which the course lacks."""
        programs = _HERE / "programs"
        memory = GUEST_SOURCES.with_name("compiler") / "Memory.java"
        folders = {
            "neutral": [*GUEST_SOURCES.glob("*.java")],
            "guest": [*programs.glob("guest/*.java"), *programs.glob("frameworks/*.java")],
            "compiler": [memory, *programs.glob("compiler/*.java")],
            "training": [*programs.glob("training/*.java")],
        }
        lacking = [library.packages for library in LIBRARIES if not self.jars.has(library)]
        return {f"src/{name}": _HERE / name for name in ("make_guest.py", "sealing.py")} | {
            f"src/{folder}/{file.name}": file
            for folder, files in folders.items()
            for file in files
            if not any(outline(file.read_text("utf-8")).has(each) for each in lacking)
        }


def compiler_command(toolchain: Toolchain) -> Command:
    sizes = "-Xss8m", f"-Xms{_COMPILER_HEAP_MB}m"
    arguments = UNVERIFIED, *sizes, *jar(f"{toolchain.guest}/compiler"), toolchain.guest
    return java_command(toolchain, _COMPILER_HEAP_MB, 16, arguments)
