"""Keeps users' text from turning into a formula when a spreadsheet opens it."""

import re

# Some spreadsheets take the full-width signs for the plain ones.
_FORMULA = re.compile("[\t\r\n]|\\s*[=+\\-@\uff1d\uff0b\uff0d\uff20]")
# A spreadsheet set to German splits at semicolons, quoted or not, and so starts a new cell.
_FORMULA_AFTER_SPLIT = re.compile(r'(?<=[;\t\r\n])(?=[ "]*[=+\-@])')
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")


def text_cell(value: str) -> str:
    """`value` for a CSV writer: valid UTF-8, with an apostrophe before any formula."""
    value = _FORMULA_AFTER_SPLIT.sub("'", _UNWRITABLE.sub("\ufffd", value))
    return f"'{value}" if _FORMULA.match(value) else value
