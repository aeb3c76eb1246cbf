"""Packs the running maze-grader as a wheel again, so that a platform grades with this very code."""

import base64
import hashlib
import tomllib
from typing import Any

from grader.files import zipped
from grader.resources import OWN_CODE, PACKAGE, data_path, files_under

_DATA = ("fixtures", "Dockerfile", "pyproject.toml")
_WHEEL = "Wheel-Version: 1.0\nGenerator: maze-grader\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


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
