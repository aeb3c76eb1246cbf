from string import Formatter

import pytest

from grader.messages import catalogue
from grader.resources import PACKAGE

AREAS = sorted({path.stem for path in (PACKAGE / "messages").glob("*/*.toml")})


@pytest.mark.parametrize("area", AREAS)
def test_both_languages_have_the_same_entries_with_the_same_placeholders(area):
    def placeholders(lang):
        return {
            key: {name for _, name, _, _ in Formatter().parse(template) if name}
            for key, template in catalogue(area, lang).items()
        }

    assert placeholders("de") == placeholders("en")
