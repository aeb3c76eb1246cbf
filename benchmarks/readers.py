"""Reads hand-ins of ten times the usual size, and hostile ones at the stated limits.

    python -m benchmarks.readers [PART-OF-A-NAME]

Each goes through all that happens outside the sandbox, in a process of its own whose memory and
CPU time are capped: intake, the choice of Explorer, the request to the compiler, and similarity.
"""

import io
import resource
import subprocess
import sys
import tarfile
import tempfile
import time
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path

from grader.config.load import built_in_config
from grader.config.settings import Settings
from grader.course.similarity.compare import compare
from grader.course.similarity.page import render_page
from grader.exercises.maze.languages.registry import MAZE_LANGUAGES
from grader.exercises.maze.request import ExplorerRequest, choose_explorer
from grader.exercises.registry import wanted_by
from grader.intake import limits
from grader.intake.collect import read_hand_in
from grader.languages.base import Compilation, CompileError, Tools
from grader.model.command import Command, Toolchain
from grader.model.hand_in import HandIn, SourceFile
from grader.model.run import Location

MEMORY_CAP_MB = 1024
CPU_CAP_SECONDS = 60
ENGINE = Path(__file__).parents[1] / "tests/data/engine"
JAVA, PYTHON = (ENGINE / "Sheet.java").read_text(), (ENGINE / "sheet.py").read_text()
LARGEST = limits.MAX_SOURCE_BYTES - 10_000

Files = Mapping[str, str | bytes]


def repeated(unit: str, size: int = LARGEST) -> str:
    """`%` in the unit stands for a running number."""
    count = size // len(unit.replace("%", "123456"))
    return "".join(unit.replace("%", str(number)) for number in range(count))


def eight(name: str, text: str) -> Files:
    """As many files of the largest size as a hand-in may have, no two of them equal."""
    return {f"{number}/{name}": text + " " * number for number in range(8)}


def tar_of_zeros(megabytes: int) -> bytes:
    content, entry = io.BytesIO(), tarfile.TarInfo("film.mp4")
    entry.size = megabytes * limits.MB
    with (
        tarfile.open(fileobj=content, mode="w:gz", compresslevel=1) as archive,
        Path("/dev/zero").open("rb") as zeros,
    ):
        archive.addfile(entry, zeros)
    return content.getvalue()


def zip_of_clutter(entries: int) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for number in range(entries):
            archive.writestr(f".git/{number}", "")
    return content.getvalue()


def fifty(suffix: str, content: bytes) -> Files:
    return {f"part{number}{suffix}": content for number in range(limits.MAX_ARCHIVES)}


CASES: dict[str, Callable[[], Files]] = {
    "Java, 10 times the usual": lambda: {
        "Explorer.java": JAVA + repeated(JAVA.partition("*/")[2].replace("Explorer", "A%"), 50_000)
    },
    "Python, 10 times the usual": lambda: {"explorer.py": repeated(PYTHON, 50_000)},
    "Java, 3,000 unused classes": lambda: {
        "Explorer.java": JAVA,
        "Many.java": repeated("class Helper% { int x = 1; }\n", 106_000),
    },
    "Java, 8 MB of classes": lambda: eight("Explorer.java", JAVA + repeated("class A%{}")),
    "Java, 1,000 files that use each other": lambda: {
        "Explorer.java": JAVA + "class B { A0x0 a; }",
        **{f"A{n}.java": repeated(f"class A{n}x%{{A{n + 1}x0 a;}}", 7_900) for n in range(999)},
    },
    "Java, open brackets": lambda: {"Explorer.java": JAVA + repeated("a<", 190_000)},
    "Java, open brackets in many statements": lambda: {
        "Explorer.java": JAVA + repeated("a<" * 99 + ";", 190_000)
    },
    "Java, deep blocks": lambda: {"Explorer.java": JAVA + "class A{" * 20_000 + "}" * 20_000},
    "Java, open comments": lambda: eight("Explorer.java", JAVA + repeated("/* ")),
    "Java, imports without an end": lambda: eight("Explorer.java", JAVA + repeated("import a ")),
    "Python, 1,000 Explorers": lambda: {
        f"{n}/work{n}.py": repeated("import a%\n", 6_000) + PYTHON for n in range(1000)
    },
    "Python, open escapes": lambda: eight("explorer.py", PYTHON + '"' + repeated("\\N{")),
    "Python, one long line": lambda: eight("explorer.py", PYTHON + repeated("a;")),
    "Python, many methods": lambda: eight("explorer.py", PYTHON + repeated("def explore_maze ")),
    "Python in Windows-1252": lambda: {
        path: str(text).encode("cp1252")
        for path, text in eight("explorer.py", PYTHON + repeated("# Größe %\n", 900_000)).items()
    },
    "20,000 files that are no sources": lambda: {f"{n}": "Explorer " * 10 for n in range(19_999)},
    "50 tars of 100 MB": lambda: fifty(".tgz", tar_of_zeros(100)),
    "50 zips of 100,000 entries": lambda: fifty(".zip", zip_of_clutter(100_000)),
}


def refuse(command: Command, sources: Mapping[str, SourceFile], options: str) -> Compilation:
    """As a compiler that finds an error, which is what makes a build do most."""
    first = next(iter(sources.values()))
    return Compilation(errors=(CompileError(Location(first.path, 4), 1, "cannot find symbol"),))


def measure(folder: Path) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP_MB << 20, MEMORY_CAP_MB << 20))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_CAP_SECONDS, CPU_CAP_SECONDS))
    clock = [time.process_time()]
    hand_in = read_hand_in(folder, wanted_by(built_in_config()))
    clock.append(time.process_time())
    choice = choose_explorer(hand_in)
    if choice.language and choice.entry:
        tools = Tools(Settings(), Toolchain("99.0", ""), refuse)
        MAZE_LANGUAGES[choice.language.name].build(choice.entry, choice.files, tools)
    clock.append(time.process_time())
    render_page({"": compare([hand_in, HandIn("copy", hand_in.files)], ExplorerRequest())}, 1)
    clock.append(time.process_time())
    seconds = "".join(f"{clock[at + 1] - clock[at]:11.2f}" for at in range(3))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{seconds}{peak:9}", "refused" if hand_in.refusal else "")


def main(wanted: str = "") -> None:
    print(f"{'CPU seconds':40}{'intake':>11}{'build':>11}{'similarity':>11}{'peak MB':>9}")
    for name in (name for name in CASES if wanted in name):
        with tempfile.TemporaryDirectory() as folder:
            for path, content in CASES[name]().items():
                (file := Path(folder, path)).parent.mkdir(exist_ok=True)
                file.write_bytes(content.encode() if isinstance(content, str) else content)
            print(f"{name:40}", end="", flush=True)
            ran = subprocess.run([sys.executable, "-m", "benchmarks.readers", "--one", folder])
            if ran.returncode:
                print("past a cap")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--one"]:
        measure(Path(sys.argv[2]))
    else:
        main(*sys.argv[1:2])
