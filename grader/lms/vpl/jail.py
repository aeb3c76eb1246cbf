"""Takes an upload out of the home folder of VPL's jail.

    python -m grader.lms.vpl.jail ENVIRONMENT HOME TARGET    prints the activity's highest grade

ENVIRONMENT is VPL's `vpl_environment.sh`. It is read as text and never run, because it holds the
uploaded names unescaped.
"""

import base64
import os
import shlex
import sys
from itertools import count, takewhile
from pathlib import Path, PurePosixPath

_LIST = '\nexport VPL_SUBFILES="'
# An upload of such a name is listed, but the file is VPL's or ours, and may hold the secrets.
_VPL_FILES = (
    "common_script.sh",
    "vpl_debug.sh",
    "vpl_environment.sh",
    "vpl_evaluate.cases",
    "vpl_evaluate.cpp",
    "vpl_evaluate.sh",
    "vpl_execution",
    "vpl_run.sh",
    "vpl_webexecution",
    "vpl_wexecution",
)


def read_environment(script: str) -> tuple[list[str], str]:
    """The uploaded names, and the highest grade."""
    before_list = _variables(script.partition(_LIST)[0])
    keys = takewhile(before_list.__contains__, (f"VPL_SUBFILE{n}" for n in count()))
    names = [before_list[key] for key in keys]
    unescaped = _LIST + "".join(f"{name}\n" for name in names) + '"'
    return names, _variables(script.replace(unescaped, "", 1)).get("VPL_GRADEMAX", "")


def _variables(script: str) -> dict[str, str]:
    assignments = (word.partition("=") for word in shlex.split(script))
    return {name: value for name, _, value in assignments}


def copy_upload(names: list[str], home: Path, target: Path) -> None:
    target.mkdir()
    for path in map(PurePosixPath, names):
        if path.is_absolute() or ".." in path.parts:
            raise ValueError(f"VPL lists {str(path)!r}, which is outside the upload")
        if path.parts[0] in _VPL_FILES:
            continue
        if (home / path).exists():
            content = (home / path).read_bytes()
        else:  # Older servers leave a binary file encoded.
            content = base64.b64decode((home / f"{path}.b64").read_bytes())
        (target / path).parent.mkdir(parents=True, exist_ok=True)
        (target / path).write_bytes(content)


if __name__ == "__main__":
    environment, *folders = map(Path, sys.argv[1:])
    uploaded, highest_grade = read_environment(os.fsdecode(environment.read_bytes()))
    copy_upload(uploaded, *folders)
    print(highest_grade)
