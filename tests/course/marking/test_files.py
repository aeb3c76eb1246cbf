"""Files of decisions that cannot be read as they are stop the run."""

import pytest

from grader.errors import InputError
from tests.course.courses import decide, plain
from tests.intake.packing import write_tree

ENTRY = '[[override]]\nid = "ada"\nadjust = 1\n'
CONFLICT = "<<<<<<< HEAD\nGood\n=======\nBad\n>>>>>>> 1a2b3c4\n"


@pytest.mark.parametrize(
    "name",
    [
        *("overrides.toml.txt", "overrides.txt", "overrides.toml.toml", "override.toml"),
        *("overrides (1).toml", "overrides", "marking/ada.toml.txt", "marking/ada.TOML"),
    ],
)
def test_decisions_under_a_name_that_is_not_read(tmp_path, name):
    with pytest.raises(InputError, match="holds decisions, but is not read under this name"):
        decide(write_tree(tmp_path, {name: ENTRY.encode("utf-16")}), [plain("ada")])


def test_backups_and_notes_are_left_alone(tmp_path):
    files = dict.fromkeys(("overrides.toml.bak", "overrides.toml~", "overrides-2025.toml"), ENTRY)
    files |= {"marking/a.toml.orig": ENTRY, "overrides.txt": "# [[override]]", "marking/n.md": "Hi"}
    assert decide(write_tree(tmp_path, files), [plain("ada")]).terms["ada"].adjust == 0


@pytest.mark.parametrize(
    ("text", "line"), [(ENTRY + CONFLICT, 4), (f'{ENTRY}comment = """\n{CONFLICT}"""', 5)]
)
def test_conflict_markers_are_named(tmp_path, text, line):
    with pytest.raises(InputError, match=f"overrides.toml: line {line} has a conflict marker"):
        decide(tmp_path, [plain("ada")], overrides=text)


@pytest.mark.parametrize(
    "number", ["nan", "-inf", "1e400", "9" * 400, "9" * 5000, "0x" + "f" * 5000], ids=len
)
@pytest.mark.parametrize(
    "line",
    [
        "at_least = N",
        "criteria.style = N",
        "partners = [N]",
        'line_comments = [{path = "a", line = N, text = "b"}]',
    ],
)
def test_a_number_out_of_all_proportion(tmp_path, line, number):
    with pytest.raises(
        InputError, match=r"must be a (whole )?number|whole number, but|far too large"
    ):
        decide(tmp_path, [plain("ada")], overrides=ENTRY + line.replace("N", number))


def test_code_in_a_written_comment_keeps_its_shape(tmp_path):
    overrides = f'{ENTRY}comment = """\n    if a:\n        b()\n    c()\n"""'
    terms = decide(tmp_path, [plain("ada")], overrides=overrides).terms["ada"]
    assert terms.comment == "if a:\n    b()\nc()"


def test_a_save_of_a_later_release_or_with_a_bad_value(tmp_path):
    save = (
        'format = 2\nat = 2026-01-20T10:00:00Z\n[[change]]\nid = "ada"\nkey = "adjust"\nvalue = 1'
    )
    for old, new, cause in (
        ("= 2", "= 3", "upgrade"),
        ("= 1", "= nan", "adjust: must be a number"),
    ):
        write_tree(tmp_path, {"marking/changes/1.toml": save.replace(old, new, 1)})
        with pytest.raises(InputError, match=f"1.toml: .*{cause}"):
            decide(tmp_path, [plain("ada")])
