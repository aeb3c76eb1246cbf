"""Says which signature a hand-in lacks where a test does not compile, and what it has instead."""

import re

from grader.exercises.tests.java.building import Built
from grader.exercises.tests.java.declarations import Declaration, nearest
from grader.exercises.tests.java.fitting import Gap
from grader.exercises.tests.java.plan import Part, Signature
from grader.languages.base import CompileError
from grader.languages.java.outline import outline
from grader.model.hand_in import Files

_MAX_TYPES = 50


def broken_at(gap: Gap, part: Part, built: Built) -> CompileError | None:
    """The first error, if the statement needs a class that is there but does not compile."""
    owners = (each.owner.partition("$")[0].rpartition(".")[2] for each in _used_at(gap, part))
    paths = {built.broken_types[owner] for owner in owners if owner in built.broken_types}
    errors = sorted(built.errors, key=lambda error: error.location.path not in paths)
    return errors[0] if paths and errors else None


def lacking_at(gap: Gap, part: Part, built: Built) -> Signature | None:
    declared = {(each.owner, each.identity): each for each in built.declarations}
    complaint = set(re.findall(r"[\w$]+", gap.error))

    def differs(asked: Signature) -> bool:
        found = declared.get((asked.owner, asked.identity))
        return found is None or _essence(found.text) != _essence(asked.text)

    def suspicion(asked: Signature) -> tuple[bool, ...]:
        is_absent = (asked.owner, asked.identity) not in declared
        name = asked.owner.rpartition(".")[2] if asked.kind == "constructor" else asked.name
        is_in_line = (gap.place.path, gap.place.line) in asked.places
        return is_absent and not asked.identity, name in complaint, is_absent, is_in_line

    if suspects := list(filter(differs, _used_at(gap, part))):
        return max(suspects, key=suspicion)
    # A type that an earlier statement has got may fail only here.
    earlier = [
        (line, each)
        for each in filter(differs, part.signatures)
        for path, line in each.places
        if path == gap.place.path and gap.first_line_of_method <= line < gap.lines.start
    ]
    return max(earlier, key=lambda use: use[0])[1] if earlier else None


def nearest_to(asked: Signature, part: Part, built: Built, files: Files) -> Declaration | None:
    """What the task asks for under its own name is no misspelling of something else."""
    taken = {(each.owner, each.identity) for each in part.signatures if each.name != asked.name}
    others = [*built.declarations, *_uncompiled_types(built, files)]
    return nearest(asked, [each for each in others if (each.owner, each.identity) not in taken])


def _used_at(gap: Gap, part: Part) -> list[Signature]:
    lines = {(gap.place.path, line) for line in gap.lines}
    return [each for each in part.signatures if not lines.isdisjoint(each.places)]


def _essence(text: str) -> str:
    """Without the names of parameters, and the modifiers that seldom matter to a caller."""
    return re.sub(r"\b(public|final|synchronized) | [\w$]+(?=[,)])", "", text)


def _uncompiled_types(built: Built, files: Files) -> list[Declaration]:
    """A class with a misspelt name is one that nothing has asked the compiler for."""
    found = []
    for file in (each for each in files if each not in built.sources):
        source = outline(file.text)
        for name in source.types[:_MAX_TYPES]:
            if at := re.search(
                rf"\b(class|interface|enum|record)\s+{re.escape(name)}", source.code
            ):
                owner, line = source.full_name(name), source.line_at(at.start())
                shown = f"{at[1]} {name}" + f" in package {source.package}" * bool(source.package)
                found.append(Declaration(owner, "", at[1], name, "", shown, "", file.path, line))
    return found
