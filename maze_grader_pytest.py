"""The plugin's options, and all that an installed maze-grader adds to every pytest run.

It lies outside the package and imports nothing of `grader`, a name that other projects use
too. The rest of the plugin comes with each kit.
"""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("maze", "the self-check in a maze kit")
    group.addoption(
        "--maze-in-process",
        action="store_true",
        help="Run the Explorer inside pytest where its language allows, so that breakpoints work. "
        "--pdb and a running debugger imply this.",
    )
    group.addoption("--maze-only", metavar="MAZE", help="Test one maze: a name, a file or a code.")
    group.addoption("--maze-lang", choices=("en", "de"), help="The language of the failure texts.")
    # A kit's own plugin declares the same options, which pytest would refuse.
    vars(group)["addoption"] = lambda *names, **attributes: None
