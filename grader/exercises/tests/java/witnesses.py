"""Proposes *witnesses*: objects that the model solution may hold unequal to one another.

In `assertEquals(new Frac(5, 6), a.add(b))` the hand-in makes both sides and compares them too. No
sound `equals` lets one object equal all witnesses. Witnesses.java makes, chooses and uses them.
"""

import re
from collections.abc import Iterator

from grader.exercises.tests.java.plan import Part, Signature
from grader.exercises.tests.java.suite import Suite
from grader.languages.java.outline import outline

_RECIPES_PER_MAKER, _WORDS_PER_RECIPE, _LONGEST_WORD = 30, 12, 100
_CONSTANT = re.compile(r"true|false|[A-Z][A-Z\d_]*")


def candidates(part: Part, suite: Suite) -> dict[str, str]:
    """By `class maker arity number`, literals of the tests to call that maker with, a line each."""
    found = [pair for file in suite.sources for pair in _literals(file.text)]
    words, recipes = [word for word, _ in found], {}
    for maker in filter(_may_make, part.signatures):
        name = re.split(r"[.$]", maker.owner)[-1] if maker.kind == "constructor" else maker.name
        arity = re.sub(r"<[^()]*?>(?=[,)\[.])", "", maker.identity).count(",") + 1
        # Where its arguments are variables, as in a parameterized test, any literals may fit.
        starts = sorted(range(len(found)), key=lambda at: name not in found[at][1])
        heads = {tuple(words[at : at + arity + 1]): at for at in starts}
        for number, at in enumerate([*heads.values()][:_RECIPES_PER_MAKER]):
            key = f"{maker.owner} {maker.name} {arity} {number}"
            recipes[key] = "\n".join(words[at : at + _WORDS_PER_RECIPE])
    # The makers take turns, so that the first few witnesses differ in every way.
    return dict(sorted(recipes.items(), key=lambda recipe: int(recipe[0].split()[-1])))


def _may_make(member: Signature) -> bool:
    """A constructor, or a static method that returns its own class, with parameters."""
    own = re.escape(re.split(r"[.$]", member.owner)[-1])
    is_factory = re.search(rf"\bstatic\b[^(]*\b{own}(<[^(]*>)? [\w$]+\(", member.text)
    return bool(member.kind == "constructor" or is_factory) and not member.identity.endswith("()")


def _literals(text: str) -> Iterator[tuple[str, set[str]]]:
    """Each with the words since the one before."""
    source, before = outline(text), set[str]()
    for word in source.words():
        if word.is_string:
            content = word.text.strip("\"'")
            cells = re.split(r"[,|\n]", content) if "CsvSource" in source.mentions else [content]
            values = [cell.strip() for cell in cells if cell.strip()]
        elif word.text[0].isdigit():
            sign = "-" * text.endswith("-", 0, word.start)
            values = [sign + word.text.replace("_", "").rstrip("LlFfDd")]
        else:
            values = [word.text] if _CONSTANT.fullmatch(word.text) else []
        for value in values:
            yield value[:_LONGEST_WORD], before
            before = set()
        before.add(word.text)
