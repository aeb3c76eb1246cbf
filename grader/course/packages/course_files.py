"""The part of a course folder that grading one upload needs. Nothing in it names a student."""

import tomllib

import tomli_w

from grader.config.load import FILE_NAME, Config
from grader.config.toml_file import MAX_BYTES
from grader.decoding import read_text
from grader.mazes.suite import seed
from grader.mazes.suite.folder import maze_files

FOLDER = "course"
_LATENESS = ("deadline", "timezone", "late_penalty", "late_penalty_per_day")


def course_files(config: Config) -> dict[str, bytes]:
    """By their paths in a package. The config is written anew, since a maze may lie anywhere."""
    files: dict[str, bytes] = {}
    places: dict[str, str] = {}

    def packed(name: str) -> str:
        path = config.resolve(name)
        place = places.setdefault(name, f"mazes/{len(places) + 1}")
        for maze in maze_files(path)[0] if path.is_dir() else [path]:
            files[f"{place}/{maze.name}"] = maze.read_bytes()
        return place if path.is_dir() else f"{place}/{path.name}"

    table = tomllib.loads(read_text(config.path, MAX_BYTES))
    for group in table.get("groups", ()):
        group["mazes"] = [packed(name) for name in group.get("mazes", ())]
    table["examples"] = {key: packed(name) for key, name in table.get("examples", {}).items()}
    table["course"] = {key: v for key, v in table.get("course", {}).items() if key in _LATENESS}
    table.pop("kit", None)
    # What people mark, and so the rounding of the total, is left to the platform's own rubric.
    if table.pop("criteria", None):
        scale = {"points": config.settings.maze_points, "round_to": 0.01}
        table["scoring"] = table.get("scoring", {}) | scale
    files[FILE_NAME] = tomli_w.dumps(table).encode()
    if any(group.hidden and group.generate for group in config.settings.groups):
        files[seed.FILE_NAME] = f"{seed.load_seed(config).secret}\n".encode()
    return {f"{FOLDER}/{path}": content for path, content in files.items()}
