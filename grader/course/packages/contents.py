"""What each platform's package holds."""

import base64
import sys
from pathlib import Path

from grader.config.load import Config
from grader.course.packages.course_files import course_files
from grader.course.packages.wheel import own_wheel, requirements
from grader.files import zipped
from grader.lms.gradescope import autograder as gradescope
from grader.lms.vpl import autograder as vpl


def gradescope_package(config: Config) -> bytes:
    name, wheel = own_wheel()
    return zipped(
        {
            "setup.sh": _script("setup.sh") + _script("warm_up.sh"),
            "run_autograder": _script("run_autograder.sh"),
            "not-graded.json": gradescope.not_graded(config.settings.lang).encode(),
            **_versions(config, [f"./{name}"]),
            name: wheel,
            **course_files(config),
        }
    )


def vpl_package(config: Config) -> bytes:
    """The grader and the course travel inside `vpl_evaluate.sh`.

    VPL sends every other execution file along when a student clicks Run, and what is installed on
    its server is open to every program there.
    """
    payload = {
        "maze_grader.whl": own_wheel()[1],
        **course_files(config),
    }
    fallback = vpl.not_graded(config.settings.lang).encode()
    script = _script("vpl_evaluate.sh").replace(b"@NOT_GRADED@\n", fallback)
    server = {"setup.sh": _script("setup.sh"), **_versions(config, requirements())}
    return zipped(
        {
            "vpl_evaluate.sh": script + base64.encodebytes(zipped(payload)),
            **{f"server/{name}": content for name, content in server.items()},
        }
    )


def _versions(config: Config, required: list[str]) -> dict[str, bytes]:
    """What setup.sh installs."""
    wanted = f"python_minor={sys.version_info.minor}\njava_release={config.settings.java.release}\n"
    listed = "".join(f"{each}\n" for each in required)
    return {"versions.sh": wanted.encode(), "requirements.txt": listed.encode()}


def _script(name: str) -> bytes:
    """With Unix line ends, also from a checkout on Windows."""
    return (Path(__file__).with_name("files") / name).read_text("utf-8").encode()
