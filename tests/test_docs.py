"""Links in the manual, and paths to it in the code, lead somewhere."""

import re

from markdown_it import MarkdownIt

from grader.resources import PACKAGE

ROOT = PACKAGE.parent
MANUAL = sorted(ROOT.glob("docs/**/*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]
SOURCE_FOLDERS = ("grader", "reference", "fixtures", "benchmarks", ".ci")


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def links(page):
    inline = (each for block in tokens(page) for each in block.children or ())
    targets = (each.attrs.get("href") or each.attrs.get("src") for each in inline)
    return [each for each in targets if each and "://" not in each]


def anchors(page):
    """As GitHub makes them."""
    blocks = tokens(page)
    titles = (blocks[n + 1].content for n, each in enumerate(blocks) if each.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def resolves(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [(page, link) for page in PAGES for link in links(page) if not resolves(link, page)]
    assert broken == []


def test_the_readme_lists_every_page():
    listed = {ROOT / link.partition("#")[0] for link in links(ROOT / "README.md")}
    assert {page for page in listed if page.match("docs/*/*.md")} == set(MANUAL)


def test_every_page_that_the_code_names_exists():
    files = (path for folder in SOURCE_FOLDERS for path in (ROOT / folder).rglob("*"))
    texts = (path.read_bytes() for path in files if path.is_file() and path.suffix != ".pyc")
    pattern = re.compile(rb"\bdocs/[\w/-]+\.md(?:#[\w-]+)?")
    named = {each.decode() for text in texts for each in pattern.findall(text)}
    assert "docs/developer/protocol.md" in named
    assert [link for link in named if not resolves(link, ROOT / "README.md")] == []


def test_every_path_that_the_manual_names_exists():
    pattern = re.compile(r"(?<![\w/.-])(?:grader|fixtures|tests)/[\w/.-]*\w(?![\w/.-]*\*)")
    text = "\n".join(page.read_text("utf-8") for page in MANUAL)
    spans = re.findall(r"`([^`\n]+)`|^    (python3 dev\.py .*)", text, re.MULTILINE)
    named = {path for span in spans for path in pattern.findall("".join(span))}
    in_a_course = {"tests/TASK", "tests/a", "tests/b"}
    assert "grader/intake/limits.py" in named
    assert [path for path in named - in_a_course if not (ROOT / path).exists()] == []
