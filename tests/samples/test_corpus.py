"""Tidy Explorers with one mistake each get the score and the first finding of their labels."""

import re
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.intake import read_hand_in

ROOT = Path(__file__).parents[2]
CORPUS = ROOT / "tests/data/explorers/corpus"
LABELS = tomllib.loads((CORPUS / "labels.toml").read_text("utf-8"))
MENDS = tomllib.loads(CORPUS.with_name("corpus_mends.toml").read_text("utf-8"))
HELD_OUT = tomllib.loads((CORPUS.with_name("held_out") / "labels.toml").read_text("utf-8"))
FAULTY = [name for name, label in LABELS.items() if not label["correct"]]


def test_every_explorer_has_a_label_with_a_documented_code():
    documented = re.findall(
        r"^\| `(\w+)`", (ROOT / "docs/tutor/findings.md").read_text("utf-8"), re.M
    )
    assert set(LABELS) == {path.name for path in CORPUS.iterdir() if path.is_dir()}
    assert {LABELS[name]["finding"] for name in FAULTY} <= set(documented)
    assert sorted([*MENDS["mends"], *MENDS["beyond_mending"]]) == FAULTY


@pytest.mark.parametrize("name", [*LABELS, *HELD_OUT])
@pytest.mark.sampled
def test_the_label_leads_and_only_the_correct_ones_score_100(name, grade, without_edits):
    label = (LABELS | HELD_OUT)[name]
    result = grade(
        read_hand_in((CORPUS if name in LABELS else CORPUS.with_name("held_out")) / name)
    )
    assert (result.status, result.language) == ("graded", label["language"])
    assert any(maze.verdict != "not_run" for maze in result.cases)
    assert (result.score == 100) == label["correct"]
    mistakes = [finding.code for finding in result.findings if finding.severity == "mistake"]
    assert mistakes[:1] == ([] if label["correct"] else [label["finding"]])


@pytest.mark.parametrize("name", MENDS["mends"])
@pytest.mark.sampled
def test_without_the_labelled_mistake_it_scores_100(name, grade):
    hand_in = read_hand_in(CORPUS / name)
    (file,) = hand_in.files
    for old, new in MENDS["mends"][name]:
        assert file.text.count(old) == 1, old
        file = replace(file, text=file.text.replace(old, new))
    result = grade(replace(hand_in, files=(file,)))
    assert {maze.verdict for maze in result.cases} == {"passed"}
    assert result.score == 100
