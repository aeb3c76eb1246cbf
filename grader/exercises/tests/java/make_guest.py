"""Builds the guest and the compiler in the current folder, which guest.py has filled.

It is run as a script, also inside a Docker build, so it needs only the standard library.
Its arguments are the JDK's `java`, and the guest's command line after that.
"""

import shutil
import subprocess
import sys
import zipfile
from importlib import import_module
from pathlib import Path

_QUICK = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData")
_MODULE = "mazegrader.junit"
_POOL = "jdk.compiler/com.sun.tools.javac.api"
_COMPILERS_MANIFEST = f"Main-Class: mazegrader.compiler.TestCompiler\nAdd-Exports: {_POOL}\n"
_SERVICES = (
    "org.junit.platform.launcher.PostDiscoveryFilter",
    "org.junit.platform.launcher.LauncherDiscoveryListener",
    "org.junit.platform.launcher.LauncherSessionListener",
    "org.junit.platform.launcher.LauncherInterceptor",
    "org.junit.platform.commons.support.scanning.ClasspathScanner",
    "org.junit.platform.engine.discovery.DiscoverySelectorIdentifierParser",
    "org.assertj.core.configuration.Configuration",
    "org.assertj.core.presentation.Representation",
)
"""A module has to declare what its libraries look for."""


def main(java: Path, guest: list[str]) -> None:
    def run(tool: str, *arguments: str | Path, said: bytes = b"", may_fail: bool = False) -> None:
        options = [option if tool == "java" else f"-J{option}" for option in _QUICK]
        command = [java.with_stem(tool), *options, *arguments]
        done = subprocess.run(command, input=said, capture_output=True, check=False)
        if done.returncode and not may_fail:
            sys.exit(f"{tool}: {(done.stderr or done.stdout).decode(errors='replace')[:1000]}")

    def javac(out: str, folders: str, *options: str) -> None:
        files = [file for name in folders.split() for file in Path("src", name).glob("*.java")]
        common = "-encoding UTF-8 -proc:none -nowarn -XDstringConcat=inline -d"
        run("javac", *common.split(), f"src/{out}", *options, *files)

    _declare_module()
    exports = [option for option in guest if option.startswith("--add-exports=")]
    javac("guest.out", "guest neutral", f"--patch-module={_MODULE}=junit.jar", *exports)
    run("jar", "-u", "-0", "-M", "-f", "junit.jar", "-C", "src/guest.out", ".")
    javac("compiler.out", "compiler", "-cp", "junit.jar", f"--add-exports={_POOL}=ALL-UNNAMED")
    shutil.copytree("src/guest.out/mazegrader/guest", "src/compiler.out/mazegrader/guest")
    Path("src/manifest").write_text(_COMPILERS_MANIFEST)
    run(
        "jar", "-c", "-0", "-m", "src/manifest", "-f", "compiler.jar", "-C", "src/compiler.out", "."
    )
    javac("training.out", "training", "-cp", "junit.jar")

    # Class archives only save time, so a JDK that cannot make them is no failure.
    run("java", "-XX:DumpLoadedClassList=src/classes", *guest, said=_lesson(), may_fail=True)
    dump = "-Xshare:dump", "-XX:SharedClassListFile=src/classes", "-XX:SharedArchiveFile=guest.jsa"
    run("java", *dump, *guest, may_fail=True)
    here = Path.cwd()
    compiler = "-XX:ArchiveClassesAtExit=compiler.jsa", "-jar", here / "compiler.jar", here
    run("java", *compiler, said=_compiler_lesson(), may_fail=True)
    shutil.rmtree("src")


def _declare_module() -> None:
    with zipfile.ZipFile("junit.jar") as jar:
        names = set(jar.namelist())
    uses = [f"uses {name};" for name in _SERVICES if f"{name.replace('.', '/')}.class" in names]
    text = f"module {_MODULE} {{ requires java.se; exports {_MODULE}.open; {' '.join(uses)} }}"
    Path("src/guest/module-info.java").write_text(text)


def _lesson() -> bytes:
    seal = import_module("sealing").Seal()
    lines = [seal.first_line()]
    for package, kind in (("hand_in", "hand-in"), ("tests", "tests")):
        files = sorted(Path("src/training.out", package).glob("*.class"))
        fields = [part for f in files for part in (f"{package}.{f.stem}", f.read_bytes())]
        lines.append(seal.close("files", kind, *fields))
    for test in sorted(Path("src/training").glob("*Test.java")):
        # An answer that no test has asked for is passed over.
        lines += [
            seal.close("survey", f"tests.{test.stem}"),
            *(seal.close("go") for _ in range(40)),
        ]
    return b"".join([*lines, seal.close("quit")])


def _compiler_lesson() -> bytes:
    files = sorted(Path("src/training").glob("*.java"))
    sources = "".join(f"source 61 {f.name.encode().hex()} {f.read_bytes().hex()}\n" for f in files)
    purposes = "hurried", "hurried-variant", "survey", "tests"
    requests = (f"{sources}compile {purpose} 17\n" for purpose in purposes)
    return f"{''.join(requests)}quit\n".encode()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
