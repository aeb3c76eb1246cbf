"""What the phrases for a function hold, for edits that build on them."""

import ast
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from grader.languages.editing import Editable, Function, Phrase
from grader.languages.python.slips.tree import called
from grader.languages.python.syntax import parse

_WRAPPING = 0.2
_CONDITIONS_TRIED, _RESULTS_TRIED = 8, 6


class Borrowed:
    def __init__(self, phrases: Sequence[Phrase]) -> None:
        self.conditions = [p for p in phrases if p.role == "condition"][:_CONDITIONS_TRIED]
        self.results = [p for p in phrases if p.role == "returned"][:_RESULTS_TRIED]
        self.forms: dict[str, float] = {}
        """What is done to a value, such as `{}.lower()` or `abs({})`, with its weight."""
        self.keywords: dict[str, list[tuple[float, list[str]]]] = defaultdict(list)
        """By function, the keyword arguments that it gets."""
        for phrase in phrases:
            form, name, keywords = _read(phrase.text)
            if form:
                self.forms.setdefault(form, _WRAPPING * phrase.weight)
            if keywords:
                self.keywords[name].append((phrase.weight, keywords))
                self.keywords[{"sort": "sorted", "sorted": "sort"}.get(name, "")] += [
                    (phrase.weight, keywords)
                ]


@lru_cache(maxsize=8)
def borrowed_for(source: Editable, function: Function) -> Borrowed:
    return Borrowed(source.phrases(function))


@lru_cache(maxsize=1024)
def _read(text: str) -> tuple[str, str, list[str]]:
    tree = parse(text)
    node = getattr(tree.body[0], "value", None) if tree and tree.body else None
    form = ""
    match node:
        case ast.Call(func=ast.Attribute(attr=name), args=[], keywords=[]):
            form = f"{{}}.{name}()"
        case ast.Call(func=ast.Name(id=name), args=[_, *rest], keywords=[]) if name != "print":
            form = f"{name}({', '.join(['{}', *map(ast.unparse, rest)])})"
        case ast.Subscript(slice=index):
            form = f"{{}}[{ast.unparse(index)}]"
    keywords = [ast.unparse(each) for each in getattr(node, "keywords", ())]
    return form, called(node) if node else "", keywords
