"""What a run over a class is asked to do."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.config.load import Config
from grader.model.hand_in import HandIn
from grader.model.suite import Suite


@dataclass(frozen=True)
class Order:
    config: Config
    suite: Suite
    hand_ins: Sequence[HandIn]
    out: Path
    sandbox: str
    jobs: int
    force: bool = False
    private: tuple[Path, ...] = ()
    """What no hand-in may read."""
