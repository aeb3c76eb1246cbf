"""Finds the jars that a course's tests need: in its lib/, else among the system's packages."""

import hashlib
import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader.errors import InputError
from grader.exercises.tests.java.patching import patched_library
from grader.exercises.tests.material import CourseFiles
from grader.languages.java.outline import outline
from grader.model.hand_in import DataFile, SourceFile

SYSTEM_JARS = Path("/usr/share/java")
_OF_TESTING = re.compile(
    rb"org/(junit|assertj|hamcrest|opentest4j|apiguardian)/|junit/framework/"
    rb"|net/bytebuddy/|com/univocity/parsers/"
)


@dataclass(frozen=True)
class Library:
    title: str
    packages: str
    """A pattern for what tests import of it."""
    classes: tuple[str, ...]
    """It is whole if it has these."""
    system_jars: str
    debian: str
    download: str
    framework: str = ""
    """The guest's class that runs it."""

    def is_partly_in(self, jar: zipfile.ZipFile) -> bool:
        classes = (name for name in jar.namelist() if name.endswith(".class"))
        return any(re.match(self.packages, name.replace("/", ".")) for name in classes)


LIBRARIES = (
    Library(
        "JUnit 5",
        r"org\.junit\.(jupiter|platform)\.",
        (
            "org/junit/jupiter/api/Test",
            "org/junit/jupiter/engine/JupiterTestEngine",
            "org/junit/platform/commons/JUnitException",
            "org/junit/platform/engine/TestEngine",
            "org/junit/platform/launcher/Launcher",
            "org/junit/jupiter/api/MethodOrderer$MethodName",  # Since 5.7.
            "org/opentest4j/AssertionFailedError",
        ),
        "junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons"
        " junit-platform-engine junit-platform-launcher opentest4j apiguardian-api"
        " univocity-parsers",
        "junit5",
        "junit-platform-console-standalone (1.7 or newer)",
        "Jupiter",
    ),
    Library(
        "JUnit 4",
        r"org\.junit\.(?!jupiter|platform)|junit\.framework\.",
        ("org/junit/Test", "org/junit/runners/Parameterized", "org/hamcrest/Matcher"),
        "junit4 hamcrest",
        "junit4",
        "junit and hamcrest",
        "Junit4",
    ),
    Library(
        "AssertJ",
        r"org\.assertj\.",
        ("org/assertj/core/api/Assertions",),
        "assertj-core byte-buddy",
        "libassertj-core-java",
        "assertj-core and byte-buddy",
    ),
    Library(
        "Hamcrest",
        r"org\.hamcrest\.",
        ("org/hamcrest/CoreMatchers",),
        "hamcrest",
        "libhamcrest-java",
        "hamcrest",
    ),
)


class _Jar(zipfile.ZipFile):
    def __init__(self, file: DataFile, stands_in_for: Library | None = None) -> None:
        self.file, self.stands_in_for = file, stands_in_for
        try:
            super().__init__(io.BytesIO(file.content))
        except zipfile.BadZipFile as error:
            raise InputError(f"{file.path} cannot be read as a jar: {error}") from error


class Jars:
    """Test libraries, and jars that use them, are closed to hand-ins. The rest are for both."""

    def __init__(self, lib: CourseFiles, system: Path = SYSTEM_JARS) -> None:
        own = [_Jar(file) for file in lib if file.path.lower().endswith(".jar")]
        self._closed = [jar for jar in own if _is_for_testing(jar)]
        self._open = [jar for jar in own if jar not in self._closed]
        for library in LIBRARIES:
            paths = [system / f"{name}.jar" for name in library.system_jars.split()]
            if not self.has(library) and paths[0].is_file():
                fallback = [
                    _Jar(DataFile(p.name, p.read_bytes()), library) for p in paths if p.is_file()
                ]
                # Parts of two versions do not work together, so the system's replace a part.
                others = [jar for jar in self._closed if not library.is_partly_in(jar)]
                self._closed = [*others, *fallback]

    def has(self, library: Library) -> bool:
        names = {name for jar in self._closed for name in jar.namelist()}
        return all(f"{name}.class" in names for name in library.classes)

    def require(self, tests: Iterable[SourceFile]) -> None:
        """Raises InputError if these tests use a library that is not there."""
        for file in tests:
            for library in LIBRARIES:
                if outline(file.text).has(library.packages) and not self.has(library):
                    raise InputError(
                        f"{file.path} uses {library.title}, which is missing or incomplete. Put "
                        f"the jars of {library.download} from Maven Central into the course's "
                        f"lib/, or on Debian and Ubuntu run: apt install {library.debian}"
                    )

    def in_use(self, tests: Sequence[SourceFile]) -> CourseFiles:
        """A lib/ with which these tests run as here, on a machine without the system's jars."""
        used = [
            each for each in LIBRARIES if any(outline(f.text).has(each.packages) for f in tests)
        ]
        jars = [*self._closed, *self._open]
        # JUnit 4 brings Hamcrest along.
        wanted = (
            jar
            for jar in jars
            if not jar.stands_in_for
            or any(each is jar.stands_in_for or each.is_partly_in(jar) for each in used)
        )
        return tuple({jar.file.path: jar.file for jar in wanted}.values())

    @cached_property
    def frameworks(self) -> tuple[str, ...]:
        return tuple(each.framework for each in LIBRARIES if each.framework and self.has(each))

    @cached_property
    def digest(self) -> str:
        digest = hashlib.sha256()
        for jar in [*self._closed, *self._open]:
            digest.update(repr([(each.filename, each.CRC) for each in jar.infolist()]).encode())
        return digest.hexdigest()

    @cached_property
    def course_classes(self) -> frozenset[str]:
        names = (name for jar in self._open for name in jar.namelist() if name.endswith(".class"))
        return frozenset(name.removesuffix(".class").replace("/", ".") for name in names)

    def closed_jar(self) -> bytes:
        return _merged(self._closed, is_module=True)

    def open_jar(self) -> bytes:
        return _merged(self._open, is_module=False)


def jars_in_use(lib: CourseFiles, tests: Sequence[SourceFile]) -> CourseFiles:
    """For a kit or a package. Raises InputError if the tests use a library that is not there."""
    (jars := Jars(lib)).require(tests)
    return jars.in_use(tests)


def _is_for_testing(jar: zipfile.ZipFile) -> bool:
    classes = [name for name in jar.namelist() if name.endswith(".class")]
    return any(_OF_TESTING.search(jar.read(name)) for name in classes)


def _merged(jars: Sequence[zipfile.ZipFile], *, is_module: bool) -> bytes:
    """Of two entries with one name, the first counts."""
    entries: dict[str, zipfile.ZipFile] = {}
    for jar in jars:
        for name in jar.namelist():
            if not name.startswith("META-INF/") and not name.endswith(("/", "module-info.class")):
                entries.setdefault(name, jar)
    packages = {name.rpartition("/")[0] for name in entries if name.endswith(".class")} - {""}
    with zipfile.ZipFile(out := io.BytesIO(), "w") as merged:
        for name, jar in entries.items():
            if not is_module or name.rpartition("/")[0] in packages:
                merged.writestr(zipfile.ZipInfo(name), patched_library(name, jar.read(name)))
    return out.getvalue()
