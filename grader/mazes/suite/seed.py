"""The course's secret seed, from which the hidden mazes derive."""

import hmac
import json
import os
from dataclasses import dataclass, field
from pathlib import Path

from grader.config.load import Config
from grader.decoding import read_text
from grader.errors import InputError
from grader.messages import Message, message

FILE_NAME = "secret.seed"
VARIABLE = "MAZE_GRADER_SEED"
_MAX_BYTES = 4096
_SAFE_LENGTH = 16


@dataclass(frozen=True)
class Seed:
    secret: str = field(repr=False)
    notices: tuple[Message, ...] = ()

    def derive(self, *label: str | int) -> str:
        """One maze's own seed. It tells nothing about the secret or about any other label."""
        key = self.secret.encode(errors="surrogateescape")
        return hmac.new(key, json.dumps(["maze", 1, *label]).encode(), "sha256").hexdigest()


def seed_path(config: Config) -> Path:
    return config.resolve(FILE_NAME)


def seed_in_environment() -> str:
    """Empty if there is none. A CI secret that was never set arrives as an empty variable."""
    return os.environ.get(VARIABLE, "").strip()


def seed_in_file(path: Path) -> str:
    """Empty if there is none."""
    return read_text(path, _MAX_BYTES).strip() if path.exists() else ""


def load_seed(config: Config) -> Seed:
    path = seed_path(config)
    in_file = seed_in_file(path)
    secret = seed_in_environment() or in_file
    if not secret:
        state = "is empty" if path.exists() else "is missing"
        raise InputError(
            f"{config.path}: hidden groups need the secret seed, but {path} {state} and "
            f"{VARIABLE} is not set. Copy the seed from whoever set up the course, or run "
            "`grade init` on this folder to draw one for a new course."
        )
    notices = []
    if in_file and in_file != secret:
        notices.append(message("notices.two_seeds", variable=VARIABLE, path=str(path)))
    if len(secret) < _SAFE_LENGTH:
        notices.append(message("notices.short_seed", count=_SAFE_LENGTH))
    return Seed(secret, tuple(notices))
