"""Read one cell as a day. The time of day and its zone are left out, so a day is the one that the cell names."""

import re
import unicodedata
from calendar import monthrange
from datetime import date, timedelta
from typing import Literal

Order = Literal["dmy", "mdy", "ymd"]
ORDERS: tuple[Order, ...] = ("dmy", "mdy", "ymd")

Numbers = Literal["none", "moments", "days"]
"""What a bare number in a column may be: no date, only a Unix time or 20240302, or also a year or Excel's day."""

Readings = dict[Order, str]
"""A cell's day under each order in which it is one: YYYY-MM-DD, or YYYY-MM or YYYY if the cell says no more."""

_LONGEST = 80  # characters
_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_NOT_THE_DAY = re.compile(
    r"^'|^(?:published|posted|updated|date)(?: on)?:? |^[\u4e00-\u9fff]{2,4}:"
    r"|(?:(?<=\d)t|\bat |[上下中]午|凌晨|晚上)?"
    r"(?:(?<![\d:])\d\d?(?::\d\d){1,2}(?:[.,]\d+)?|(?<=\dt)\d{4,6}|(?<= )\d\d?(?=\s?[ap]\.?m\b)"
    r"|\d\d?[时時点點][\d分秒]*)"
    r"(?: ?[ap]\.?m\b\.?)?(?: ?(?:z|utc?|gmt|[a-z]{1,3}t|msk)\b)?(?: ?[-+]\d\d?(?::?\d\d)?\b)?"
    r"(?: ?[(\[].*[)\]]$| [a-z]+/[a-z_]+$)?"
    r"|\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?|\(?(?:星期|周|週)[一二三四五六日天]\)?"
)
_YEAR_FIRST = re.compile(r"(\d{4}|\d\d(?=年)) ?[-/. 年] ?(\d\d?)(?: ?月?| ?[-/. 月] ?(\d\d?) ?[日号號]?)")
_THREE_NUMBERS = re.compile(r"(\d\d?) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{4}|\d\d?)")
_WITH_MONTH_NAME = [
    re.compile(shape.replace("M", r"(?P<m>[a-z]{3,9})").replace("D", r"(?P<d>\d\d?)(?:st|nd|rd|th)?(?: of)?"))
    for shape in (
        r"D[-/. ]*M[-/., ']*(?P<y>\d{4}|\d\d)",
        r"M[-/. ]*D[-/., ]+(?P<y>\d{4}|\d\d)",
        r"(?P<y>\d{4})[-/., ]+M[-/. ]+D",
        r"M[-/., ]+(?P<y>\d{4})(?P<d>)",
    )
]
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(?:(\d\d)(?:\d{4}|\d{6})?)?")
_EXCEL_DAYS, _EXCEL_ZERO = range(10_000, 80_000), date(1899, 12, 30)
_UNIX_SECONDS, _UNIX_ZERO = range(10**8, 5 * 10**9), date(1970, 1, 1)


def readings(cell: str, numbers: Numbers) -> Readings:
    if len(cell) > _LONGEST:
        return {}
    text = " ".join(_NOT_THE_DAY.sub(" ", unicodedata.normalize("NFKC", cell).strip().lower()).split()).strip(" ,|·-.")
    if found := _THREE_NUMBERS.fullmatch(text):
        first, second, last = found[1], found[3], found[4]
        if numbers == "none" and found[2] != "/" and len(last) < 4:  # such as the version 1.2.10
            return {}
        days = (_day(last, second, first), _day(last, first, second), _day(first, second, last))
        return {order: day for order, day in zip(ORDERS, days, strict=True) if day}
    if re.fullmatch(r"\d+(?:[.,]\d+)?(?:e\+?\d\d?)?|\d{4}年", text) and not re.fullmatch(r"\d{4}\.\d\d?", text):
        day = "" if numbers == "none" else _day_of_number(text.removesuffix("年"), numbers == "days")
    elif found := _YEAR_FIRST.fullmatch(text):
        day = _day(*found.groups("")) if found[3] or numbers != "none" else ""
    else:
        day = _day_with_month_name(text)
    return dict.fromkeys(ORDERS, day) if day else {}


def span(day: str) -> tuple[date, date]:
    """The first and the last day of a year, a month or a day."""
    year, *rest = map(int, day.split("-"))
    first, last_month = date(year, *[*rest, 1, 1][:2]), [*rest, 12][0]
    return first, first if rest[1:] else date(year, last_month, monthrange(year, last_month)[1])


def _day_with_month_name(text: str) -> str:
    for shape in _WITH_MONTH_NAME:
        if found := shape.fullmatch(text):
            months = [number for number, name in enumerate(_MONTHS, start=1) if name.startswith(found["m"])]
            return _day(found["y"], str(months[0]), found["d"]) if months else ""
    return ""


def _day_of_number(text: str, may_be_day: bool) -> str:
    """20240302; a year; Excel's count of days; or Unix time in seconds, or in parts of them as pandas writes it."""
    if (found := _COMPACT.fullmatch(text)) and (may_be_day or found[3]) and (day := _day(*found.groups(""))):
        return day
    if may_be_day and re.fullmatch(r"1[5-9]\d\d|20\d\d", text):
        return text
    number = float(text.replace(",", "."))
    if may_be_day and int(number) in _EXCEL_DAYS:
        return str(_EXCEL_ZERO + timedelta(days=int(number)))
    seconds = (int(number) // 1000**power for power in range(4))
    return next((str(_UNIX_ZERO + timedelta(seconds=count)) for count in seconds if count in _UNIX_SECONDS), "")


def _day(year: str, month: str, day: str) -> str:
    """A year of two digits is one from 1950 to 2049."""
    if len(year) not in (2, 4) or len(day) > 2:
        return ""
    century = 0 if len(year) == 4 else 2000 if int(year) < 50 else 1900
    try:
        whole = date(century + int(year), int(month), int(day or 1))
    except ValueError:
        return ""
    return str(whole)[: None if day else 7] if 1500 <= whole.year < 2200 else ""
