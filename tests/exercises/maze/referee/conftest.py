import pytest


@pytest.fixture(autouse=True)
def _few_edits(few_edits):
    pass
