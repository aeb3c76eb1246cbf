"""The course's secret seed, from which the hidden cases derive."""

import hmac
import json
import os
from dataclasses import dataclass, field
from pathlib import Path

from grader.config.load import Config
from grader.config.section import Section
from grader.config.toml_file import read_toml
from grader.decoding import read_text
from grader.errors import InputError
from grader.files import write_atomically
from grader.messages import Message, message

FILE_NAME = "secret.seed"
VARIABLE = "MAZE_GRADER_SEED"
CHECK_NAME = "seed-check.toml"
CHECK_FORMAT = 1
_CHECK_HEADING = (
    "# Tells the course's secret seed from any other, without revealing it. Keep it in git."
)
_MAX_BYTES = 4096
_SAFE_LENGTH = 16


@dataclass(frozen=True)
class Seed:
    secret: str = field(repr=False)
    notices: tuple[Message, ...] = ()

    def derive(self, *label: str | int) -> str:
        """One case's own seed. It tells nothing about the secret or about any other label."""
        key = self.secret.encode(errors="surrogateescape")
        # The first word is part of the format: another would give every course other cases.
        return hmac.new(key, json.dumps(["maze", 1, *label]).encode(), "sha256").hexdigest()

    @property
    def fingerprint(self) -> str:
        return self.derive("basis")


class _CheckFile(Section, frozen=True):
    fingerprint: str
    format: int = CHECK_FORMAT


def seed_in_environment() -> str:
    """Empty if there is none. A CI secret that was never set arrives as an empty variable."""
    return os.environ.get(VARIABLE, "").strip()


def seed_in_file(path: Path) -> str:
    """Empty if there is none."""
    return read_text(path, _MAX_BYTES).strip() if path.exists() else ""


def load_seed(config: Config) -> Seed:
    path = config.resolve(FILE_NAME)
    in_file = seed_in_file(path)
    secret = seed_in_environment() or in_file
    if not secret:
        state = "is empty" if path.exists() else "is missing"
        raise InputError(
            f"{config.path}: hidden groups need the secret seed, but {path} {state} and "
            f"{VARIABLE} is not set. Copy the seed from whoever set up the course, or, for a new "
            "course, draw one with `grade init --new-seed` on this folder."
        )
    if in_file and in_file != secret:
        raise InputError(
            f"{path}: holds another seed than {VARIABLE}, and each gives other hidden cases. "
            "Remove the one that is not this course's."
        )
    if (check := path.with_name(CHECK_NAME)).exists():
        known = read_toml(check, _CheckFile, CHECK_FORMAT).fingerprint
        require_same_seed(Seed(secret).fingerprint, known, check, path.parent)
    notices = []
    if len(secret) < _SAFE_LENGTH:
        notices.append(message("notices.short_seed", count=_SAFE_LENGTH))
    return Seed(secret, tuple(notices))


def require_same_seed(fingerprint: str, known: str, witness: Path, folder: Path) -> None:
    if fingerprint != known:
        source = VARIABLE if seed_in_environment() else folder / FILE_NAME
        raise InputError(
            f"{source}: is not the seed that {witness} records for this course, so it would give "
            "other hidden cases and other grades. Copy the seed from whoever set up the course. "
            f"To change the course's seed on purpose, run `grade init {folder} --new-seed`."
        )


def write_check(folder: Path, fingerprint: str) -> None:
    text = f'{_CHECK_HEADING}\nformat = {CHECK_FORMAT}\nfingerprint = "{fingerprint}"\n'
    write_atomically(folder / CHECK_NAME, text.encode())
