from collections import Counter
from dataclasses import replace

import pytest

from grader.exercises.maze.model.evidence import CounterExample
from grader.exercises.maze.model.run import Ending, EventKind, Run
from grader.exercises.maze.rules import judge
from grader.model.run import Failure, Location
from reference.grid import Grid, path_between
from tests.reports.records import (
    GERMAN,
    SOURCE,
    TEE,
    as_maze,
    both_pages,
    correct_attempt,
    graded,
    records,
    small_mazes,
)

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

# Three walks through the start corridor, which are allowed, and at step 6 a third one elsewhere.
THIRD_WALK = judge(as_maze(TEE), Run(Ending.RETURNED, b"EWEwsSNssSNEW", TEE.text))


@pytest.fixture
def replay(open_page):
    def open_replay(result, evidence, **options):
        page = open_page(both_pages(result, evidence)[0], **options)
        expect(page.locator("#step")).to_contain_text("Step")
        return page

    return open_replay


def assert_step(page, step, count=9):
    expect(page.locator("#step")).to_have_text(f"Step {step:,} of {count:,}")
    expect(page.locator("#scrub")).to_have_value(str(step))


def strokes(page, part):
    return page.locator(f"#stage .{part}").get_attribute("d").count("M")


def test_buttons_and_slider_move_through_the_walk(replay):
    page = replay(*records([THIRD_WALK], wrong_steps={"tee": 6}))
    assert_step(page, 6)
    for button, step in (("first", 0), ("back", 0), ("forward", 1), ("last", 9), ("back", 8)):
        page.click(f"#{button}")
        assert_step(page, step)
    page.locator("#scrub").fill("3")
    assert_step(page, 3)
    expect(page.locator("#place")).to_have_text(
        "On the junction x=2, y=1, facing east. Next it walks RIGHT."
    )
    expect(page.locator("#exits td")).to_have_text(["wall", "0", "0 → 1", "0 → 1"])
    expect(page.locator("#stage .agent")).to_have_attribute(
        "transform", "translate(2.5 1.5) rotate(90) scale(1)"
    )
    assert [strokes(page, part) for part in ("corridor", "marks", "excess")] == [1, 2, 0]
    page.click("#wrong")
    assert_step(page, 6)
    expect(page.locator("#alert")).to_have_text("This path has now been walked 3 times.")
    assert [strokes(page, part) for part in ("marks", "excess")] == [4, 1]


def test_the_keyboard_does_it_all(replay):
    page = replay(*records([THIRD_WALK], wrong_steps={"tee": 6}))
    page.focus("#replay")
    keys = {"Home": 0, "ArrowRight": 1, "End": 9, "ArrowLeft": 8, "w": 6, "Shift+ArrowLeft": 0}
    for key, step in keys.items():
        page.keyboard.press(key)
        assert_step(page, step)
    page.keyboard.press("Space")
    expect(page.locator("#step")).to_have_text("Step 6 of 9")
    expect(page.locator("#play")).to_have_text("Play")


def test_playing_goes_on_until_it_is_paused(replay):
    attempt = correct_attempt(small_mazes()[-1])
    page = replay(*records([attempt]))
    expect(page.locator("#wrong")).to_be_hidden()
    page.select_option("#speed", "2")
    page.click("#play")
    expect(page.locator("#play")).to_have_text("Pause")
    page.wait_for_function("() => document.getElementById('scrub').value > 0")
    page.click("#play")
    paused_at = int(page.input_value("#scrub"))
    assert 0 < paused_at < attempt.walks
    page.select_option("#speed", "300")
    page.wait_for_timeout(200)
    assert_step(page, paused_at, attempt.walks)
    page.click("#play")
    assert_step(page, attempt.walks, attempt.walks)


def test_the_heat_map_agrees_with_the_referee_on_every_maze(replay):
    result, evidence = graded("no_mark_on_turning_round")
    assert any(attempt.first_excess_walk for attempt in evidence.attempts)
    page = replay(result, evidence)
    for number, attempt in enumerate(evidence.attempts, start=1):
        page.select_option("#pick", f"maze-{number}")
        expect(page.locator("#scrub")).to_have_attribute("max", str(attempt.walks))
        page.press("#replay", "End")
        walks = (event for event in attempt.run.replay() if event.kind is EventKind.WALK)
        counts = Counter(path_between(e.cell, e.towards.step(e.cell)) for e in walks)
        corridor = attempt.maze.grid.start_corridor
        excess = sum(count > (4 if path in corridor else 2) for path, count in counts.items())
        once = list(counts.values()).count(1)
        drawn = [strokes(page, part) for part in ("corridor", "once", "excess")]
        assert drawn == [len(corridor), once, excess], attempt.maze.name


