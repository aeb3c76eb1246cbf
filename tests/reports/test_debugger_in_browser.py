import pytest

from tests.reports.records import GERMAN, both_pages, traced

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect


def test_source_variables_and_belief_follow_the_steps(open_page):
    page = open_page(both_pages(*traced())[0])
    cells, belief = page.locator("#beliefs tbody td"), page.locator("#stage .belief")
    expect(page.locator("#step")).to_have_text("Step 2 of 3")
    expect(cells).to_have_text(["x=2, y=2", "x = 2y = 0", "south", "d = 'S'"])
    expect(page.locator("#watch .wrong")).to_have_text(["y = 0"])
    expect(belief).to_have_class("belief differs")
    expect(belief).to_have_attribute("transform", "translate(2.5 0.5) rotate(180)")
    expect(page.locator(".file .ran")).to_have_count(2)
    expect(page.locator(".file .ran.last")).to_contain_text("def explore_maze")

    page.press("#replay", "ArrowLeft")
    expect(cells).to_have_text(["x=2, y=1", "x = 2y = 1", "east", "d = 'E'"])
    expect(page.locator("#variables .changed")).to_have_text(["seen = 1"])
    expect(belief).to_have_class("belief")
    expect(page.locator(".file .ran")).to_have_text(["class Explorer:"])

    page.press("#replay", "End")
    expect(page.locator("#trace-ends")).to_contain_text("recorded up to step 2")
    expect(belief).to_be_hidden()
    expect(page.locator(".file .ran")).to_have_count(0)

    page.press("#replay", "w")
    page.select_option("#pick", "maze-1")
    expect(page.locator("#watch")).to_be_hidden()
    expect(belief).to_be_hidden()
    expect(page.locator(".file .ran")).to_have_count(0)


def test_a_phone_shows_maze_variables_and_line_together(open_page):
    page = open_page(both_pages(*traced(), GERMAN)[0], viewport={"width": 360, "height": 740})
    page.click("#lead .action a >> nth=0")
    for part in ("#stage", "#forward", "#watch .wrong", ".file .suspect"):
        expect(page.locator(part)).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_laptop_shows_the_position_row_with_the_buttons(open_page):
    page = open_page(both_pages(*traced())[0], viewport={"width": 1366, "height": 620})
    page.click("#lead .action a >> nth=0")
    for part in ("#beliefs", "#variables", "#stage", "#forward"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
