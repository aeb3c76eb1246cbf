"""The lab of a task of Python tests, whose inputs are the calls that the survey has recorded."""

import ast
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from grader.diagnosis.inputs.calls import Call, Calls
from grader.exercises.tests.engine import Work
from grader.exercises.tests.python.lab.running import PythonLab
from grader.exercises.tests.python.plan import PytestPlan
from grader.model.hand_in import DataFile
from grader.runner.workbench import Workbench

_HOLE = "__value__"
_DECIMAL = re.compile(r"""(?<![\w'".])\d+\.\d{10,}(?:e[-+]?\d+)?""")
_UNREADABLE = (ValueError, TypeError, SyntaxError, RecursionError, MemoryError)
_MAX_VALUE = 2100


class ScriptLab(PythonLab):
    def __init__(
        self, bench: Workbench, plan: PytestPlan, work: Work, given: Sequence[DataFile]
    ) -> None:
        asked = [work.paths.get(path, path) for part in plan.parts for path in part.asked]
        super().__init__(bench, work, asked, given)
        self._plan = plan

    def inputs(self) -> Mapping[str, Calls]:
        tests = (test for test in self._plan.tests if test.script and self._used)
        return {test.name: tuple(map(_call_of, test.script)) for test in tests}

    def write(self, calls: Calls) -> str:
        return "\n".join(call.form.format(*map(_written, call.values)) for call in calls)

    def are_equal(self, expected: str, got: str) -> bool:
        """As by `==`, but for the last digits of a float."""
        return len(got) < _MAX_VALUE and bool(_value_of(expected) == _value_of(got))


@lru_cache(maxsize=4096)
def _value_of(text: str) -> object:
    try:
        return ast.literal_eval(_DECIMAL.sub(lambda found: f"{float(found[0]):.9g}", text))
    except _UNREADABLE:
        return object()


@lru_cache(maxsize=4096)
def _call_of(line: str) -> Call:
    values = []

    class Holes(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            try:
                values.append(ast.literal_eval(node))
            except _UNREADABLE:
                return self.generic_visit(node)
            return ast.Name(_HOLE)

    text = ast.unparse(Holes().visit(ast.parse(line)))
    if "{" in text:  # A dict's keys are visited before its values, and not in the text's order.
        return Call(line.replace("{", "{{").replace("}", "}}"))
    return Call(text.replace(_HOLE, "{}"), tuple(values))


def _written(value: object) -> str:
    """A set's order would differ from run to run."""
    if isinstance(value, set) and value:
        return f"{{{', '.join(sorted(map(repr, value)))}}}"
    return repr(value)
