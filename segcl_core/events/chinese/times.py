"""Find the phrases of a Chinese sentence that say when something happens.

Parsers often cut and tag dates wrongly, so dates are matched in the text itself.
"""

import re
from bisect import bisect_left
from itertools import accumulate

from segcl_core.events.chinese.words import Word

_NUMBER = r"[\d〇零一二两三四五六七八九十]+"
_DATE = rf"""
    (?:北京|当地)时间 | {_NUMBER}(?:世纪|年代) | (?:\d{{4}}|[〇零一二三四五六七八九]{{4}})年度? | \d\d年(?=\d+月)
    | (?:{_NUMBER}[-—~～至到])?{_NUMBER}(?:月份?|日) | (?<=月){_NUMBER}号
    | (?:{_NUMBER}|几|数|半)个?(?:天|周|月|年|小时|分钟)[多半]?[以之]?[前后]
    | [今昨明前后当次同翌][天日晚晨早夜年] | 去年
    | [上下本这当同]个?(?:月|周|星期|季度)(?:[一二三四五六日末])?
    | (?:周|星期|礼拜)[一二三四五六日天末] | [年月][初底末] | [上下]半年 | 第?[一二三四]季度
    | 凌晨 | 清晨 | 早[上晨间] | [上中下]午 | 午[后夜] | 傍晚 | 晚[上间] | 夜[里间晚] | 深夜 | 半夜
    | (?<!\d)(?![3-9]\d|\d{{3}}){_NUMBER}[时点](?:{_NUMBER}分?|半|整|钟)?(?:{_NUMBER}秒)?
    | \d{{1,2}}[:：]\d\d(?:[:：]\d\d)?分?
    | 目前 | 日前 | 近日 | 近期 | 近年来 | 最近 | 当时 | 现在 | 此前 | 此时 | 随后
"""
_TIME = re.compile(
    rf"""(?:截[至止]到?)? (?:{_DATE}) (?:{_DATE} | [早晚初底末] | [上中下]旬 | [约至到—-](?={_DATE}) | ，(?=北京时间))*
    (?:许|左右|前后|多钟?|以来|期间)?""",
    re.VERBOSE,
)
_NOT_TIME = re.compile(rf"{_NUMBER}点多?|一[时日]")  # alone, these are amounts or idioms: 上涨30点, 一点
_NOT_AFTER_TIME = re.compile(r"之?内|[^，。《“]{0,3}”报|[^，。《]{0,9}》")  # a length of time, or a part of a title


def starts_with_time(text: str) -> bool:
    return _TIME.match(text) is not None


def time_runs(words: list[Word]) -> list[list[Word]]:
    """Example: the words of 昨天下午3时许 in 昨天下午3时许，两车相撞. A match must start where a word starts."""
    starts = list(accumulate((len(word.lemma) for word in words), initial=0))
    runs, text = [], "".join(word.lemma for word in words)
    for match in _TIME.finditer(text):
        first, stop = bisect_left(starts, match.start()), bisect_left(starts, match.end())
        run = words[first:stop]
        is_whole = starts[first] == match.start() and starts[stop] <= match.end() + _slack(run)
        is_whole &= not text.endswith("前", 0, match.start()) or not match[0].endswith("月")  # 前7月 is a length
        if is_whole and not _NOT_TIME.fullmatch(match[0]) and not _NOT_AFTER_TIME.match(text, match.end()):
            runs.append(run)
    return runs


def _slack(run: list[Word]) -> int:
    """How many characters the last word may have beyond the match. 周一 is a time, but 周一鸣 is a name."""
    return 2 if len(run) > 1 or run[0].tag == "NT" else 0
