"""How a program is built and started in each language."""

from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Protocol

from grader.languages import build_findings
from grader.languages.base import Tools
from grader.languages.java.command import GUEST_OPTIONS, UNVERIFIED, jar, java_command
from grader.languages.java.compiling import Target, compile_needed
from grader.languages.java.recipe import Jar, java_files, java_recipe
from grader.languages.python import command as python
from grader.languages.registry import LANGUAGES, outline
from grader.languages.toolchains import Recipe, short_version
from grader.model.command import Command, Toolchain
from grader.model.hand_in import Files, SourceFile
from grader.model.program import Build, Program, ProgramFile
from grader.runner.session import GuestLanguage

HERE = Path(__file__).resolve().parent
_REFEREE = ("grader/exercises/io/__init__.py", "grader/exercises/io/referee.py")


class ProgramLanguage(GuestLanguage, Protocol):
    """A build with neither a program nor a finding means that there is no `main`."""

    launcher: str
    """The command that starts a source file at home."""
    probe: str


class PythonPrograms:
    launcher, probe = "python3", "probe.py"

    def build(self, entry: SourceFile, files: Files, tools: Tools) -> tuple[Build, Program | None]:
        running = short_version(tools.toolchain.version)
        if (version := tools.settings.python.version or running) != running:
            files = tuple(LANGUAGES["python"].held_to_course(files, tools.settings))
        used = [entry]
        for each in used:
            names = outline(each).imported
            used += (f for f in files if PurePosixPath(f.path).stem in names and f not in used)
        modules = (ProgramFile(f.path, f.path, f.text.encode("utf-8", "replace")) for f in files)
        build = Build(True, (), tuple(dict.fromkeys(file.path for file in used)), version)
        return build, Program(entry.path, tuple(modules))

    def guest_recipe(self, toolchain: Toolchain) -> Recipe:
        recipe = python.guest_recipe(toolchain, "io-python", [HERE / "guest"])
        return replace(recipe, beside=_REFEREE)

    def guest_command(
        self, toolchain: Toolchain, form: str, memory_mb: int, stack_mb: int
    ) -> Command:
        return python.guest_command(toolchain, memory_mb, stack_mb)


class JavaPrograms:
    launcher, probe = "java", "Probe.java"
    _NAME_OF_MAIN = b"\x01\x00\x04main"
    """As a class file's constant."""

    def build(self, entry: SourceFile, files: Files, tools: Tools) -> tuple[Build, Program | None]:
        stem, version = PurePosixPath(entry.path).stem, str(tools.settings.java.release)
        types = outline(entry).types
        target = Target(stem if stem in types or not types else types[0], "main")
        _, compiled, remarks = compile_needed(entry, files, target, tools)
        paths = [*(e.location.path for e in compiled.errors), *(c.path for c in compiled.classes)]
        used = tuple(dict.fromkeys([entry.path, *sorted(filter(None, paths))]))
        if compiled.errors:
            error = build_findings.compile_errors(
                compiled.errors, files, LANGUAGES["java"], version
            )
            return Build(False, (error, *remarks), used, version), None
        if not compiled.classes and types:
            return Build(False, (build_findings.compiler_overwhelmed(),), used, version), None
        own = (c for c in compiled.classes if c.path == entry.path)
        mains = [each.name for each in own if self._NAME_OF_MAIN in each.content]
        if not mains:
            return Build(False, (), used, version), None
        name = min(mains, key=lambda name: (name.rpartition(".")[2] != stem, "$" in name))
        return Build(True, remarks, used, version), Program(name, compiled.classes)

    def guest_recipe(self, toolchain: Toolchain) -> Recipe:
        given = b"1 2.5 word 3 4\n".hex()
        lesson = f"{{files}}load {b'TrainingProgram'.hex()}\nrun {given} 1000 0\n"
        guest = Jar("mazegrader.guest.Guest", java_files(HERE / "programs"), lesson)
        return java_recipe("io-java", toolchain, {"guest": guest}, _REFEREE)

    def guest_command(
        self, toolchain: Toolchain, form: str, memory_mb: int, stack_mb: int
    ) -> Command:
        arguments = UNVERIFIED, *GUEST_OPTIONS, "-XX:+Inline", *jar(f"{toolchain.guest}/guest")
        return java_command(toolchain, memory_mb, stack_mb, arguments)


PROGRAM_LANGUAGES: dict[str, ProgramLanguage] = {"java": JavaPrograms(), "python": PythonPrograms()}
