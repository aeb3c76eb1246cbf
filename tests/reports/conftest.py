"""A real browser, which fails the test if a page logs an error or asks the network."""

import shutil

import pytest

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# Each new context would render two hidden pages for the address bar. The list takes the place of
# Playwright's own, from which the last two come.
OPTIONS = [
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "SpareRendererForSitePerProcess,RenderDocument,PaintHolding",
]


@pytest.fixture(scope="package")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        pytest.skip("Chromium is not on the PATH")
    api.expect.set_options(timeout=30_000)  # Only a failing test waits this long.
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=OPTIONS)


@pytest.fixture
def open_page(browser, tmp_path):
    """Opens HTML from a file of its own, as a student would after a download."""
    problems, contexts = [], []

    def open_html(html, **options):
        path = tmp_path / f"{len(contexts)}.html"
        path.write_text(html, "utf-8")

        def on_request(request):
            url = request.url.partition("#")[0]
            if url != path.as_uri() and not url.startswith(("data:", "blob:")):
                problems.append(f"request for {request.url}")

        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("request", on_request)
        page.on("console", lambda entry: problems.append(f"console: {entry.text}"))
        page.on("pageerror", lambda error: problems.append(f"script: {error}"))
        page.on("dialog", lambda dialog: (problems.append("a dialog"), dialog.dismiss()))
        page.goto(path.as_uri())
        return page

    yield open_html
    for context in contexts:
        context.close()
    assert problems == []
