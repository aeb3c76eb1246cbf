"""Compiles an input, which is a few lines of Java, into a class that Calls.java can run."""

import re
from collections.abc import Collection, Mapping

from grader.exercises.tests.java.building import Built
from grader.exercises.tests.java.compiler import WarmCompiler
from grader.exercises.tests.java.declarations import digest_for
from grader.files import digest
from grader.languages.java.outline import outline
from grader.model.hand_in import SourceFile

_KEPT = 4000
_IMPORT = re.compile(r"\b(?:package|import)\s[^;]*;")
_OF_TESTING = re.compile(r"\b(junit|assertj|hamcrest|opentest4j)\.")
_DECLARED = re.compile(r"[\w.<>\[\], ?]+ ([\w$]+) = ")

Driver = dict[str, bytes]
"""Its classes, the one to run first. Empty if the input does not compile."""


class Drivers:
    """Most hand-ins declare the same things, so what has been compiled for one serves many."""

    def __init__(self, compiler: WarmCompiler) -> None:
        self._compiler = compiler
        self._kept: dict[tuple[str, str], Driver] = {}

    def of(self, inputs: Mapping[str, str], words: Collection[str], built: Built) -> list[Driver]:
        """`inputs` has the source of a test for each text, and `words` all that they may name."""
        in_reach = [each for each in built.declarations if not (each.identity and each.is_private)]
        shape = digest_for(words, in_reach)
        if len(self._kept) > _KEPT:
            self._kept.clear()
        sources = [_source(text, test) for text, test in inputs.items()]
        pending = [each for each in sources if (shape, each.path) not in self._kept]
        self._kept |= {(shape, each.path): {} for each in pending}
        while pending:
            compiled = self._compiler.compile("calls", pending, built.classes)
            for each in sorted(compiled.classes, key=lambda each: each.name):
                self._kept[shape, each.path][each.name] = each.content
            failing = {error.location.path for error in compiled.errors}
            rest = [each for each in pending if each.path not in failing]
            pending = rest if len(rest) < len(pending) else []
        return [self._kept[shape, each.path] for each in sources]


def declared_by(statement: str) -> str:
    """The name of the variable, or empty."""
    return found[1] if (found := _DECLARED.match(statement)) else ""


def _source(text: str, test: str) -> SourceFile:
    head = " ".join(e for e in _IMPORT.findall(outline(test).code) if not _OF_TESTING.search(e))
    name, body = f"Input${digest(head, text)[:16]}", " ".join(map(_reported, text.split("\n")))
    method = "public static void run(java.util.function.Consumer<Object> say$) throws Throwable"
    return SourceFile(f"{name}.java", f"{head} public class {name} {{ {method} {{ {body} }} }}")


def _reported(line: str) -> str:
    code = f"{line} say$.accept(say$);" if line.endswith(";") else f"say$.accept({line});"
    return (
        code
        if declared_by(line)
        else f"try {{ {code} }} catch (Throwable e$) {{ say$.accept(e$); }}"
    )
