"""Small changes to a Python source, drawn by a seed."""

import ast
import random
from collections.abc import Iterator

_SWAPS: dict[type, type] = {
    **{ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add, ast.FloorDiv: ast.Div},
    **{ast.Div: ast.FloorDiv, ast.Mod: ast.FloorDiv, ast.And: ast.Or, ast.Or: ast.And},
    **{ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt, ast.Eq: ast.NotEq},
    **{ast.NotEq: ast.Eq, ast.In: ast.NotIn, ast.NotIn: ast.In, ast.Is: ast.IsNot},
}
_NAMES = {"list": "tuple", "ValueError": "TypeError", "min": "max", "any": "all", "sorted": "list"}


def mutants(source: str, count: int) -> list[str]:
    size = sum(1 for _ in ast.walk(ast.parse(source)))
    return [text for _, text in zip(range(count), _drawn(source, size), strict=False)]


def _drawn(source: str, size: int) -> Iterator[str]:
    for index in random.Random(source).sample(range(size), size):
        tree = ast.parse(source)
        if _mutate(list(ast.walk(tree))[index]):
            yield ast.unparse(tree)


def _mutate(node: ast.AST) -> bool:
    match node:
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign() if type(node.op) in _SWAPS:
            node.op = _SWAPS[type(node.op)]()
        case ast.Compare() if type(node.ops[0]) in _SWAPS:
            node.ops[0] = _SWAPS[type(node.ops[0])]()
        case ast.Constant(value=bool(value)):
            node.value = not value
        case ast.Constant(value=int(value)):
            node.value = value + 1
        case ast.Name(id=name, ctx=ast.Load()) if name in _NAMES:
            node.id = _NAMES[name]
        case ast.If():
            node.test = ast.UnaryOp(ast.Not(), node.test)
        case ast.Return(value=ast.expr()):
            node.value = None
        case ast.Expr(value=ast.Call()):
            node.value = ast.Constant(None)
        case _:
            return False
    return True
