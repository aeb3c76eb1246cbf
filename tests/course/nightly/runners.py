"""Runs a workflow's shell steps as they are written, and acts out its caches and artefacts."""

import os
import re
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from string import Template

import psutil
import yaml

from tests.course.nightly.services import TOKEN
from tests.support.course import ROOT, runs_in

INSTALL = "bash .ci/nightly.sh install"
# What that step leaves behind, for the tests that have no time for pip.
_SHORT_CUT = 'mkdir -p .ci/venv/bin && ln -s "$(command -v grade)" .ci/venv/bin/grade'


@dataclass
class Job:
    folder: Path
    status: int = 0
    log: str = ""
    summary: str = ""
    junit: bytes = b""
    is_tolerated: bool = False

    @property
    def runs(self):
        return runs_in(self.log)


class Runner:
    def __init__(self, course, service, variables):
        self.course, self.service, self.variables = course, service, variables
        self.visibility = "private"
        self.libraries = None
        """If set, pip really installs the grader, and finds its dependencies in this folder."""
        self.time_is_up_at = None
        """The start of a line of the log."""
        self.nights = 0

    def night(self):
        """In a fresh clone, as on a hosted runner."""
        self.nights += 1
        folder = self.course.folder.with_name(f"night {self.nights}")
        subprocess.run(["git", "clone", "-q", self.course.folder, folder], check=True)
        job = Job(folder)
        self.run(job, yaml.safe_load((folder / self.workflow).read_text("utf-8")))
        return job

    def shell(self, job, script, env):
        if script == INSTALL and not self.libraries:
            script = _SHORT_CUT
        base = {name: os.environ[name] for name in os.environ if "MAZE_GRADER_SEED" not in name}
        base["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        base["PYTHONPATH"] = str(self.libraries or ROOT)
        base["PIP_COMPILE"] = "0"  # Python compiles what is imported, which is far less.
        with subprocess.Popen(
            ["bash", "-e", "-c", script],
            cwd=job.folder,
            env=base | self.service.environment() | env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        ) as process:
            for line in process.stdout:
                job.log += line
                if self.time_is_up_at and line.startswith(self.time_is_up_at):
                    ring_the_alarm(process)
        job.status = job.status or process.returncode


def ring_the_alarm(step):
    """SIGALRM is how `timeout` learns that the time is up."""
    started = psutil.Process(step.pid).children(recursive=True)
    next(each for each in started if each.name() == "timeout").send_signal(signal.SIGALRM)


def collect(job, patterns):
    files = {}
    for pattern in patterns:
        for match in job.folder.glob(pattern.lstrip("!")):
            for path in filter(Path.is_file, [match, *match.rglob("*")]):
                name = path.relative_to(job.folder).as_posix()
                if pattern.startswith("!"):
                    del files[name]
                else:
                    files[name] = path.read_bytes()
    return files


def restore(job, files):
    for name, content in files.items():
        (job.folder / name).parent.mkdir(exist_ok=True)
        (job.folder / name).write_bytes(content)


class GitHub(Runner):
    workflow = ".github/workflows/nightly.yml"

    def run(self, job, workflow):
        (definition,) = workflow["jobs"].values()
        summary = job.folder.with_suffix(".md")
        summary.touch()
        succeeded = set()
        for step in definition["steps"]:
            if "if" in step:
                needed = re.fullmatch(
                    r"always\(\) && steps\.(\w+)\.outcome == 'success'", step["if"]
                )
                if needed[1] not in succeeded:
                    continue
            elif job.status:
                continue
            if "run" in step:
                env = self._expanded(definition["env"] | step.get("env", {}))
                self.shell(job, step["run"], env | {"GITHUB_STEP_SUMMARY": str(summary)})
            else:
                self._act(job, step["uses"].partition("@")[0], self._expanded(step["with"]))
            if not job.status:
                succeeded.add(step.get("id"))
        job.summary = summary.read_text("utf-8")

    def _act(self, job, action, inputs):
        caches = self.service.caches
        if action == "actions/cache/restore":
            keys = [key for key in caches if key.startswith(inputs["restore-keys"])]
            restore(job, caches[keys[-1]] if keys else {})
        elif action == "actions/cache/save":
            # A cache never changes once it is saved.
            caches.setdefault(inputs["key"], collect(job, inputs["path"].split()))
        elif action == "actions/upload-artifact":
            files = collect(job, inputs["path"].split())
            self.service.artefacts.append({"name": inputs["name"], "files": files})
            job.junit = files.get("reports/junit.xml", job.junit)

    def _expanded(self, table):
        context = {
            "github.event.repository.visibility": self.visibility,
            "github.run_id": str(self.nights),
            "github.run_attempt": "1",
            "github.token": TOKEN,
        }
        for name, value in self.variables.items():
            context[f"{'secrets' if name == 'MAZE_GRADER_SEED' else 'vars'}.{name}"] = value

        def value_of(match):
            return next(filter(None, map(context.get, match[1].split(" || "))), "")

        return {key: re.sub(r"\${{ (.*?) }}", value_of, str(table[key])) for key in table}


class GitLab(Runner):
    workflow = ".gitlab-ci.yml"

    def run(self, job, workflow):
        definition = workflow["grade"]
        cache, artefacts = definition["cache"], definition["artifacts"]

        def expand(text):
            return Template(text).substitute(CI_PROJECT_VISIBILITY=self.visibility)

        env = {name: expand(text) for name, text in definition["variables"].items()}
        restore(job, self.service.caches.get(expand(cache["key"]), {}))
        for line in definition["script"]:
            if not job.status:
                self.shell(job, line, env | self.variables)
        job.is_tolerated = job.status == definition["allow_failure"]["exit_codes"]
        if cache.get("when") == "always" or not job.status:
            self.service.caches[expand(cache["key"])] = collect(job, cache["paths"])
        if artefacts.get("when") == "always" or not job.status:
            files = collect(job, artefacts["paths"])
            job.junit = files.get(artefacts["reports"]["junit"], b"")
            job.summary = files.get("reports/changes.md", b"").decode()
            self.service.artefacts.append({"name": artefacts["name"], "files": files})
