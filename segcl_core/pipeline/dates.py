"""Turn an event's time phrase into a calendar date, as exact as the phrase is: YYYY, YYYY-MM or YYYY-MM-DD.

First the phrase alone is read as a *moment*, such as "the day before" or "a 3 March". That is the slow part, so it is
stored with the event. The article's date and the event's tense then place the moment.
"""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Any
from unicodedata import normalize

from segcl_core.corpus.days import span
from segcl_core.events.event import Event

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?"
_DAY, _YEAR = r"\b[0-3]?\d(?:st|nd|rd|th)?\b(?![:.]\d)", r"(?<![\d$.])(?:1[5-9]|20)\d\d(?![\ds'’])"
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_CALENDAR = re.compile(
    rf"\d{{4}}-\d\d-\d\d|(?:{_DAY} (?:of )?)?\b{_MONTH}(?: {_DAY})?(?:,? (?:of )?{_YEAR})?"
    r"|(?:[\d〇零一二三四五六七八九]{4}年)?[\d一二三四五六七八九十]{1,2}月(?:[\d一二三四五六七八九十]{1,3}[日号])?"
)
_RELATIVE = re.compile(
    r"\b(?:today|yesterday|tomorrow|(?:last|next|this) (?:month|year)|[\w-]+ (?:day|month|year)s? ago)\b"
    r"|[今昨明前后]天|[今去明前]年|上个月|下个月|本月|[\d一二两三四五六七八九十]+(?:天|个月|年)前",
    re.IGNORECASE,
)
_PLAINER = (
    (r"\b(?:tonight|this (?:morning|afternoon|evening))\b", "today"),
    (r"\blast night\b", "yesterday"),
    (r"([今昨明前])[日晚晨早夜]", r"\1天"),
    (r"([上下])月", r"\1个月"),
    (r"这个?月", "本月"),
    (r"(?<!大)前([年天])", r"2\1前"),
)
_WEEKDAY = re.compile(
    rf"(?i:\b(last |next )?({'|'.join(_WEEKDAYS)})\b)"
    r"|([上下本这]?)个?(?:周|星期|礼拜)([一二三四五六日天])"
)
_DAY_ALONE = re.compile(r"([\d一二三四五六七八九十]{1,3})[日号]")
_NO_MOMENT = re.compile(
    r"\b(?:before|after|until|between|from .* to|every|each|about \w+ \w+ ago|few|several|some|many)\b"
    r"|\w+ (?:to|and|or) \d|\bthe \d{4}$"  # "the 1940" is cut from "the 1940's"
    r"|[以之][前后来]|[至到][\d一二三四五六七八九十]|\d[-—~～]\d+[日月年]|每|[几数]",
    re.IGNORECASE,
)
_BEFORE_DATELINE = re.compile(
    r"(?i:(?:published|posted|updated|date)(?: on)?:? )?(?:[A-Z][\w .]{0,40}[,|] ){0,3}"
    r"|[^,。]{0,12}(?:[社网报:]\S{0,6})"
)
_AFTER_DATELINE = re.compile(r"$|\s*(?:[—–|(电讯]|--?\s|,? (?:at )?\d\d?:\d\d|\d\d?:\d\d)")
_TOO_LONG_AGO = 320  # days
_BASES = (datetime(2001, 5, 14), datetime(2102, 9, 20))  # a part of a date that follows the base is not in the phrase


@lru_cache(maxsize=2**16)
def moment_of(phrase: str) -> str:
    """Year, month and day, each as a number, an offset (+0, -1) or "?" if it is open. Or "w", a weekday and a week.

    Examples: "1998 8 7", "? 3" for "in March", "-1" for "last year", "d -1" for "yesterday", "w 4 ?" for "Friday".
    """
    phrase = normalize("NFKC", phrase)
    for wording, plainer in _PLAINER:
        phrase = re.sub(wording, plainer, phrase, flags=re.IGNORECASE)
    if not phrase or _NO_MOMENT.search(phrase):
        return ""
    relative = _offset(found[0]) if (found := _RELATIVE.search(phrase)) else ""
    if named := _CALENDAR.search(phrase):
        year, _, rest = _calendar(named[0]).partition(" ")
        turn = _turn(phrase[: named.start()])
        is_year = relative[:1] in ("+", "-")
        return rest and f"{year if year != '?' else relative if is_year else turn} {rest}"
    if day := _DAY_ALONE.search(phrase):  # 本月3日, 3日
        return f"m {relative[2:] if relative[:1] == 'm' else '?'} {_number(day[1])}"
    if weekday := _WEEKDAY.search(phrase):
        if weekday[2]:
            return f"w {_WEEKDAYS.index(weekday[2].lower())} {_turn(weekday[1] or '')}"
        week = {"上": "-1", "下": "+1", "": "?"}.get(weekday[3], "+0")
        return f"w {min(6, '一二三四五六日天'.index(weekday[4]))} {week}"
    years = re.findall(_YEAR, phrase)
    return relative or (years[0] if len(years) == 1 and "世纪" not in phrase else "")


def _turn(before: str) -> str:
    return {"last": "<", "next": ">"}.get("".join(before.lower().split()[-1:]), "?")


def _parsed(words: str, base: datetime) -> Any:
    from dateparser.date import DateDataParser  # it takes half a second to import

    settings = {"RELATIVE_BASE": base, "PREFER_DAY_OF_MONTH": "current", "PARSERS": ["relative-time", "absolute-time"]}
    return DateDataParser(["en" if words.isascii() else "zh"], settings=settings).get_date_data(words)


