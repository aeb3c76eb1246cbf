"""The leading finding names the mistake in a position or a map."""

from functools import partial

import pytest

from tests.exercises.maze.diagnosis.array_explorer import BACK, LEFT, ArrayExplorer
from tests.exercises.maze.diagnosis.trials import default_mazes, modest_mazes, specimen, trial

LEADS = {
    "north_is_down": "mirrored_vertically",
    "starts_at_the_origin": "shifted",
    "height_for_width": "size_swapped",
    "square_of_the_longer_side": "size_swapped",
    "transposed": "transposed",
    "border_twice": "border_extra",
    "no_border": "border_missing",
    "cuts_off_thick_border": "wrong_size",
    "expects_odd_sizes": "wrong_size",
    "fixed_array": "wrong_size_limit",
    "filler_in_unseen_walls": "unknown_cells",
    "filler_in_thick_walls": "unknown_cells",
    "dots_for_paths": "wrong_symbols",
    "prints_the_map": "no_string",
    "dummy_maze": "dummy_maze",
}

FAULTS = {
    "x for y": ("transposed", {"steps": ((-1, 0), (0, 1), (1, 0), (0, -1))}),
    "sizes exchanged": ("size_swapped", {"size": lambda w, h: (h, w)}),
    "too large": ("border", {"size": lambda w, h: (w + 2, h + 2)}),
    "too small": ("border", {"size": lambda w, h: (w - 2, h - 2)}),
    "fixed size": ("wrong_size", {"size": lambda w, h: (70, 70)}),
}
STYLES = (
    {"indexing": "java"},
    {"indexing": "java", "looks": range(LEFT, BACK), "searches": True},
    {"indexing": "python", "looks": range(4)},
)


def lines(rows, between=""):
    return [between.join(row) for row in rows]


def changed(x, y, symbol):
    def text(rows):
        rows[y][x] = symbol
        return "\n".join(lines(rows))

    return text


TEXTS = {
    "wrong_format_one_line": lambda rows: "".join(lines(rows)),
    "wrong_format_between_rows": lambda rows: "/n".join(lines(rows)),
    "wrong_format_between_cells": lambda rows: "\n".join(lines(rows, ",")),
    "wrong_format_before": lambda rows: "\n".join(["Map:", *lines(rows)]),
    "wrong_format_after": lambda rows: "\n".join([*lines(rows), "done"]),
    "wrong_format_object": lambda rows: "[[C@1b6d3586",
    "wrong_map_empty": lambda rows: "",
    "wrong_symbols_exchanged": lambda rows: "\n".join(lines(rows)).translate({32: 35, 35: 32}),
    "wrong_symbols": changed(1, 1, "S"),
    "missing_cells_start": changed(1, 1, "#"),
    "mirrored_horizontally": lambda rows: "\n".join(line[::-1] for line in lines(rows)),
    "border_missing": lambda rows: "\n".join(lines(rows[:-1])),
}


@pytest.mark.parametrize(("name", "entry"), LEADS.items())
def test_known_mistakes_lead(name, entry):
    assert trial(specimen(name)).entry == entry


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_keeps_its_code_whether_it_crashes_or_spoils_the_map(name):
    code, fault = FAULTS[name]
    for style in STYLES:
        assert trial(partial(ArrayExplorer, **style, **fault), modest_mazes()[:16]).codes[0] == code


@pytest.mark.parametrize("entry", TEXTS)
def test_mistakes_in_the_text(entry):
    assert trial(partial(ArrayExplorer, text=TEXTS[entry]), modest_mazes()[:12]).entry == entry


@pytest.mark.parametrize("filler", ["?", " ", "\0"])
def test_a_filler_in_unseen_walls_is_shown_visibly(filler):
    lead = trial(partial(ArrayExplorer, looks=range(4), filler=filler)).lead
    assert lead.code == "unknown_cells"
    assert lead.message.text("en").isprintable()


@pytest.mark.parametrize("looks", [(), range(4)])
def test_one_list_used_for_every_row(looks):
    explorer = partial(ArrayExplorer, shares_one_row=True, looks=looks)
    assert trial(explorer).entry == "wrong_map_same_rows"


def test_a_map_that_fits_no_pattern_gets_the_plain_fact():
    result = trial(partial(ArrayExplorer, text=lambda rows: "#\n##"))
    assert result.codes == ["wrong_map"]


class Memoriser:
    def explore_maze(self, maze):
        maps = {(m.grid.width, m.grid.height): m.expected for m in default_mazes()}
        return maps.get((maze.width(), maze.height()), "")


def test_memorised_maps_are_named_and_flagged_for_a_person():
    lead = trial(Memoriser).lead
    assert (lead.code, lead.needs_a_look) == ("hard_coded", True)


def test_a_block_of_walls_is_not_taken_for_a_memorised_map():
    class Starter:
        def explore_maze(self, maze):
            return "\n".join(["#" * maze.width()] * maze.height())

    lead = trial(Starter).lead
    assert (lead.code, lead.needs_a_look) == ("never_walks", False)
