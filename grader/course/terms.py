"""Decides each hand-in's terms from the roster, the deadline and the overrides."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader.config.load import Config
from grader.model.hand_in import HandIn
from grader.model.result import Absentee, Terms


@dataclass(frozen=True)
class Decisions:
    terms: dict[str, Terms]
    names: dict[str, str]
    absentees: tuple[Absentee, ...]
    notices: tuple[str, ...]
    seen: dict[str, str]


def decide_terms(
    config: Config, hand_ins: Sequence[HandIn], *, seen: Mapping[str, str] | None = None
) -> Decisions:
    terms = {each.id: Terms() for each in hand_ins}
    return Decisions(terms, {each.id: each.name for each in hand_ins}, (), (), dict(seen or {}))
