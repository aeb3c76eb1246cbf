"""Times one correct upload to each package, with VPL's real scripts in a folder of their own."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.classes import make_course
from benchmarks.measure import GRADE, cpu_seconds, machine
from grader.languages.toolchains import host_toolchain

UPLOADS = {
    "maze": ("chiara", "ada"),
    "way-out": ("ada-invented", "bruno-invented"),
    "picture-maze": ("ada-invented",),
}
_TOOLS = "/opt/maze-grader"
_END_OF_INSTALLING = 'are ready."\n'


def run(folder: Path, *command: str | Path, **variables: str) -> tuple[float, str]:
    """Its CPU time, and what it has printed."""
    before, env = cpu_seconds(), os.environ | variables
    done = subprocess.run(command, cwd=folder, env=env, check=True, capture_output=True, text=True)
    return cpu_seconds() - before, done.stdout


def set_up(course: Path, tools: Path) -> None:
    """As `server/setup.sh` does, with this Python and JDK in place of those that it installs."""
    for platform in ("vpl", "gradescope"):
        run(course, *GRADE, "package", platform, "--out", f"{platform}.zip")
        shutil.unpack_archive(course / f"{platform}.zip", course / platform)
    prebuild = (course / "vpl/server/setup.sh").read_text().partition(_END_OF_INSTALLING)[2]
    run(course / "vpl/server", "bash", "-c", prebuild, tools=str(tools))


def on_vpl(course: Path, upload: Path, tools: Path) -> float:
    home = shutil.copytree(upload, Path(tempfile.mkdtemp(dir=course), "home"))
    names = (file.relative_to(home) for file in home.rglob("*") if file.is_file())
    listed = "".join(f"export VPL_SUBFILE{n}='{name}'\n" for n, name in enumerate(names))
    (home / "vpl_environment.sh").write_text(f"{listed}export VPL_GRADEMAX=7\n")
    script = (course / "vpl/vpl_evaluate.sh").read_text().replace(_TOOLS, str(tools))
    (home / "vpl_evaluate.sh").write_text(script)
    seconds, said = run(home, "bash", "-c", "bash vpl_evaluate.sh && ./vpl_execution")
    assert "Grade :=>>7\n" in said, said
    return seconds


def on_gradescope(course: Path, upload: Path, tools: Path) -> float:
    (course / "submission_metadata.json").write_text('{"created_at": "2026-01-12T10:00:00Z"}')
    evaluate = *GRADE, "package", "evaluate", "gradescope", "gradescope/course", upload
    seconds, said = run(course, *evaluate, MAZE_GRADER_CACHE=str(tools / "built"))
    assert all(test["status"] == "passed" for test in json.loads(said)["tests"]), said
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--course", nargs="+", choices=UPLOADS, default=list(UPLOADS))
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    print(f"{machine()}; CPU time, the median of {options.runs}")
    with tempfile.TemporaryDirectory() as work:
        (tools := Path(work, "tools")).mkdir()
        (tools / "venv").symlink_to(sys.prefix)
        (tools / "jdk").symlink_to(Path(host_toolchain("java").executable).parents[1])
        for name in options.course:
            set_up(course := make_course(name, Path(work, name)), tools)
            for upload in (course / "submissions" / each for each in UPLOADS[name]):
                vpl, gradescope = (
                    median(platform(course, upload, tools) for _ in range(options.runs))
                    for platform in (on_vpl, on_gradescope)
                )
                label = f"{name}, {upload.name}:"
                print(f"{label:28} VPL {vpl:.1f} s, Gradescope {gradescope:.1f} s", flush=True)


if __name__ == "__main__":
    main()
