"""The classes and members of a compiled program, as javac has listed them."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from grader.exercises.tests.java.plan import Signature

_PACKAGES = re.compile(r"(?<![\w$.])(?:[a-z_][\w$]*\.)+(?=[A-Z])")
_CALLED_WITHOUT_A_NAME = ("<init>", "close", "iterator")
_ALIKE = 0.6
"""How much of a name has to match."""


@dataclass(frozen=True)
class Declaration:
    owner: str
    identity: str
    """See `Signature`."""
    kind: str
    name: str
    modifiers: str
    shown: str
    meaning: str
    """All else that a caller's compilation can depend on."""
    path: str
    line: int

    @property
    def text(self) -> str:
        return _PACKAGES.sub("", f"{self.modifiers} {self.shown}".strip())

    @property
    def is_private(self) -> bool:
        return "private" in self.modifiers

    def signature(self, places: Iterable[tuple[str, int]]) -> Signature:
        return Signature(self.owner, self.identity, self.kind, self.name, self.text, tuple(places))


def has_static_state(declarations: Sequence[Declaration]) -> bool:
    enums = {each.owner for each in declarations if each.kind == "enum"}
    fields = (each for each in declarations if each.kind == "field")
    variables = (each for each in fields if each.meaning.endswith(" null"))
    return any("static" in each.modifiers or each.owner in enums for each in variables)


def digest_for(words: Collection[str], declarations: Sequence[Declaration]) -> str:
    """The same for two programs only if a source with these words compiles alike with both."""
    members: dict[str, list[Declaration]] = defaultdict(list)
    for each in declarations:
        members[each.owner].append(each)
    reached, seen = set(words), set()
    while found := [owner for owner, (type_, *_) in members.items() if type_.name in reached]:
        for type_, *others in map(members.pop, found):
            # Tests may implement such a type, or switch over it, and so depend on all of it.
            is_plain = type_.kind == "class" and "abstract" not in type_.modifiers
            for each in (type_, *others):
                is_named = each.name in words or each.name in _CALLED_WITHOUT_A_NAME
                if each is type_ or is_named or not is_plain:
                    seen.add((each.owner, each.kind, each.identity, each.modifiers, each.meaning))
                    reached.update(re.findall(r"[\w$]+", each.meaning))
    components = [(e.owner, e.name) for e in declarations if e.kind == "record_component"]
    return hashlib.sha256(repr((sorted(seen), components)).encode()).hexdigest()


def nearest(asked: Signature, declarations: Sequence[Declaration]) -> Declaration | None:
    """The most alike by name, and of those the most alike in all."""
    is_type = not asked.identity
    others = [each for each in declarations if is_type == (not each.identity)]
    if not is_type:
        is_constructor = asked.kind == "constructor"
        others = [each for each in others if is_constructor == (each.kind == "constructor")]
        others = [each for each in others if each.owner == asked.owner] or others

    def likeness(each: Declaration) -> tuple[float, float]:
        return name_likeness(asked.name, each.name), name_likeness(asked.text, each.text)

    best = max(others, key=likeness, default=None)
    return best if best and likeness(best)[0] >= _ALIKE else None


def name_likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one.lower()[:200], other.lower()[:200]).ratio()
