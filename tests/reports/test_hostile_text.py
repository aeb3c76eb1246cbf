"""Whatever a hand-in is called, holds, prints or returns stays text, in a page of bounded size."""

import csv
import io
import json
import random
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from grader.exercises.maze.model.evidence import CounterExample
from grader.exercises.maze.model.run import Ending, Run
from grader.exercises.maze.model.trace import Trace, TracedStep
from grader.exercises.maze.rules import judge
from grader.messages import message
from grader.model.finding import Finding, Place
from grader.model.fix import SuggestedFix
from grader.model.hand_in import SourceFile
from grader.model.result import Absentee, Change, ChangeKind
from grader.model.run import Failure, Location
from grader.model.terms import CriterionMark, Deduction, LineComment, Member, Terms
from grader.reports.class_files import render_class_files
from grader.reports.file_names import page_paths
from grader.scoring.score import with_terms
from reference.grid import Grid
from tests.reports.markup import Page
from tests.reports.records import SCALE, TEE, as_maze, both_pages, class_of, records

MARKUP = "\"'></pre></script></title><!--<img src=x onerror=alert(1)>{{7*7}}{maze}&amp;"
NASTY = MARKUP + "\x00\x1b[31m\x7f\u202e\udc80"
UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\x7f\u202e]")
MEGABYTE = 1_000_000


def filled_with(text, grids=(TEE,), events=b"ES", copies=1):
    """Records with `text` wherever a hand-in, or a TA, can put some."""
    said = message("intake.unpacked", path=text)
    paths = [f"{number}{text[:3000]}.py" for number in range(copies)]
    places = tuple(Location(path, 1 + number, text) for number, path in enumerate(paths))
    run = Run(Ending.RETURNED, events, text, True, Failure(text, text), places, places[-1], text)
    attempts = [
        judge(as_maze(grid, f"{number}{text[:200]}", group=text), run)
        for number, grid in enumerate(grids)
    ]
    found = {"places": tuple(Place(path, 1, 4) for path in paths[:3]), "why": (said,) * copies}
    findings = [
        Finding(
            "crash", said, said, case=attempts[0].maze.name, location=place, detail=text, **found
        )
        for place in places
    ]
    step = TracedStep(((paths[0], 1),), ((text, text),) * copies, (1, 1), None, (text,))
    trace = Trace((step,) * copies, (text,), (text,))
    lines = text.split("\n")[:200]
    diff = f"+++ {lines[0]}\n@@ -0,0 +1,{len(lines)} @@\n+" + "\n+".join(lines)
    result, evidence = records(
        *(attempts, findings, CounterExample(attempts[0], trace=trace)),
        sources=[SourceFile(path, text) for path in paths],
        id=text[:3000],
        name=text,
        notes=(said,) * copies,
        suggested_fix=SuggestedFix(diff, 50),
    )
    typed = text[:100]  # What a TA writes is never cut, so it is outside the limit of size.
    terms = Terms(
        late_penalty=10,
        late_note=said,
        criteria=(CriterionMark(typed, 2, 1),),
        deductions=(Deduction(text, 1, typed),) * copies,
        line_comments=tuple(LineComment(path, 1, typed, text) for path in paths),
        members=(Member(text, text, adjust=1, comment=typed, reason=typed),) * copies,
        correction=diff,
        flags=(said,) * copies,
        tutor=text,
        **dict.fromkeys(("reason", "comment"), typed),
    )
    return with_terms(result, terms, SCALE), evidence


def class_files(text):
    result, _ = filled_with(text)
    changes = (Change(f"gone {text}", ChangeKind.WITHDRAWN, 1, None),)
    extras = {"absentees": (Absentee(text, text),), "notices": (text,), "changes": changes}
    return render_class_files(class_of([result], **extras))


def all_pages(text):
    return (*both_pages(*filled_with(text)), class_files(text)["index.html"].decode())


def skeleton(html):
    """The picture of a map depends on its characters, so pictures are left out."""
    page = Page(re.sub(r"<svg.*?</svg>", "", html, flags=re.DOTALL))
    return [(tag, sorted(attrs)) for tag, attrs in page.elements]


def test_markup_adds_no_element_and_no_attribute():
    for hostile, plain in zip(all_pages(NASTY), all_pages("x" * len(NASTY)), strict=True):
        assert skeleton(hostile) == skeleton(plain)
        assert "<img" not in hostile
        assert MARKUP + "␀␛[31m" in Page(hostile).text


@settings(max_examples=25)
@given(st.text(st.characters() | st.sampled_from("\x00\r\n\x1b\ud800\udfff<>&\"'# "), max_size=30))
def test_any_text_gives_valid_files_without_unseen_characters(text):
    for html in all_pages(text):
        assert not UNSEEN.search(html)
    files = class_files(text)
    assert len(json.loads(files["results.json"].decode())["submissions"]) == 1
    table = io.StringIO(files["grades.csv"].decode("utf-8-sig"), newline="")
    assert len(list(csv.reader(table))) == 2


def test_a_browser_runs_none_of_it(open_page):
    for html in all_pages(NASTY):
        page = open_page(html)
        if page.locator("#replay").count():
            page.wait_for_selector("#step:not(:empty)")
            page.click("#first")
            assert MARKUP in page.locator("#watch").inner_text()
        assert page.locator("img").count() == 0
        assert MARKUP in page.locator("main").inner_text()


def test_odd_ids_get_safe_and_distinct_file_names():
    ids = ["../x", "a/b", "a\\b", "a b", "CON", "nul.txt", ".", "Müller", "Mueller", "\udc80"]
    ids += ["\udc81", "李", "x" * 300, "x" * 301, "a#b", "a?b", "ada.", "ada"]
    paths = [page_paths(each)[0] for each in ids]
    assert len({path.lower() for path in paths}) == len(ids)
    for path in paths:
        assert re.fullmatch(r"students/\w[\w.~-]{0,79}\.html", path, re.ASCII)
        assert not re.match(r"students/(con|nul)\.", path, re.IGNORECASE)


def noisy_room(side, dice):
    """Open at the start, where the agent jitters, and incompressible elsewhere."""
    inside = ["   " + "".join(dice.choices("# ", k=side - 5)) for _ in range(side - 2)]
    return Grid(("#" * side, *(f"#{row}#" for row in inside), "#" * side))


def test_a_page_stays_under_a_megabyte_when_everything_is_as_large_as_can_be():
    dice = random.Random(1)
    text = "\n".join("".join(dice.choices('#"', k=501)) for _ in range(501))
    events = b"".join(dice.choices([b"EW", b"SN", b"n", b"e", b"s", b"w", b"0", b"3"], k=400_000))
    large = filled_with(text, [noisy_room(501, dice), TEE], b"EW" + events, copies=40)
    many = filled_with(text[:40_000], [noisy_room(41, dice)] * 220, copies=40)
    for hand_in in (large, many):
        for html in both_pages(*hand_in):
            assert MEGABYTE / 2 < len(html.encode()) < MEGABYTE
            assert 'id="example"' in html
