"""The leading finding names the mistake in a position or a map."""

import math
from functools import partial

import pytest

from tests.diagnosis.array_explorer import BACK, LEFT, ArrayExplorer, turn
from tests.diagnosis.trials import default_mazes, modest_mazes, specimen, trial

LEADS = {
    "north_is_down": "mirrored_vertically",
    "west_changes_y": "sheared_reckoned",
    "no_wrap_from_north": "wrong_heading_wrap_reckoned",
    "relative_as_absolute": "relative_as_absolute_reckoned",
    "back_keeps_the_heading": "wrong_heading_reckoned",
    "starts_facing_east": "rotated_reckoned",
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
    "north is y + 1": ("mirrored", {"steps": ((0, 1), (1, 0), (0, -1), (-1, 0))}),
    "east is x - 1": ("mirrored", {"steps": ((0, -1), (-1, 0), (0, 1), (1, 0))}),
    "x for y": ("transposed", {"steps": ((-1, 0), (0, 1), (1, 0), (0, -1))}),
    "west changes y": ("sheared", {"steps": ((0, -1), (1, 0), (0, 1), (0, -1))}),
    "no breaks": ("sheared", {"steps": ((0, 0), (0, 1), (-1, 1), (-1, 0))}),
    "Java's remainder": ("wrong_heading", {"turn": lambda h, d: int(math.fmod(h + d - 1, 4))}),
    "left never wraps": ("wrong_heading", {"turn": lambda h, d: turn(h, d) if d else h - 1}),
    "back keeps": ("wrong_heading", {"turn": lambda h, d: h if d == BACK else turn(h, d)}),
    "adds the number": ("wrong_heading", {"turn": lambda h, d: (h + d) % 4}),
    "no heading": ("relative_as_absolute", {"keeps_heading": False}),
    "starts at 0": ("shifted", {"start": (0, 0, 2)}),
    "faces north": ("rotated", {"start": (1, 1, 0)}),
    "faces east": ("rotated", {"start": (1, 1, 1)}),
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


@pytest.mark.parametrize("name", ["north is y + 1", "west changes y", "Java's remainder"])
def test_a_fault_keeps_its_code_in_a_flat_array(name):
    code, fault = FAULTS[name]
    assert trial(partial(ArrayExplorer, indexing="flat", **fault)).codes[0] == code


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
