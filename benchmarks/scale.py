"""Times realistic classes of growing size, and their unchanged reruns."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.classes import invent_class, write_class
from benchmarks.measure import grade, machine

LANGUAGES = ("python", "java")


def time_class(size: int, sandbox: str, work: Path) -> None:
    folder = write_class(work / "class", invent_class(size, LANGUAGES, faulty=True))
    first = grade(folder, work / "out", "--sandbox", sandbox, memory=True)
    again = grade(folder, work / "out", "--sandbox", sandbox)
    assert again.scores == first.scores
    print(
        f"{size:5} hand-ins: {first.seconds:6.1f} s ({1000 * first.seconds / size:.0f} ms each), "
        f"grader {first.grader_mb:.0f} MB, with guests {first.total_mb:.0f} MB; "
        f"unchanged {again.seconds:.1f} s",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="*", default=[1000])
    parser.add_argument("--sandbox", default="landlock")
    options = parser.parse_args()
    print(f"{machine()}; both languages, a third faulty, the default suite")
    for size in options.sizes:
        with tempfile.TemporaryDirectory() as work:
            time_class(size, options.sandbox, Path(work))


if __name__ == "__main__":
    main()
