"""Renames, reformats and reorders a source file, with no help from the code under test."""

import ast
import builtins
import random
import re

_JAVA_WORD = re.compile(
    r"""//.*|/\*[^/]*\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|\w+|[-+*/%<>=!&|:^]+|\S"""
)
_JAVA_DECLARATION = re.compile(
    r"(?:\b(?:int|boolean|char|void|var|String|Maze|Direction)|\w>|\[\]) (\w+)(?= ?[=;,():])"
)


def disguise_java(text: str, dice: random.Random) -> str:
    own = set(_JAVA_DECLARATION.findall(text)) - {"exploreMaze"}
    used_after_a_dot = set(re.findall(r"[.:](\w+)", text))
    names = {name: f"v{number}" for number, name in enumerate(sorted(own - used_after_a_dot))}
    words = [names.get(word, word) for word in _JAVA_WORD.findall(text)]
    words = [word for word in words if not word.startswith(("//", "/*"))]
    start = words.index("{") + 1
    members, depth, end = [[]], 1, start
    while depth := depth + {"{": 1, "}": -1}.get(words[end], 0):
        members[-1].append(words[end])
        if depth == 1 and words[end] in ";}" and words[end + 1] not in ";,":
            members.append([])
        end += 1
    dice.shuffle(members)
    words[start:end] = [word for member in members for word in member]
    return "".join(word + dice.choice((" ", " ", "\n", "\n\t", " /* mine */ ")) for word in words)


def disguise_python(text: str, dice: random.Random) -> str:
    tree = ast.parse(text)
    nodes = list(ast.walk(tree))
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own |= {n.attr for n in nodes if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store)}
    own |= {n.arg for n in nodes if isinstance(n, ast.arg)}
    own |= {n.name for n in nodes if isinstance(n, ast.FunctionDef)}
    own -= {"explore_maze", "exploreMaze", "__init__", "width", "height", *dir(builtins)}
    for node in nodes:
        for field in ("id", "arg", "attr", "name"):
            if getattr(node, field, None) in own:
                setattr(node, field, f"my_{getattr(node, field)}")
        if isinstance(node, ast.ClassDef):
            methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
            rest = [each for each in node.body if each not in methods]
            node.body = rest + dice.sample(methods, len(methods))
        if isinstance(node, ast.FunctionDef):
            node.body.insert(0, ast.Expr(ast.Constant("All my own work.")))
    return ast.unparse(tree)
