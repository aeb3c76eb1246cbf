import re
from string import Formatter

from grader.exercises.maze.model.attempt import Verdict
from grader.exercises.maze.model.run import Ending
from grader.messages import case_words, catalogue, number
from grader.model.result import ChangeKind
from grader.reports.wording import finding_title
from grader.resources import PACKAGE


def placeholders(lang):
    return {
        key: {name for _, name, _, _ in Formatter().parse(text) if name}
        for key, text in catalogue("report", lang).items()
    }


def test_both_languages_have_the_same_entries_and_placeholders():
    assert placeholders("de") == placeholders("en")


def test_every_word_that_a_template_can_ask_for_exists():
    wanted = {
        *(f"verdict_{verdict}" for verdict in Verdict),
        *(f"ending_{ending}" for ending in Ending if ending != Ending.RETURNED),
        *(f"change_{kind}" for kind in ChangeKind),
    }
    for template in (*PACKAGE.glob("reports/templates/*"), *PACKAGE.glob("**/pages/templates/*")):
        wanted.update(re.findall(r"\bt\.(\w+)", template.read_text("utf-8")))
    assert wanted - set(catalogue("report", "en")) == set()


def test_numbers_follow_the_language():
    assert [number(value, "en") for value in (0, 100, 66.5, 1234.567)] == [
        *("0", "100", "66.5", "1,234.57")
    ]
    assert number(1234.5, "de") == "1\u202f234,5"


def test_a_code_from_another_version_still_gets_a_title():
    assert finding_title("new_mistake", "de") == "New mistake"


def test_a_kind_has_its_own_words_for_cases_unless_the_sheet_is_mixed():
    assert case_words(["maze"], "de")["cases"] == "Irrgärten"
    assert case_words(["maze", "tests"], "de") == case_words([], "de") == catalogue("cases", "de")
    assert catalogue("maze_cases", "en").keys() <= catalogue("cases", "en").keys()
