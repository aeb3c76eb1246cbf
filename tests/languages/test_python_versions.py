"""Which names count as newer than Python 3.11, and what a newer Python is given to run."""

import pytest

from grader.languages.python.versions import MARK, held_to
from grader.model.hand_in import SourceFile


def held(text, version="3.11"):
    files = [SourceFile("explorer.py", text), SourceFile("profiling.py", "")]
    return held_to(version, files[0], files).text.replace(MARK, "!")


@pytest.mark.parametrize(
    "marked",
    [
        "from itertools import chain, batched! as batched",
        "from itertools import batched! as rows",
        "import itertools as it\nä = 'ü' + it.batched!(a, 2)",
        "from math import *\nsumprod!(a, b), sqrt(2)",
        "import os\nos.path.splitroot!('a')",
        "import string.templatelib!",
        "import math\nmath.nextafter(1, 2, steps!=3)",
        "raise PythonFinalizationError!",
    ],
)
def test_a_newer_name_is_misspelt(marked):
    assert held(marked.replace("! as batched", "").replace("!", "")) == marked


@pytest.mark.parametrize(
    "text",
    [
        "from itertools import pairwise, nonsense\nimport numpy, profiling",
        "from typing import override",
        "from itertools import *\ndef batched(a): ...\nbatched(1)",
        "from helper import *\nfrom math import *\nsumprod(1)",
        "import sys, math\nif sys.version_info >= (3, 12):\n    math.sumprod(a, b)",
        "def walk(copy):\n    copy.replace('a', 'b')\nimport copy",
        "print(sorted(a, key=len), end='')",
        "this is no Python (",
    ],
)
def test_other_code_stays_as_it_is(text):
    assert held(text) == text


def test_it_goes_by_the_courses_version():
    text = "import itertools, copy\nitertools.batched, copy.replace"
    assert (held(text, "3.12"), held(text, "3.13")) == (f"{text}!", text)
