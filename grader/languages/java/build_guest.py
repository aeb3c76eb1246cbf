"""Builds the warm compiler, and has the steps by which a kind of exercise builds its guest.

A class archive names its jar by path, so the folder cannot be moved afterwards.
"""

import subprocess
import tempfile
import zipfile
from pathlib import Path

from grader.languages.java.jdk import javac, spelled_for_java

SOURCES = Path(__file__).resolve().with_name("programs")
GUEST_SOURCES = SOURCES / "guest"
"""What every guest needs. The folder compiles by itself."""
_UNSAFE, _JAVAC = "java.base/jdk.internal.misc", "jdk.compiler/com.sun.tools.javac.api"
# A manifest's line is continued, after 72 bytes at most, by one that begins with a space.
OPENS = (
    "Add-Opens: java.base/java.io java.base/java.lang java.base/java.util\n"
    "  java.base/jdk.internal.misc java.base/jdk.internal.loader\n"
)


def build_compiler(folder: Path, jdk: Path) -> None:
    jar, classes = folder / "compiler.jar", compile_folders(jdk, SOURCES / "compiler")
    manifest = f"Main-Class: mazegrader.compiler.Compiler\nAdd-Exports: {_JAVAC}\n"
    write_jar(jar, classes, ("mazegrader/",), manifest)
    name, source = b"Training".hex(), (SOURCES / "Training.java").read_bytes().hex()
    # Any jar on the class path brings in the classes that read one.
    request = f"source {name} {name} {source}\ncompile {str(jar).encode().hex()} 17 variant\n"
    archive_classes(jdk, jar, request * 2)


def compile_folders(jdk: Path, *folders: Path) -> dict[str, bytes]:
    """Their classes, with those of `GUEST_SOURCES` and `Training`."""
    every = map(spelled_for_java, (SOURCES, GUEST_SOURCES, *folders))
    files = [file for folder in every for file in folder.glob("*.java")]
    options = ["-source", "17", "-target", "17"]
    options += [f"--add-exports={package}=ALL-UNNAMED" for package in (_UNSAFE, _JAVAC)]
    with tempfile.TemporaryDirectory() as out:
        return javac(jdk, options, files, Path(out))


def write_jar(
    path: Path, classes: dict[str, bytes], prefixes: tuple[str, ...], manifest: str = ""
) -> None:
    with zipfile.ZipFile(path, "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", f"Manifest-Version: 1.0\n{manifest}\n")
        for name, code in classes.items():
            if name.startswith(prefixes):
                jar.writestr(name, code)


def archive_classes(jdk: Path, jar: Path, commands: str, *arguments: str) -> None:
    """Class-data sharing only saves time, so a JDK that cannot do it is no failure."""
    options = [f"-XX:ArchiveClassesAtExit={jar.with_suffix('.jsa')}", "-Xmx256m"]
    options += ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"]
    command = [jdk / "bin" / "java", *options, "-jar", jar, *arguments]
    subprocess.run(command, input=f"{commands}quit\n".encode(), capture_output=True, check=False)
