"""Makes a jar and its class archive of each folder in src/, which recipe.py has filled.

It is run as a script, also in a Docker build. Its arguments are the JDK's `java` and the folder.
A class archive names its jar by path, so the folder cannot be moved afterwards.
"""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

_QUICK = ("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData")
_JAVAC_OPTIONS = (
    *(f"-J{option}" for option in _QUICK),
    *("-source", "17", "-target", "17", "-encoding", "UTF-8", "-cp", ".", "-d", "."),
    *("-proc:none", "-XDstringConcat=inline"),
    "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED",
    "--add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED",
)


def make_jar(java: Path, sources: Path, jar: Path) -> None:
    names = [file.name for file in sources.glob("*.java")]
    if subprocess.call([java.with_stem("javac"), *_JAVAC_OPTIONS, *names], cwd=sources):
        sys.exit(f"the JDK in {java.parent.parent} does not work")
    trainers = sorted(sources.glob("Training*.class"))
    classes = [f.relative_to(sources) for f in sorted({*sources.rglob("*.class")} - {*trainers})]
    library = [file for file in classes if file.parts[0] != "mazegrader"]
    for path, files in (jar, classes), (jar.with_suffix(".library.jar"), library):
        with zipfile.ZipFile(path, "w", strict_timestamps=False) as archive:
            for file in (Path("META-INF/MANIFEST.MF"), *files):
                archive.write(sources / file, file)
    training = "".join(
        f"file {file.stem.encode().hex()} 00 {file.read_bytes().hex()}\n" for file in trainers
    )
    lesson = (sources / "lesson").read_text().format(files=training, jar=str(jar).encode().hex())
    # Class-data sharing only saves time, so a JDK that cannot do it is no failure.
    options = f"-XX:ArchiveClassesAtExit={jar.with_suffix('.jsa')}", "-Xmx256m", *_QUICK
    subprocess.run([java, *options, "-jar", jar, "8"], input=lesson.encode(), capture_output=True)


if __name__ == "__main__":
    executable, folder = map(Path, sys.argv[1:])
    for each in (folder / "src").iterdir():
        make_jar(executable, each, folder / f"{each.name}.jar")
    shutil.rmtree(folder / "src")
