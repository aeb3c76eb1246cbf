"""Plain JUnit with the system's jars, unsandboxed, as a course would run it."""

import os
import select
import subprocess
import tempfile
from pathlib import Path

import psutil

from grader.exercises.tests.java.jars import SYSTEM_JARS
from grader.model.hand_in import Files

CLASS_PATH = os.pathsep.join(
    str(SYSTEM_JARS / f"{name}.jar")
    for name in ("junit-platform-console-standalone", "assertj-core", "byte-buddy")
)
_HANGING_SECONDS = 8


def write(files: Files, folder: Path) -> None:
    folder.mkdir(parents=True)
    for file in files:
        (folder / Path(file.path).name).write_text(file.text, "utf-8")


def by_console_launcher(folder: Path) -> int:
    """Two new JVMs. Returns the launcher's exit status."""
    sources = sorted(folder.glob("*.java"))
    javac = ["javac", "-encoding", "UTF-8", "-cp", CLASS_PATH, "-d", folder, *sources]
    subprocess.run(list(map(str, javac)), capture_output=True, check=False)
    launcher = "org.junit.platform.console.ConsoleLauncher", "-cp", folder, "--scan-class-path"
    java = ["java", "-cp", CLASS_PATH, *launcher]
    return subprocess.run(list(map(str, java)), capture_output=True, check=False).returncode


class WarmJunit:
    def __init__(self) -> None:
        self._work = tempfile.TemporaryDirectory()
        self._process: subprocess.Popen[bytes] | None = None

    def outcomes(self, files: Files) -> dict[str, bool]:
        """Whether each test passes, by its unique id. They end with the first that hangs."""
        write(files, folder := Path(tempfile.mkdtemp(dir=self._work.name), "program"))
        source = Path(__file__).with_name("PlainJunit.java")
        self._process = process = self._process or subprocess.Popen(
            ["java", "-Xmx512m", "-XX:TieredStopAtLevel=1", "-cp", CLASS_PATH, source],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._work.name,
        )
        assert process.stdin and process.stdout
        process.stdin.write(b"%b\n" % bytes(folder))
        passes: dict[str, bool] = {}
        while line := self._line(process, is_testing=bool(passes)):
            if line == "end":
                return passes
            status, _, key = line.partition(" ")
            passes[key] = status == "SUCCESSFUL"
        self._stop()
        return passes

    def close(self) -> None:
        self._stop()
        self._work.cleanup()

    def _line(self, process: "subprocess.Popen[bytes]", *, is_testing: bool) -> str:
        assert process.stdout
        meter = psutil.Process(process.pid)
        began = sum(meter.cpu_times()[:2])
        for _ in range(600):
            if select.select([process.stdout], [], [], 0.5)[0]:
                return process.stdout.readline().decode().strip()
            if is_testing and sum(meter.cpu_times()[:2]) - began > _HANGING_SECONDS:
                break
        return ""

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            process.communicate()
