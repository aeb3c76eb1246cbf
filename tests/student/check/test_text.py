"""Layout and drawings."""

from hypothesis import given
from hypothesis import strategies as st

from grader.exercises.maze.kit.sketches import sketch
from grader.exercises.maze.model.run import Ending, Run
from grader.exercises.maze.model.suite import SuiteMaze
from grader.exercises.maze.pages.exhibit import Exhibit
from grader.exercises.maze.rules import judge
from grader.messages import LANGS, message
from grader.model.finding import Finding
from grader.student.check.console import MAX_WIDTH, Block, Layout, lay_out
from grader.student.check.explanation import excerpt
from tests.support.grading import default_suite
from tests.support.sheet import RING, TEE

WHOLE_TEE = b"EEWS"


def sketched(attempt, lang):
    return lay_out(sketch(Exhibit(Finding("", message("")), attempt), lang), MAX_WIDTH, "ascii")


def drawn(grid, events, returned):
    return sketched(
        judge(SuiteMaze("maze", grid, grid.text), Run(Ending.RETURNED, events, returned)), "en"
    )


def test_each_kind_of_wrong_cell_has_its_own_sign():
    text = drawn(TEE, WHOLE_TEE, "#####\n## .##\n#  #")
    assert [line[18:] for line in text.splitlines()[4:8]] == [
        "  0 ##########",
        "  1 ##XX  ::##++",
        "  2 ##oo  ##--",
        "  3 ----------",
    ]
    assert text.startswith("10 cells are wrong, the first at x=1, y=1.")


def test_the_path_walked_too_often_is_marked_and_the_start_corridor_is_not():
    text = drawn(TEE, b"EWE" + b"SNS" + b"NE", TEE.text)
    assert "  1 ##. !!  ##\n  2 ####!!####" in text


def test_cells_never_stood_on_are_marked():
    text = drawn(RING, b"EE", RING.text)
    assert "  1 ##. . =>????##\n  2 ##??##??##??##" in text


def test_a_large_maze_is_cropped_around_the_mistake():
    grid = max((maze.grid for maze in default_suite().mazes), key=lambda grid: len(grid.text))
    attempt = judge(SuiteMaze("maze", grid, grid.text), Run(Ending.RETURNED, b"", grid.text[:-1]))
    for lang in LANGS:
        lines = sketched(attempt, lang).splitlines()
        assert any(line.endswith("##--") and f"{grid.height - 1} ##" in line for line in lines)
        assert max(map(len, lines)) <= MAX_WIDTH


@given(st.text("# \n\r.é\x1b", max_size=300))
def test_any_returned_map_is_drawn_within_the_screen(returned):
    text = drawn(TEE, WHOLE_TEE, returned)
    assert text.isascii()
    assert len(text.splitlines()) < 30
    assert max(map(len, text.splitlines())) <= MAX_WIDTH


@given(st.text(), st.sampled_from(["ascii", "cp1252", "cp437", "utf-8"]), st.integers(40, 79))
def test_any_text_fits_any_console(text, encoding, width):
    blocks = [Block(text * 9, layout, 2) for layout in (Layout.PROSE, Layout.ITEM, Layout.VERBATIM)]
    for line in lay_out(blocks, width, encoding).split("\n"):
        assert line.encode(encoding).decode(encoding) == line
        assert line.isprintable()
        assert len(line) <= width


def test_a_compilers_caret_stays_under_its_character():
    line = f"{'a + ' * 30}@ {'b + ' * 30}"
    quoted, caret = lay_out(excerpt(f"{line}\n{'^':>121}", 12), MAX_WIDTH, "ascii").split("\n")
    assert quoted.index("@") == caret.index("^")


def test_long_output_keeps_both_ends():
    lines = lay_out(excerpt("\n".join(map(str, range(100))), 6), MAX_WIDTH, "ascii").split()
    assert lines == ["0", "1", "2", "[...]", "98", "99"]
