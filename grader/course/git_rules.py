"""A course's .gitignore: git sees what is listed, and so no download, report or seed."""

import codecs
import os
import re
from collections.abc import Collection, Iterator
from pathlib import PurePath

from grader.config.load import Config
from grader.exercises.registry import BUILT_IN_CASES, KINDS

EVERYTHING = "/*"
_HEADING = (
    "# Git sees only what is listed here. Downloads, reports and the seed are personal or secret.",
    "# To share another file or folder, add a line such as !/notes",
)
_SHARED = (
    ".ci/",
    ".gitattributes",
    ".github/",
    ".gitignore",
    ".gitlab-ci.yml",
    "README.md",
    "corrections/",
    "grade.toml",
    "lib/",
    "mailed/",
    "marking/",
    "maze_grader-*.whl",
    f"{BUILT_IN_CASES}/",
    "overrides.seen",
    "overrides.toml",
    "seed-check.toml",
    "tasks/",
)
_SPECIAL = re.compile(r"[\\*?\[]| $")


def named_paths(config: Config) -> Iterator[str]:
    """What the config names inside the course folder, but for the roster, which is personal."""
    settings, names = config.settings, list[str]()
    for table in settings.task_tables:
        inputs = KINDS[table.kind].inputs(config, table, None)
        names += (os.path.abspath(path) for path in inputs)  # noqa: PTH100
    folder = PurePath(os.path.abspath(config.folder))  # noqa: PTH100
    for name in filter(None, [*names, settings.kit.sheet, settings.course.overrides]):
        path = PurePath(os.path.abspath(config.resolve(name)))  # noqa: PTH100
        if folder in path.parents:
            yield path.relative_to(folder).as_posix()


def with_rules(content: bytes, named: Collection[str]) -> bytes:
    """The file with what it lacks. Ours come first, so that the course's own rules prevail."""
    lines = content.removeprefix(codecs.BOM_UTF8).splitlines()
    missing = [rule.encode() for rule in _rules(named) if rule.encode() not in lines]
    if EVERYTHING.encode() not in lines:
        lines[:0] = [line.encode() for line in (*_HEADING, EVERYTHING)] + [b""] * bool(lines)
    elif not missing:
        return content
    # A rule for a path inside a folder counts only after the one that closes the folder.
    end = lines.index(EVERYTHING.encode()) + 1
    while end < len(lines) and lines[end].decode(errors="replace") in _rules(named):
        end += 1
    return b"\n".join([*lines[:end], *missing, *lines[end:], b""])


def _rules(named: Collection[str]) -> list[str]:
    rules = [*(f"!/{name}" for name in _SHARED), "/.ci/venv/", "__pycache__/"]
    shared = {name.rstrip("/") for name in _SHARED}
    for name in sorted(named):
        parts = [_SPECIAL.sub(r"\\\g<0>", part) for part in name.split("/")]
        *folders, path = ("/".join(parts[: end + 1]) for end in range(len(parts)))
        if shared.isdisjoint([*folders, path]):
            shared.add(path)
            rules += [rule for folder in folders for rule in (f"!/{folder}/", f"/{folder}/*")]
            rules.append(f"!/{path}")
    return list(dict.fromkeys(rules))
