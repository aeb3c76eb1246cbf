"""Plays many Java students in one JVM, which saves each the start of javac and of java."""

import subprocess
from pathlib import Path
from tempfile import mkdtemp


class Driver:
    def __init__(self, folder):
        self._folder = folder
        options = "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx400m", "-Dfile.encoding=UTF-8"
        command = [
            "java",
            *options,
            "-Dstdout.encoding=UTF-8",
            Path(__file__).with_name("Driver.java"),
        ]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen(command, **pipes, encoding="utf-8")

    def close(self):
        self._process.kill()
        self._process.communicate()

    def build(self, kit, sources):
        """A project of these texts, by path, against the kit's jar. None if it does not compile."""
        project = Path(mkdtemp(dir=self._folder))
        for path, text in sources.items():
            (project / path).parent.mkdir(parents=True, exist_ok=True)
            (project / path).write_text(text, "utf-8")
        (project / "lib.jar").write_bytes(kit["java/lib/labyrinth.jar"])
        options = "-encoding", "UTF-8", "-cp", project / "lib.jar", "-d", project / "out"
        status, _ = self._ask("javac", "", "", *options, *(project / path for path in sources))
        return None if status else project

    def check(self, project, *arguments):
        """The exit status, and what it printed."""
        return self._ask("check", project / "out", project / "lib.jar", *arguments)

    def awake(self):
        """How many threads of earlier checks still use the processor."""
        return self._ask("awake", "", "", "-")[0]

    def _ask(self, *fields):
        print(*fields, sep="\t", file=self._process.stdin, flush=True)
        status, said = self._process.stdout.readline().rstrip("\n").split(" ")
        return int(status), bytes.fromhex(said).decode()
