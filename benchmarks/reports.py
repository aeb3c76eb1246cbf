"""CPU time and size of the reports, for the known Explorers on the default suite.

python -m benchmarks.reports [CLASS_SIZE]
"""

import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from statistics import fmean

from grader.model.hand_in import SourceFile
from grader.mutation.catalogue import load_specimens
from grader.reports.class_files import render_class_files
from grader.reports.pages import render_pages
from grader.resources import data_path
from tests.reports.records import SETTING, class_of, default_mazes, graded


def measure(render: Callable[[], dict[str, bytes]]) -> tuple[float, dict[str, bytes]]:
    start = time.process_time()
    files = render()
    return 1000 * (time.process_time() - start), files


def main(class_size: int) -> None:
    source = SourceFile("explorer.py", data_path("fixtures/explorers/base.py").read_text("utf-8"))
    hand_ins = [graded(each.name, default_mazes(), sources=[source]) for each in load_specimens()]
    first, _ = measure(partial(render_pages, *hand_ins[0], SETTING))
    print(f"first hand-in of a process, without imports: {first:.0f} ms")
    for label, correct in (("passing", True), ("failing", False)):
        measured = [
            measure(partial(render_pages, result, evidence, SETTING))
            for result, evidence in hand_ins[1:]
            if (result.score == 100) == correct
        ]
        mean = fmean(milliseconds for milliseconds, _ in measured)
        largest = max(len(page) for _, pages in measured for page in pages.values())
        print(f"both pages, {label}: mean {mean:.1f} ms, largest page {largest / 1000:.0f} kB")
    results = [replace(hand_ins[n % len(hand_ins)][0], id=f"s{n}") for n in range(class_size)]
    milliseconds, files = measure(partial(render_class_files, class_of(results)))
    index = len(files["index.html"]) / 1000
    print(f"class files for {class_size}: {milliseconds:.0f} ms, index {index:.0f} kB")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