def test_a_finding_leads_to_its_step_and_the_table_to_a_maze(replay):
    result, evidence = graded("wall_follower")
    example = evidence.counter_example
    page = replay(result, evidence)
    page.click("#mazes a >> nth=0")
    expect(page.locator(".panel:visible h3")).to_contain_text(result.cases[0].name)
    page.click("#lead .action a >> nth=0")
    expect(page.locator(".panel:visible h3")).to_contain_text("Counter-example")
    assert_step(page, example.step, example.attempt.walks)
    expect(page.locator("#stage")).to_be_in_viewport()


def test_the_source_is_highlighted_and_marks_the_line_of_the_picked_run(replay):
    at = [Location("explorer.py", line) for line in (2, 3)]
    hit = judge(as_maze(TEE), Run(Ending.ILLEGAL_STEP, b"E0", trace=(at[0],)))
    crash = judge(as_maze(TEE, "other"), Run(Ending.RAISED, failure=Failure("E"), trace=(at[1],)))
    page = replay(*records([hit, crash]))
    assert page.locator(".file li").all_text_contents() == SOURCE.text.splitlines()
    expect(page.locator(".file .keyword")).to_have_text(["class", "def", "return"])
    expect(page.locator(".file .comment")).to_have_text(["# walks"])
    expect(page.locator(".file .string")).to_have_text(['"#"'])
    marked = page.locator(".file [data-note]")
    expect(marked).to_have_attribute("data-note", "walked into a wall here")
    expect(marked).to_contain_text("def explore_maze")
    expect(page.locator("#alert")).to_have_text("It walks LEFT, into a wall.")
    page.select_option("#pick", "maze-2")
    expect(marked).to_have_attribute("data-note", "crashed here")
    expect(marked).to_contain_text("return")


def test_a_huge_maze_is_replayed_around_the_agent(replay):
    hall = Grid(("#" * 501, *["#" + " " * 499 + "#"] * 499, "#" * 501))
    moves = (b"E" * 498 + b"S" + b"W" * 498 + b"S") * 249
    page = replay(*records([judge(as_maze(hall), Run(Ending.RETURNED, moves, hall.text))]))
    assert_step(page, len(moves), len(moves))
    expect(page.locator("#place")).to_contain_text("x=1, y=499")
    page.check("#zoom")
    assert strokes(page, "walls") == 11 + 14


def test_a_walk_that_does_not_fit_says_where_the_replay_ends(replay):
    moves = b"EW" * 600_000
    run = Run(Ending.STEP_BUDGET, moves)
    attempt = replace(THIRD_WALK, run=run, walks=len(moves), first_excess_walk=None)
    page = replay(*records([attempt], wrong_steps={"tee": len(moves)}))
    expect(page.locator("#replay-note")).to_have_text(
        "The walk is very long, so the replay ends at step 1,000,000. "
        "The first wrong step, 1,200,000, comes later."
    )
    assert_step(page, 1_000_000, len(moves))
    expect(page.locator("#wrong")).to_be_hidden()


def test_nothing_sticks_out_on_a_phone(open_page):
    for html in both_pages(*graded("no_dead_ends", name="Averyveryverylongname" * 3), GERMAN):
        page = open_page(html, viewport={"width": 320, "height": 600}, color_scheme="dark")
        expect(page.locator("#step")).to_contain_text("Schritt")
        assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_without_a_script_the_findings_pictures_and_source_remain(open_page):
    result, evidence = graded("wall_follower")
    page = open_page(both_pages(result, evidence)[0], java_script_enabled=False)
    for part in ("#lead .still", ".source", "#example .maps"):
        expect(page.locator(part)).to_be_visible()
    expect(page.locator("#replay")).to_be_hidden()


def test_levels_and_verdicts_differ_in_more_than_colour(replay):
    page = replay(*records([THIRD_WALK], counter_example=CounterExample(THIRD_WALK, 6)))
    widths = page.eval_on_selector_all(
        "#stage .heat", "paths => paths.map(path => getComputedStyle(path).strokeWidth)"
    )
    assert len(set(widths)) == 3
    signs = page.eval_on_selector_all(
        "#example .checks li", "items => items.map(li => getComputedStyle(li, '::marker').content)"
    )
    assert [sign[1] for sign in signs] == ["✓", "✓", "✕"]


def test_a_wrong_cell_of_a_large_maze_can_be_seen_on_a_phone(open_page):
    hall = Grid(("#" * 101, *["#" + " " * 99 + "#"] * 99, "#" * 101))
    text = hall.text[: 70 * 102 + 60] + "#" + hall.text[70 * 102 + 61 :]
    html, _ = both_pages(*records([judge(as_maze(hall), Run(Ending.RETURNED, b"E", text))]))
    page = open_page(html, viewport={"width": 320, "height": 600})
    pixels_per_cell = page.locator(".panel .crossed >> nth=0").evaluate(
        "path => path.getScreenCTM().a"
    )
    assert pixels_per_cell >= 11
    expect(page.locator(".panel .dots")).to_have_css("stroke-width", "7px")
