"""Makes the Java guest ready to start.

A class archive names its jar by path, so the folder cannot be moved afterwards.
"""

import subprocess
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

from grader.languages.java.jdk import javac, spelled_for_java

SOURCES = Path(__file__).resolve().with_name("programs")
FORMS = ("enum", "int")
_UNSAFE, _JAVAC = "java.base/jdk.internal.misc", "jdk.compiler/com.sun.tools.javac.api"
# A manifest's line is continued, after 72 bytes at most, by one that begins with a space.
_OPENS = (
    "Add-Opens: java.base/java.io java.base/java.lang java.base/java.util\n"
    "  java.base/jdk.internal.misc java.base/jdk.internal.loader\n"
)


def build_guest(folder: Path, jdk: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for form in FORMS:
        parts = ["library/common", f"library/{form}", "guest/common", f"guest/{form}"]
        parts += ["training", "compiler"] if form == FORMS[0] else ["training"]
        classes = _compile(
            jdk,
            [file for part in parts for file in spelled_for_java(SOURCES / part).glob("*.java")],
        )
        _write_jar(folder / f"labyrinth-{form}.jar", classes, ["de/"], "")
        guest = folder / f"guest-{form}.jar"
        manifest = f"Main-Class: mazegrader.guest.Guest\n{_OPENS}"
        _write_jar(guest, classes, ["de/", "mazegrader/guest/"], manifest)
        _archive_classes(jdk, guest, "8", _guest_training(classes))
        if form == FORMS[0]:
            manifest = f"Main-Class: mazegrader.compiler.Compiler\nAdd-Exports: {_JAVAC}\n"
            _write_jar(folder / "compiler.jar", classes, ["mazegrader/"], manifest)
    source = (SOURCES / "training" / "Training.java").read_bytes().hex()
    name = b"Training".hex()
    request = f"source {name} {name} {source}\ncompile enum 17 variant\n" * 2
    _archive_classes(jdk, folder / "compiler.jar", str(folder), request)


def _compile(jdk: Path, files: list[Path]) -> dict[str, bytes]:
    options = ["-source", "17", "-target", "17"]
    options += [f"--add-exports={package}=ALL-UNNAMED" for package in (_UNSAFE, _JAVAC)]
    with tempfile.TemporaryDirectory() as out:
        return javac(jdk, options, files, Path(out))


def _write_jar(path: Path, classes: dict[str, bytes], prefixes: Iterable[str], extra: str) -> None:
    with zipfile.ZipFile(path, "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", f"Manifest-Version: 1.0\n{extra}\n")
        for name, code in classes.items():
            if name.startswith(tuple(prefixes)):
                jar.writestr(name, code)


def _guest_training(classes: dict[str, bytes]) -> str:
    files = [
        f"file {name.removesuffix('.class').encode().hex()} 00 {code.hex()}\n"
        for name, code in classes.items()
        if name.startswith("Training")
    ]
    files.append(f"file {b'constant-initializers'.hex()} 00 \n")
    return f"{''.join(files)}load {b'Training'.hex()} 00 00\ncheck\nrun 5 5 9 100 100 1\n"


def _archive_classes(jdk: Path, jar: Path, argument: str, commands: str) -> None:
    """Class-data sharing only saves time, so a JDK that cannot do it is no failure."""
    options = [f"-XX:ArchiveClassesAtExit={jar.with_suffix('.jsa')}", "-Xmx256m"]
    options += ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"]
    subprocess.run(
        [jdk / "bin" / "java", *options, "-jar", jar, argument],
        input=f"{commands}quit\n".encode(),
        capture_output=True,
        check=False,
    )
