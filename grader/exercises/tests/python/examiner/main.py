"""Starts the examiner: takes a job, and compiles the course's files or runs their tests."""

from __future__ import annotations

import builtins
import gc
import os
import sys
import tempfile
from base64 import b64encode
from importlib.util import cache_from_source
from pathlib import Path
from traceback import format_exc
from typing import Any

import pytest

from grader.languages.python.guest import link, runtime

from ..wire.folders import Folders, own_folders
from ..wire.peer import from_json, to_json
from ..wire.values import STANDARD_MODULES, remember_plain_classes
from .rewriting import compiled
from .running import Examination
from .session import lean_session

_warm: list[pytest.Session] = []


def _warm_up() -> None:
    """It runs a test file of ours, and no other."""
    sample = Path(__file__).with_name("sample.py")
    with open(os.devnull, "w") as sys.stdout:
        session = lean_session(str(sample.parent))
        session.config.option.importmode = "importlib"
        items: list[Any] = list(session.perform_collect([str(sample)]))
        for item, after in zip(items, [*items[1:], None], strict=True):
            item.ihook.pytest_runtest_protocol(item=item, nextitem=after)
    sys.stdout = sys.__stdout__
    _warm.append(lean_session(str(sample.parent)))
    remember_plain_classes()


def main() -> None:
    runtime.limit_memory(int(sys.argv[1]))
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    line = link.Link()
    try:
        work, temp = own_folders()
        line.send("ready")
        job = from_json(line.receive_line())
        gc.freeze()
        if "compile" in job:
            line.send(to_json(_compile(job["compile"], job["modules"])))
        else:
            _examine(line, job, work, temp)
    except BaseException:
        line.send(to_json({"event": "broken", "cause": format_exc()[-2000:]}))
    finally:
        os._exit(0)


def _compile(paths: list[str], modules: list[str]) -> dict[str, object]:
    files = {}
    for path in paths:
        try:
            content = compiled(Path(path).read_bytes(), path, modules)
            files[cache_from_source(path).replace(os.sep, "/")] = b64encode(content).decode()
        except (SyntaxError, ValueError):
            continue  # If the tests import it, they will meet the error.
    return {"event": "compiled", "files": files}


def _examine(line: link.Link, job: dict[str, Any], work: str, temp: str) -> None:
    STANDARD_MODULES.difference_update(job["modules"])
    remember_plain_classes()
    sys.argv, tempfile.tempdir = ["pytest"], temp
    sys.path[:0] = work, str(Path(work).parent)
    sources = {path: Path(path).read_text("utf-8", "replace") for path in job["sources"]}
    examination = Examination(line, job, Folders(work, temp), list(sources.values()))
    examination.run(work, temp, sources, next(iter(_warm), None))


if sys.argv[0].endswith("host.py"):  # This is the process that examiners are forked from.
    _warm_up()
