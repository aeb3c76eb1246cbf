"""What each platform's package holds."""

import base64
import hashlib
import os
import tomllib
from pathlib import Path
from typing import Any

import tomli_w

from grader.config import seed
from grader.config.load import FILE_NAME, Config
from grader.config.tasks import PATH_KEYS, Paths, listed
from grader.config.toml_file import MAX_BYTES
from grader.decoding import read_text
from grader.exercises.registry import KINDS, load_sheet
from grader.exercises.tests.staff.kind import LIB
from grader.exercises.tests.staff.kit import jars_of
from grader.files import zipped
from grader.languages.python.interpreter import OWN_VERSION
from grader.lms.gradescope import autograder as gradescope
from grader.lms.vpl import autograder as vpl
from grader.resources import OWN_CODE, PACKAGE, data_path, files_under

_DATA = ("fixtures", "Dockerfile", "pyproject.toml")
_WHEEL = "Wheel-Version: 1.0\nGenerator: maze-grader\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_PATH_KEYS = ("mazes", "example01", "example02", *PATH_KEYS)
_LATENESS = ("deadline", "timezone", "late_penalty", "late_penalty_per_day")


def own_wheel() -> tuple[str, bytes]:
    """Its file name and its content. The students' pytest plugin is not registered in it."""
    version, main = _project()["version"], _project()["scripts"]["grade"]
    name = f"maze_grader-{version}"
    # In a checkout, the data lies beside the package.
    tops = {top: PACKAGE.with_name(top) for top in OWN_CODE}
    tops |= {f"grader/_data/{top}": data_path(top) for top in _DATA}
    found = (each for path, top in tops.items() for each in files_under(top, path).items())
    files = {
        **{path: file.read_bytes() for path, file in found},
        f"{name}.dist-info/WHEEL": _WHEEL.encode(),
        f"{name}.dist-info/METADATA": _metadata(version),
        f"{name}.dist-info/entry_points.txt": f"[console_scripts]\ngrade = {main}\n".encode(),
    }
    record = f"{name}.dist-info/RECORD"
    lines = [
        f"{path},sha256={_digest(content)},{len(content)}\n"
        for path, content in sorted(files.items())
    ]
    files[record] = "".join([*lines, f"{record},,\n"]).encode()
    return f"{name}-py3-none-any.whl", zipped(files)


def requirements() -> list[str]:
    return list(_project()["dependencies"])


def _project() -> Any:
    """Not the installed metadata, which in a checkout can be older than the code."""
    return tomllib.loads(data_path("pyproject.toml").read_text("utf-8"))["project"]


def _metadata(version: str) -> bytes:
    lines = ["Metadata-Version: 2.1", "Name: maze-grader", f"Version: {version}"]
    lines += [f"Requires-Dist: {each}" for each in requirements()]
    return "".join(f"{line}\n" for line in lines).encode()


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")


def gradescope_package(config: Config) -> bytes:
    name, wheel = own_wheel()
    return zipped(
        {
            "setup.sh": _script("setup.sh") + _script("warm_up.sh"),
            "run_autograder": _script("run_autograder.sh"),
            "not-graded.json": gradescope.not_graded(config.settings.lang).encode(),
            **_versions(config, [f"./{name}"]),
            name: wheel,
            **_course_files(config),
        }
    )


def vpl_package(config: Config) -> bytes:
    """The grader and the course travel inside `vpl_evaluate.sh`.

    VPL sends every other execution file along when a student clicks Run, and what is installed on
    its server is open to every program there.
    """
    wheel = {"maze_grader.whl": own_wheel()[1]}
    payload = wheel | _course_files(config)
    fallback = vpl.not_graded(config.settings.lang).encode()
    script = _script("vpl_evaluate.sh").replace(b"@NOT_GRADED@\n", fallback)
    setup = _script("setup.sh") + _script("prebuild.sh")
    server = {"setup.sh": setup, **wheel, **_versions(config, requirements())}
    # What the guests are built for. Students have all of it in their kit.
    names = {"java_package": config.settings.maze.java_package}
    tables = {"maze": names, "python": {"version": _python(config)}}
    server |= {"prebuild.toml": tomli_w.dumps(tables).encode(), **_jars(config)}
    return zipped(
        {
            "vpl_evaluate.sh": script + base64.encodebytes(zipped(payload)),
            **{f"server/{name}": content for name, content in server.items()},
        }
    )


def _versions(config: Config, required: list[str]) -> dict[str, bytes]:
    """What setup.sh installs."""
    wanted = f"python_version={_python(config)}\njava_release={config.settings.java.release}\n"
    listed = "".join(f"{each}\n" for each in required)
    return {"versions.sh": wanted.encode(), "requirements.txt": listed.encode()}


def _python(config: Config) -> str:
    return config.settings.python.version or OWN_VERSION


def _script(name: str) -> bytes:
    """With Unix line ends, also from a checkout on Windows."""
    return (Path(__file__).with_name("files") / name).read_text("utf-8").encode()


def _jars(config: Config) -> dict[str, bytes]:
    """The very ones that grade here, those of the system included."""
    jars = (jar for task in load_sheet(config) for jar in jars_of(task))
    return {f"{LIB}/{jar.path}": jar.content for jar in jars}


def _course_files(config: Config) -> dict[str, bytes]:
    """What grading one upload needs of the course folder. Nothing in it names a student.

    The config is written anew, since a case may lie anywhere.
    """
    files: dict[str, bytes] = {}
    tasks = config.settings.task_tables
    folder, outside = Path(os.path.abspath(config.path.parent)), dict[Path, str]()  # noqa: PTH100

    def place_of(path: Path) -> str:
        """Within the course folder it stays where it is, beside the conftest.py that it needs."""
        path = Path(os.path.abspath(path))  # noqa: PTH100
        if path.is_relative_to(folder):
            return path.relative_to(folder).as_posix()
        return outside.setdefault(path, f"outside/{len(outside) + 1}/{path.name}")

    def packed(names: Paths) -> Paths:
        places = tuple(place_of(config.resolve(name)) for name in listed(names))
        return places[0] if isinstance(names, str) else places

    for kind, task in ((KINDS[task.kind], task) for task in tasks):
        for path in filter(Path.exists, kind.inputs(config, task, None)):
            for file in kind.files_in(path) if path.is_dir() else [path]:
                files[Path(place_of(path), file.relative_to(path)).as_posix()] = file.read_bytes()
    if jars := _jars(config):
        files = {path: content for path, content in files.items() if not path.startswith(f"{LIB}/")}
        files |= jars
    table = tomllib.loads(read_text(config.path, MAX_BYTES))
    for part in (*table.get("groups", ()), *table.get("tasks", ()), table.get("examples", {})):
        part |= {key: packed(part[key]) for key in _PATH_KEYS if key in part}
    table["course"] = {key: v for key, v in table.get("course", {}).items() if key in _LATENESS}
    table["python"] = {"version": _python(config)}
    table.pop("kit", None)
    # What people mark, and so the rounding of the total, is left to the platform's own rubric.
    if table.pop("criteria", None):
        scale = {"points": config.settings.automatic_points, "round_to": 0.01}
        table["scoring"] = table.get("scoring", {}) | scale
    files[FILE_NAME] = tomli_w.dumps(table).encode()
    if any(KINDS[task.kind].needs_seed(config, None) for task in tasks):
        files[seed.FILE_NAME] = f"{seed.load_seed(config).secret}\n".encode()
    return {f"course/{path}": content for path, content in files.items()}
