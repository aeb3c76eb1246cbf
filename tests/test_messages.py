import tomllib
from collections import Counter
from string import Formatter

import pytest

from grader.messages import catalogue, moment
from grader.resources import PACKAGE

FILES = list(PACKAGE.glob("**/messages/*/*.toml"))
AREAS = sorted({path.stem for path in FILES})


def test_no_key_is_defined_twice():
    keys = Counter(
        (file.parent.name, file.stem, key)
        for file in FILES
        for key in tomllib.loads(file.read_text("utf-8"))
    )
    assert [key for key, count in keys.items() if count > 1] == []


@pytest.mark.parametrize("area", AREAS)
def test_both_languages_have_the_same_entries_with_the_same_placeholders(area):
    def placeholders(lang):
        return {
            key: {name for _, name, _, _ in Formatter().parse(template) if name}
            for key, template in catalogue(area, lang).items()
        }

    assert placeholders("de") == placeholders("en")


def test_a_time_is_written_as_the_language_writes_it():
    assert moment("2026-01-12T23:59:30+01:00", "de") == "12.01.2026, 23:59"
    assert moment("2026-01-12 23:59", "en") == "2026-01-12 23:59"
