"""Python hand-ins. There is nothing to compile: the guest imports the sources from memory."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from grader.config.limits import RunLimits
from grader.languages.base import Tools, looks_like_backup
from grader.model.command import Command, Toolchain
from grader.model.hand_in import SourceFile
from grader.model.program import Build, Program, ProgramFile

_INTERPRETER_MB = 24
_COMMENT_OR_TEXT = re.compile(r"#.*|(\"\"\"|''')(?s:.*?)(?:\1|\Z)|([\"'])(?:\\.|(?!\2).)*+\2?")
_CLASS = re.compile(r"^class[ \t]+Explorer\b", re.MULTILINE)
_METHOD = re.compile(r"\bdef (explore_maze|exploreMaze)\b")
_WALK = re.compile(r"(?<!\bos)\.\s*+walk\b")
_UNSEEDED = re.compile(
    r"\b(SystemRandom|secrets\.|urandom|uuid4|(seed|Random)\((int\()?(time|datetime)\b)"
)


class Python:
    name = "python"
    suffix = ".py"

    def explorers(self, files: Sequence[SourceFile]) -> list[SourceFile]:
        ranked = []
        for file in files:
            named = PurePosixPath(file.path).name.lower() == "explorer.py"
            if not named and "Explorer" not in file.text:
                continue
            code = _code(file)
            if named or _CLASS.search(code):
                # An explorer.py may also import its Explorer from a helper module.
                as_asked = named and re.search(r"\bExplorer\b", code) is not None
                flaws = not as_asked, not _METHOD.search(code), looks_like_backup(file)
                rank = *flaws, len(file.path), file.path
                ranked.append((rank, file))
        return [file for _, file in sorted(ranked, key=lambda pair: pair[0])]

    def walks(self, file: SourceFile) -> bool:
        return _WALK.search(_code(file)) is not None

    def build(
        self, entry: SourceFile, files: Sequence[SourceFile], tools: Tools
    ) -> tuple[Build, Program | None]:
        modules = (ProgramFile(f.path, f.path, f.text.encode("utf-8", "replace")) for f in files)
        return Build(True, used=(entry.path,)), Program(entry.path, tuple(modules))

    def is_unseeded(self, file: SourceFile) -> bool:
        return _UNSEEDED.search(_code(file)) is not None

    def command(self, toolchain: Toolchain, form: str, limits: RunLimits) -> Command:
        memory_mb = limits.memory_mb + limits.stack_mb + _INTERPRETER_MB
        # Not -I, which would ignore the hash seed. The environment is ours alone anyway.
        options = "-S", "-s", "-B", "-X", "utf8"
        start = f"{toolchain.guest}/start.py", str(memory_mb), str(limits.stack_mb)
        return Command(
            (toolchain.executable, *options, *start),
            memory_mb,
            {"PYTHONHASHSEED": "0", "MALLOC_ARENA_MAX": "1"},
            (*toolchain.readable, toolchain.guest),
            host=(toolchain.executable, *options, f"{toolchain.guest}/host.py"),
        )


def _code(file: SourceFile) -> str:
    return _COMMENT_OR_TEXT.sub("", file.text)
