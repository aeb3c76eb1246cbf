"""Packs the running maze-grader as a wheel again, so that a platform grades with this very code."""

import base64
import hashlib
from importlib.metadata import distribution
from pathlib import Path

from grader.files import zipped
from grader.resources import PACKAGE, data_path

_PLUGIN = "maze_grader_pytest.py"
_WHEEL = "Wheel-Version: 1.0\nGenerator: maze-grader\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def own_wheel() -> tuple[str, bytes]:
    """Its file name and its content. The students' pytest plugin is not registered in it."""
    installed = distribution("maze-grader")
    (main,) = installed.entry_points.select(group="console_scripts")
    name = f"maze_grader-{installed.version}"
    files = {
        **_files_under(PACKAGE, "grader"),
        **_files_under(PACKAGE.with_name("reference"), "reference"),
        _PLUGIN: PACKAGE.with_name(_PLUGIN).read_bytes(),
        # In a checkout, these lie beside the package.
        **_files_under(data_path("fixtures"), "grader/_data/fixtures"),
        "grader/_data/Dockerfile": data_path("Dockerfile").read_bytes(),
        f"{name}.dist-info/WHEEL": _WHEEL.encode(),
        f"{name}.dist-info/METADATA": _metadata(installed.version),
        f"{name}.dist-info/entry_points.txt": f"[console_scripts]\ngrade = {main.value}\n".encode(),
    }
    record = f"{name}.dist-info/RECORD"
    lines = [
        f"{path},sha256={_digest(content)},{len(content)}\n" for path, content in files.items()
    ]
    files[record] = "".join([*lines, f"{record},,\n"]).encode()
    return f"{name}-py3-none-any.whl", zipped(files)


def requirements() -> list[str]:
    return [each for each in distribution("maze-grader").requires or () if "extra ==" not in each]


def _metadata(version: str) -> bytes:
    lines = ["Metadata-Version: 2.1", "Name: maze-grader", f"Version: {version}"]
    lines += [f"Requires-Dist: {each}" for each in requirements()]
    return "".join(f"{line}\n" for line in lines).encode()


def _files_under(folder: Path, prefix: str) -> dict[str, bytes]:
    return {
        f"{prefix}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and "__pycache__" not in path.relative_to(folder).parts
    }


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
