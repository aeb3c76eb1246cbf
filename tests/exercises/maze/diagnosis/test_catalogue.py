"""The two languages say the same things, and the manual lists every code."""

import re
import tomllib
from pathlib import Path
from string import Formatter

from grader.exercises.maze.model.symbols import PLAIN
from grader.messages import catalogue
from grader.resources import PACKAGE

ENGLISH, GERMAN = catalogue("findings", "en"), catalogue("findings", "de")
CODES = {key.removeprefix("title_") for key in ENGLISH if key.startswith("title_")}
OF_OTHER_KINDS = [
    key
    for path in PACKAGE.glob("exercises/*/messages/en/findings.toml")
    if "maze" not in path.relative_to(PACKAGE).parts
    for key in tomllib.loads(path.read_text("utf-8"))
]
WITHOUT_HINT = {
    "no_explorer",
    "compile_error",
    "signature",
    "several_explorers",
    "unseeded_random",
    "unguarded_code",
    "no_diagnosis",
    "newer_version",
    "unused_import",
    "left_out_file",
}


def placeholders(entries):
    parse = Formatter().parse
    return {key: {name for _, name, *_ in parse(text) if name} for key, text in entries.items()}


def test_both_languages_have_the_same_keys_and_placeholders():
    assert placeholders(GERMAN) == placeholders(ENGLISH)


def test_nothing_is_left_untranslated():
    assert [key for key, text in ENGLISH.items() if len(text) > 1 and text == GERMAN[key]] == []


def test_every_code_has_a_hint_and_hints_take_no_parameters_but_the_symbols():
    # The other kinds keep their hints in catalogues of their own.
    own = CODES - {key.removeprefix("title_") for key in OF_OTHER_KINDS}
    assert {code for code in own if f"hint_{code}" not in ENGLISH} == WITHOUT_HINT
    hints = (names for key, names in placeholders(ENGLISH).items() if key.startswith("hint_"))
    assert set().union(*hints) == PLAIN.params.keys()


def test_german_keeps_to_the_words_of_the_sheet():
    assert not re.search("Labyrinth|Kreuzung|Pfad|Marke", " ".join(GERMAN.values()))


def test_the_manual_lists_exactly_the_codes():
    manual = (Path(__file__).parents[4] / "docs/tutor/findings.md").read_text("utf-8")
    assert set(re.findall(r"(?m)^\| `(\w+)` \|", manual)) == CODES