def _number(digits: str) -> int:
    """Up to 39, or a year written digit by digit."""
    plain = digits.translate(str.maketrans("〇零一二两三四五六七八九", "001223456789"))
    tens, ten, ones = plain.partition("十")
    return 10 * int(tens or 1) + int(ones or 0) if ten else int(plain)


def _in_digits(words: str) -> str:
    return re.sub("[〇零一二两三四五六七八九十]+", lambda number: str(_number(number[0])), words)


@lru_cache(maxsize=2**14)
def _offset(words: str) -> str:
    found, base = _parsed(_in_digits(words.lower()), _BASES[0]), _BASES[0]
    if not (then := found.date_obj):
        return ""
    months = 12 * (then.year - base.year) + then.month - base.month
    offsets = {"day": f"d {(then - base).days:+}", "month": f"m {months:+}", "year": f"{months // 12:+}"}
    return offsets.get(found.period, "")


@lru_cache(maxsize=2**14)
def _calendar(words: str) -> str:
    with suppress(ValueError):
        words = _in_digits(words)
        first, second = (_parsed(re.sub(r"(?<![\d年])(?=\d\d?月)", "2004年", words), base).date_obj for base in _BASES)
        if first and second:
            has_year = re.search(r"\d{4}", words)
            return f"{first.year if has_year else '?'} {first.month}" + f" {first.day}" * (first.day == second.day)
    return ""


def when(moment: str, written: str, is_ahead: bool) -> str:
    """`written` is the article's date. The result is empty unless that is as exact as the moment needs."""
    unit, *rest = moment.split() or [""]
    if unit.isdigit() or not unit:
        return _spelt(*map(int, moment.split())) if moment else ""
    needed = 4 if unit[0] in "+-" else 7 if unit == "m" and rest[0] != "?" else 10
    if len(written) < needed:
        return ""
    today = date.fromisoformat(f"{written}-01-01"[:10])
    if unit[0] in "+-":
        return _spelt(today.year + int(unit), *map(int, rest))
    if unit == "d":
        return str(today + timedelta(int(rest[0])))
    turn = rest[1] if unit == "w" else rest[0] if unit == "m" else unit
    if unit == "w":
        monday = today - timedelta(today.weekday())
        options = [str(monday + timedelta(int(rest[0]) + 7 * week)) for week in _near(turn)]
    elif unit == "m":
        months = (divmod(12 * today.year + today.month - 1 + step, 12) for step in _near(turn))
        options = [_spelt(year, month + 1, *map(int, rest[1:])) for year, month in months]
    else:
        options = [_spelt(today.year + step, *map(int, rest)) for step in _near(turn)]
    return options[0] if len(options) == 1 else _nearest([*filter(None, options)], written, turn, is_ahead)


def _near(turn: str) -> tuple[int, ...]:
    return (-1, 0, 1) if turn in "?<>" else (int(turn),)


def _nearest(options: list[str], written: str, turn: str, is_ahead: bool) -> str:
    """The last one so far or, for what is still ahead, the next. "Last Friday" is never today."""
    others = [option for option in options if turn == "?" or not written.startswith(option)]
    if turn == ">" or (turn == "?" and is_ahead):
        return min((option for option in others if option >= written[: len(option)]), default="")
    last = max((option for option in others if option <= written), default="")
    is_long_ago = turn == "?" and last and (span(written)[0] - span(last)[0]).days > _TOO_LONG_AGO
    return "" if is_long_ago else last  # the writer may as well mean the one that is soon to come


def _spelt(year: int, month: int = 0, day: int = 0) -> str:
    if not 0 < year < 10_000 or (day and day > monthrange(year, month)[1]):
        return ""
    return "-".join([f"{year:04}", *(f"{part:02}" for part in (month, day) if part)])


def may_be_same(first: str, second: str) -> bool:
    """Each is a date, a moment or nothing. Of moments, only two weekdays or two months can be compared."""
    if " " not in first + second:
        return first.startswith(second) or second.startswith(first)
    one, other = first.split(), second.split()
    return len(one) != 3 or len(other) != 3 or one[0] != other[0] or one[0] not in "w?" or one[1] == other[1]


def first_day(opening: str) -> int | None:
    """The day of the year that is named first."""
    moments = (moment_of(named[0]).split() for named in _CALENDAR.finditer(normalize("NFKC", opening)))
    return next((round(30.5 * (int(moment[1]) - 1)) + int(moment[2]) for moment in moments if len(moment) == 3), None)


def first_weekday(opening: str) -> str:
    """As a moment."""
    return moment_of(named[0]) if (named := _WEEKDAY.search(opening)) else ""


def is_ahead(event: Event) -> bool:
    """Also "the court meets on Friday"."""
    is_present = event.action.split()[:1] in ([f"{event.lemma}s"], [f"{event.lemma}es"], ["to"])
    return event.planned or event.stance in ("possible", "urged", "supposed") or is_present


def dateline_date(text: str) -> str:
    """The date in "Published March 4, 2024", in "LEEDS, March 4, 2024 —" or in 新华社北京2024年3月4日电."""
    for line in [line.strip() for line in normalize("NFKC", text[:600]).splitlines() if line.strip()][:4]:
        named = _CALENDAR.search(line)
        if named and _BEFORE_DATELINE.fullmatch(line[: named.start()]) and _AFTER_DATELINE.match(line[named.end() :]):
            return day if len(day := when(moment_of(named[0]), "", False)) == 10 else ""
    return ""


def event_date(event: Event, written: str) -> str:
    return when(moment_of(event.time), written, is_ahead(event))
