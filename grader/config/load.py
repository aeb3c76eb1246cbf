"""Finds and reads grade.toml."""

from dataclasses import dataclass
from pathlib import Path

from grader.config.settings import FORMAT, Settings
from grader.config.toml_file import read_toml
from grader.resources import data_path

FILE_NAME = "grade.toml"


@dataclass(frozen=True)
class Config:
    path: Path
    settings: Settings

    def resolve(self, name: str) -> Path:
        """A path written in the file is relative to the file."""
        return self.path.parent / name.replace("\\", "/")


def load_config(path: Path | None = None) -> Config:
    """Reads `path`, else ./grade.toml, else the built-in assignment."""
    if path is None:
        local = Path(FILE_NAME)
        if not (local.exists() or local.is_symlink()):
            return built_in_config()
        path = local
    return Config(path, read_toml(path, Settings, FORMAT))


def built_in_config() -> Config:
    return load_config(data_path(f"fixtures/{FILE_NAME}"))
