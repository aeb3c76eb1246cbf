"""Times `grade` on a course's own 25 tests, beside one unsandboxed pytest for each hand-in."""

import argparse
import shutil
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.baselines.runners import pytest_passes
from benchmarks.measure import JOBS, cpu_seconds, grade, machine

_NUMERALS = """
1 I 2 II 3 III 4 IV 5 V 6 VI 9 IX 16 XVI 27 XXVII 48 XLVIII 49 XLIX 59 LIX 66 LXVI 93 XCIII 141 CXLI
163 CLXIII 166 CLXVI 402 CDII 575 DLXXV 666 DCLXVI 911 CMXI 1024 MXXIV 1666 MDCLXVI
3000 MMM 3001 MMMI
"""
_CASES = list(zip(_NUMERALS.split()[::2], _NUMERALS.split()[1::2], strict=True))
_MODEL = """\
VALUES = dict(M=1000, CM=900, D=500, CD=400, C=100, XC=90, L=50, XL=40, X=10, IX=9, V=5, IV=4, I=1)

def roman(number):
    text = ""
    for letters, value in VALUES.items():
        count, number = divmod(number, value)
        text += letters * count
    return text
"""
_CONFIG = '[[tasks]]\nname = "roman"\npoints = 10\ntests = "tests"\nsolution = "solution"\n'


def write_course(folder: Path, size: int, hidden: int, *, faulty: bool, printing: int = 1) -> None:
    split = len(_CASES) - hidden
    files = {"solution/roman.py": _MODEL, "tests/test_roman.py": _tests(_CASES[:split])}
    files["grade.toml"] = _CONFIG + 'hidden_tests = "hidden"\n' * bool(hidden)
    files["hidden/test_more.py"] = _tests(_CASES[split:])
    for number in range(size):
        text = _MODEL.replace("XL=40, ", "") if faulty and number % 3 == 2 else _MODEL
        if number % 10 < printing:
            text = text.replace("    return text", f"    print({number})\n    return text")
        files[f"class/student{number:04}/roman.py"] = f"{text}# {number}\n"
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)


def _tests(cases: list[tuple[str, str]]) -> str:
    tests = (f"def test_{n}():\n    assert roman({n}) == {text!r}\n" for n, text in cases)
    return "\n".join(["from roman import roman\n", *tests])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hand-ins", type=int, default=200)
    parser.add_argument("--sample", type=int, default=36, help="how many the baseline grades")
    parser.add_argument("--hidden", type=int, default=0, help="how many of the tests are")
    parser.add_argument("--sandbox", nargs="+", default=["landlock"])
    parser.add_argument("--faulty", action="store_true", help="make every third hand-in faulty")
    parser.add_argument(
        "--printing", type=int, default=1, help="how many in ten print, and so cannot be replayed"
    )
    options = parser.parse_args()
    size = options.hand_ins
    print(f"{machine()}; {size} hand-ins, {len(_CASES)} tests, {JOBS} at a time")
    with tempfile.TemporaryDirectory() as name:
        course = Path(name, "course")
        write_course(course, size, options.hidden, faulty=options.faulty, printing=options.printing)
        sample = [
            Path(name, each.name) for each in sorted(course.glob("class/*"))[: options.sample]
        ]
        for folder in sample:
            for source in (f"class/{folder.name}", "tests", "hidden"):
                shutil.copytree(course / source, folder, dirs_exist_ok=True)
        began, cpu_before = time.perf_counter(), cpu_seconds()
        with ThreadPoolExecutor(JOBS) as pool:
            passed = sum(pool.map(pytest_passes, sample)) / len(sample)
        baseline = (time.perf_counter() - began) * size / len(sample)
        cpu = 1000 * (cpu_seconds() - cpu_before) / len(sample)
        print(f"pytest: {baseline:.1f} s, {cpu:.0f} ms of CPU each; {passed:.0%} pass")
        for sandbox in options.sandbox:
            settings = "--config", course / "grade.toml", "--sandbox", sandbox
            # Building the guests is part of installing.
            grade(course / "class/student0000", Path(name, f"first-{sandbox}"), *settings)
            ours = grade(course / "class", Path(name, sandbox), *settings)
            parts = (f"{part} {1000 * used / size:.0f}" for part, used in ours.cpu_parts.items())
            print(
                f"grade {sandbox}: {ours.seconds:.1f} s, {baseline / ours.seconds:.1f}x, "
                f"{1000 * ours.cpu_seconds / size:.0f} ms of CPU each ({'; '.join(parts)}); "
                f"{ours.scores.count(100) / size:.0%} pass"
            )


if __name__ == "__main__":
    main()
