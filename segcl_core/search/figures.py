"""The figure that a phrase gives: a number of people, a sum of money, or an earthquake's magnitude."""

import re
from typing import NamedTuple
from unicodedata import normalize

_WORDS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
eighteen nineteen""".split()  # noqa: SIM905
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = (
    {word: value for value, word in enumerate(_WORDS, start=1)}
    | {word: 10 * value for value, word in enumerate(_TENS, start=2)}
    | dict(zip("零一二两三四五六七八九", (0, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
)
_SCALES = {"十": 10, "百": 100, "hundred": 100, "千": 1000, "thousand": 1000, "万": 10**4, "亿": 10**8}
_SCALES |= dict.fromkeys(("million", "mln"), 10**6) | dict.fromkeys(("billion", "bn"), 10**9)
_PART = r"\d+(?:, ?\d{3})*(?:\. ?\d+)?|" + "|".join(sorted([*_VALUES, *_SCALES], key=len, reverse=True))
_NUMBER = re.compile(rf"(?<![a-z\d第])(?:(?:{_PART})[ -]?)+(?<![ -])(?![a-z\d]|-year| year|岁)")
_CURRENCIES = {"$": r"\$|dollars|dlrs|美元", "€": "€|euros|欧元", "£": "£|pounds|英镑", "¥": "yuan|(?<![美欧日港])元"}
_VAGUE = re.compile(r"\b(?:dozens?|hundreds|thousands|several|no one|and|more(?! than)|another)\b|[数几;、和及另]")
_BEFORE_COUNT = re.compile(
    r"(?:at least|more than|up to|as many as|a total of|an estimated|about|around|some|nearly|almost|over|only|the"
    r"|[^a-z])*"
)
_MAGNITUDE = re.compile(r"(\d\. ?\d)[ -]*(?:magnitude|级)|magnitude(?: of|-)? ?(\d\. ?\d)", re.IGNORECASE)
_NOT_PEOPLE = re.compile(r"(?![余多]?[人名位个例死伤男女])[\u4e00-\u9fff]")  # what follows the 一 of 一幼儿园
_AMONG_THEM = re.compile(r"包括.*在内|\bincluding\b.*")


class Figure(NamedTuple):
    value: float
    unit: str  # "people", "magnitude", or the sign of a currency
    words: str = ""  # as the text has it


def figure_in(phrase: str, unit: str) -> Figure | None:
    """The first sum of money or, if a `unit` is given, the first number, unless that is only a part of the count."""
    phrase = _AMONG_THEM.sub("", normalize("NFKC", phrase).lower())
    for number in _NUMBER.finditer(phrase):
        if re.search(r"\d[ -]\d|(illion).*\1", number[0]):  # a range, or two numbers that ran together
            return None
        around = (phrase[max(0, number.start() - 2) : number.start()], phrase[number.end() : number.end() + 8].lstrip())
        signs = (sign for sign, words in _CURRENCIES.items() if sign in around[0] or re.match(words, around[1]))
        if (sign := next(signs, "")) and not unit:
            return Figure(_value(number[0]), sign, sign + number[0])
        if unit and not sign:
            is_whole = _BEFORE_COUNT.fullmatch(phrase[: number.start()]) and not around[1].startswith("of ")
            is_whole = is_whole and not (unit == "people" and _NOT_PEOPLE.match(around[1]))
            return Figure(_value(number[0]), unit, number[0]) if is_whole and not _VAGUE.search(phrase) else None
    return None


def magnitude_in(phrase: str) -> Figure | None:
    found = _MAGNITUDE.search(normalize("NFKC", phrase))
    return found and Figure(_value(found[1] or found[2]), "magnitude", found[0])


def _value(number: str) -> float:
    """Example: 1200 for "1,200", "twelve hundred" and 一千二百."""
    parts: list[float] = []
    for part in re.findall(_PART, number):
        if scale := _SCALES.get(part):
            small = [each for each in parts if each < scale]
            parts = [each for each in parts if each >= scale] + [(sum(small) or 1) * scale]
        else:
            parts.append(_VALUES[part] if part in _VALUES else float(re.sub("[, ]", "", part)))
    return sum(parts)
