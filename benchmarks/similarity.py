"""Times `grade similarity` on an invented class, and checks that planted copies rank first.

python -m benchmarks.similarity [HAND_INS]
"""

import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.measure import GRADE

CORPUS = Path(__file__).resolve().parent.parent / "tests/data/explorers/corpus"
COPIES = 5
SOURCES_PER_HAND_IN = 4
EDITED_SHARE = 0.3

_EDITABLE = re.compile(r"\b\d+\b| (?:[-+<>]|[<>=!]=) |\b(?:LEFT|AHEAD|RIGHT|BACK)\b")
_OPERATORS = (" + ", " - ", " < ", " > ", " <= ", " >= ", " == ", " != ")
_OWN_NAME = re.compile(r"\b(?:[a-z]|maze|self)\b(?![\"'])")


def invent(sources: list[str], dice: random.Random) -> str:
    """Several Explorers in a row, edited at random. It need not compile to be compared.

    Every Explorer turns up in many hand-ins, which makes more matches than a real class has.
    """

    def edit(match: re.Match[str]) -> str:
        if dice.random() > EDITED_SHARE:
            return match[0]
        return dice.choice(_OPERATORS) if match[0][0] == " " else str(dice.randrange(10))

    return _EDITABLE.sub(edit, "\n".join(dice.sample(sources, SOURCES_PER_HAND_IN)))


def write_class(folder: Path, size: int) -> int:
    """Half in Java and half in Python. Returns the number of lines."""
    dice, lines = random.Random(1), 0
    sources = {
        suffix: [path.read_text("utf-8") for path in sorted(CORPUS.glob(f"*/*{suffix}"))]
        for suffix in (".java", ".py")
    }
    for number in range(size - COPIES):
        suffix = (".java", ".py")[number % 2]
        texts = {f"s{number}": invent(sources[suffix], dice)}
        if number < COPIES:
            texts[f"copy{number}"] = _OWN_NAME.sub(r"my_\g<0>", texts[f"s{number}"])
        for name, text in texts.items():
            (folder / name).mkdir(parents=True)
            (folder / name / f"Explorer{suffix}").write_text(text, "utf-8")
            lines += text.count("\n")
    return lines


def main() -> None:
    size = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    with tempfile.TemporaryDirectory() as scratch:
        lines = write_class(Path(scratch, "class"), size)
        start = time.perf_counter()
        command = [*GRADE, "similarity", "class"]
        output = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=True)
        seconds = time.perf_counter() - start
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    leading = re.findall(r"^ *\d+  (.*)", output.stdout, re.MULTILINE)[:COPIES]
    found = len(set(leading) & {f"copy{n} and s{n}" for n in range(COPIES)})
    print(f"{size} hand-ins of {lines // size} lines each: {seconds:.1f} s")
    print(f"CPU {usage.ru_utime + usage.ru_stime:.1f} s, peak {usage.ru_maxrss // 1024} MB")
    print(f"planted copies in the first {COPIES} places: {found}")
    if found < COPIES:
        sys.exit(1)


if __name__ == "__main__":
    main()
