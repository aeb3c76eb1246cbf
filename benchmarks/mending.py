"""Mends what each page names first, again and again, and says how often that leads to a pass.

python -m benchmarks.mending FOLDER [--list]

A folder is as for `benchmarks.places`, with one file in each hand-in. A slip also has its `wrong`
text and the `right` one. `--list` prints the words of every finding, to judge if they are true.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.places import Case, labels_of, line_of
from grader.config.load import built_in_config
from grader.exercises.registry import load_sheet, wanted_by
from grader.grading.job import Grader
from grader.intake.collect import read_hand_in
from grader.runner.sandbox_choice import choose_sandbox

Slip = dict[str, Any]


def mended(text: str, slip: Slip, slips: list[Slip]) -> tuple[str, list[Slip]]:
    """The text without that slip, and the others with the lines that they then stand on."""
    at, added = text.index(slip["wrong"]), slip["right"].count("\n") - slip["wrong"].count("\n")
    line = text.count("\n", 0, at) + 1
    others = [
        each | {"lines": [n + added * (n > line) for n in each["lines"]]}
        for each in slips
        if each is not slip
    ]
    return text.replace(slip["wrong"], slip["right"]), others


def named_first(case: Case) -> Slip | None:
    """Of the slips that the first finding covers, the one at its likeliest place."""
    singly = [Case(case.name, [slip], case.result) for slip in case.slips]
    return next((c.slips[0] for place in case.places for c in singly if c.covers((place,))), None)


def pages(grader: Grader, folder: Path, slips: list[Slip]) -> Iterator[Case]:
    """One for each round, until it passes or the first finding covers no slip."""
    (file,) = folder.iterdir()
    text = file.read_text("utf-8")
    with TemporaryDirectory() as copy:
        while True:
            Path(copy, file.name).write_text(text, "utf-8")
            hand_in = read_hand_in(Path(copy), wanted_by(built_in_config()))
            yield (case := Case(folder.name, slips, grader.grade(hand_in).result))
            if (slip := named_first(case)) is None:
                return
            text, slips = mended(text, slip, slips)


def words_of(case: Case) -> Iterator[str]:
    yield line_of(case)
    for slip in case.slips:
        yield f"    slip {slip['lines']}: {slip['what']}"
    for finding in case.result.findings:
        said = filter(None, (finding.message, *finding.why, finding.hint))
        yield f"  {finding.code}: {' '.join(each.text('en') for each in said)}"


def figures(series: list[list[Case]]) -> list[str]:
    faulty = [case for rounds in series for case in rounds if case.mistakes]
    stuck = [rounds[-1] for rounds in series if rounds[-1].result.score != 100]
    left = Counter(case.mistakes[0].code for case in stuck if case.mistakes)
    return [
        f"Led to a pass: {len(series) - len(stuck)} of {len(series)}",
        f"The first finding covers a slip: {len(faulty) - len(stuck)} of {len(faulty)} pages",
        f"Its first place does: {sum(case.covers(case.places[:1]) for case in faulty)}",
        f"Findings on these pages: {sum(len(case.result.findings) for case in faulty)}",
        f"Stuck at: {dict(left.most_common())}",
    ]


def main() -> None:
    (folder,) = (Path(each) for each in sys.argv[1:] if each != "--list")
    config, series = built_in_config(), []
    sandbox = choose_sandbox("auto", ["java", "python"])
    with Grader(config.settings, load_sheet(config), sandbox) as grader:
        for name, slips in labels_of(folder).items():
            series.append(list(pages(grader, folder / "class" / name, slips)))
            for case in series[-1] if "--list" in sys.argv else ():
                print(*words_of(case), sep="\n", flush=True)
    print(*figures(series), sep="\n")


if __name__ == "__main__":
    main()
