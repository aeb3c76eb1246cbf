"""Notices that a hand-in has changed since a TA decided about it."""

import hashlib
from collections.abc import Mapping

from grader.course.overrides import Override
from grader.messages import Message, message
from grader.model.hand_in import HandIn

_SHOWN_DIGITS = 12


class StaleOverrides:
    """`seen` holds each hand-in's last digest, and the digest that each decision was about."""

    def __init__(self, seen: Mapping[str, str]) -> None:
        self.seen = dict(seen)

    def check(self, hand_in: HandIn, entry: Override | None) -> Message | None:
        digest = hand_in.digest[:_SHOWN_DIGITS]
        # A new entry was written with the last run's report in view, not this one's.
        reported = self.seen.get(f"last {hand_in.id}", digest)
        self.seen[f"last {hand_in.id}"] = digest
        key = f"decided {hand_in.id}"
        decision = _decision(entry) if entry else ""
        remembered, _, about = self.seen.pop(key, "").partition(" ")
        if entry is None or not decision:
            return None
        about = entry.digest or (about if remembered == decision else reported)
        self.seen[key] = f"{decision} {about}"
        if hand_in.digest.startswith(about):
            return None
        return message("course.changed_since_override", digest=digest)


def _decision(entry: Override) -> str:
    """Rewording a score's reason is no new decision, and an extension expects a change."""
    if entry.score is not None or entry.late_penalty is not None:
        return f"{entry.score}/{entry.late_penalty}"
    return entry.comment and hashlib.sha256(entry.comment.encode()).hexdigest()[:_SHOWN_DIGITS]
