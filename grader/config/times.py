"""Reads a time as a TA types it or as an LMS prints it, in English or German."""

import re
from datetime import date, datetime, time, tzinfo

_MONTHS = (
    *("january januar jänner jän", "february februar", "march märz maerz mär mrz", "april"),
    *("may mai", "june juni", "july juli", "august", "september sept", "october oktober"),
    *("november", "december dezember"),
)
_MONTH_NUMBERS = {
    spelling: number
    for number, names in enumerate(_MONTHS, 1)
    for name in names.split()
    for spelling in (name, name[:3])
}
_WEEKDAY = r"(?:[^\W\d]+\.?,? )?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_DAYS = (
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    rf"{_WEEKDAY}(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?{_YEAR}",
    rf"{_WEEKDAY}(?P<day>\d\d?)\.?[ -](?P<month>[^\W\d]+)\.?[ -]{_YEAR}",
    rf"{_WEEKDAY}(?P<month>[^\W\d]+)\.? (?P<day>\d\d?),? {_YEAR}",
    rf"(?P<either>\d\d?)[/-](?P<other>\d\d?)[/-]{_YEAR}",
)
_CLOCK = (
    r"(?:(?:,? (?:at |um )?|t)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r" ?(?:(?P<half>[ap])\.?m\.?|uhr)? ?(?P<offset>z|utc|[+-]\d\d(?::?\d\d)?)?)?"
)
END_OF_DAY = time(23, 59, 59)


def parse_time(value: object, whole_day: time = END_OF_DAY) -> datetime:
    """A day without a time is given `whole_day`. A ValueError says what is wrong."""
    if isinstance(value, datetime):
        return value
    if isinstance(value, date):
        return datetime.combine(value, whole_day)
    text = " ".join(str(value).lower().split())
    match = next(filter(None, (re.fullmatch(day + _CLOCK, text) for day in _DAYS)), None)
    try:
        if match is None:
            raise ValueError("is not a date and time")
        return _assemble(match.groupdict(), whole_day)
    except ValueError as error:
        raise ValueError(f'`{value}` {error}; write it like "2026-01-12 23:59"') from error


def read_time(text: str, zone: tzinfo | None = None) -> datetime | None:
    """For a time that no penalty rests on: on the course's wall clock, or None if it is unclear.

    Where the course names no zone, a time stays as it is written.
    """
    try:
        moment = parse_time(text, time.min)
        return (moment.astimezone(zone) if zone and moment.tzinfo else moment).replace(tzinfo=None)
    except (ValueError, OverflowError):
        return None


def _assemble(parts: dict[str, str], whole_day: time) -> datetime:
    day, month = _day_and_month(parts)
    year = int(parts["year"]) + (2000 if len(parts["year"]) == 2 else 0)
    try:
        return datetime.combine(
            date(year, month, day), _clock(parts) if parts["hour"] else whole_day
        )
    except ValueError as error:
        raise ValueError("does not exist") from error


def _day_and_month(parts: dict[str, str]) -> tuple[int, int]:
    if "either" in parts:
        month, day = sorted((int(parts["either"]), int(parts["other"])))
        if month != day <= 12:
            raise ValueError("could have the day or the month first")
        return day, month
    if parts["month"].isdecimal():
        return int(parts["day"]), int(parts["month"])
    if parts["month"] not in _MONTH_NUMBERS:
        raise ValueError("has no English or German month")
    return int(parts["day"]), _MONTH_NUMBERS[parts["month"]]


def _clock(parts: dict[str, str]) -> time:
    hour = int(parts["hour"])
    if parts["half"] and hour <= 12:
        hour = hour % 12 + (12 if parts["half"] == "p" else 0)
    offset = (parts["offset"] or "").replace("utc", "z").upper()
    return time.fromisoformat(f"{hour:02}:{parts['minute']}:{parts['second'] or '00'}{offset}")
