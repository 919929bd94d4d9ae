"""Find the byline or dateline of a sentence. It says who reported the story, and is no part of it."""

import re

_NAME = r"[A-Z][\w.'’-]*"
_AGENCIES = "CNN|Reuters|AP|AFP|UPI|Xinhua|Bloomberg"
_ENGLISH = re.compile(
    r"(?:[A-Z][\w .,'/]{1,40})? ?\([A-Z][\w .]{1,20}\) ?(?:--?|[–—]) ?"  # LONDON (Reuters) -
    rf"|(?:[A-Za-z][\w ,]{{1,30}} )?\((?i:{_AGENCIES})\) ?(?:--?|[–—])? ?|\([A-Z][a-z]+\) ?(?=[A-Z])"  # (CNN)The
    rf"|(?:{_AGENCIES}) (?:--?|[–—]) |(?i:Reuters?)$|(?:UPDATE \d+|BRIEF|RPT|EXCLUSIVE|BREAKING)[-:] ?"
    r"|[A-Z][A-Z .]{1,25}(?:, [A-Z][\w. ]{1,20}){0,2} (?:--?|[–—]) "  # NEW YORK --
    rf"|(?:By|BY|(?:Reporting|Written|Editing) by):? {_NAME}(?:[ ,|;]+(?:{_NAME}|and|by|\d+))*$"
)

# These read simplified characters.
_DESK = "体育|娱乐|科技|财经|房产|游戏|教育|时尚|家居|汽车|数码"
_OUTLET = rf"(?:本报|\w\w(?:{_DESK}|[晨晚日时商快早]报)|\w?(?![本电通预警情举汇播])\w[网社报])(?:\(微博\))?"
_DAY = r"[\d一二三四五六七八九十]+月[\d一二三四五六七八九十]+日"
_WIRE = r"(?:专?电(?![话视影告力子脑池信动器台称贺价网讯])|[快专]?讯(?![息号问称载飞闻]))"
_NEWS_OF_DAY = rf"(?:北京时间)?{_DAY}消息(?=[ ，:：]|$)"
_CREDIT = (
    rf"(?:{_OUTLET}(?:(?!专?电){_WIRE}|[消信]息(?=[ :：])"  # 新浪体育讯
    rf"|(?:(?!讯)[\w\[\] ]){{0,10}}{_DAY}(?:\w\w(?=讯))?"  # 新华网北京5月8日电
    rf"(?:{_WIRE}|[消信]息(?!称)|报道(?=[:：]|记者)))"
    rf"|据\w\w社{_WIRE}|\w\w社电(?=[ (（，]|记者)|导语[:：]"
    r"|(?:[□■] ?)?(?:本报)?(?:特[约派])?记者(?:(?:(?![的在从])[\w、 ]){2,20}?报道(?=[ :：]|$)"  # 记者李明报道：
    r"|(?: \w{2,3}){1,3}? ?\w{0,4}报道(?![称说的，])))"  # 本报记者 李明 北京报道
)
_END = r"[ :：，]?(?:[(（][^()（）]{1,30}[)）])? ?"  # （记者 李明）
_OWNER = r"[(（]\w{1,8}[)）]|\w{2,6}[网报][-、]?|《[^》]{2,12}》"
_LOOSE = (
    rf"\w{{2,20}}日{_WIRE}(?=[ (（])|\w{{2,8}}(?<![资通腾简])讯(?=[ (（])|【[^【】]{{2,30}}】|(?=[(（]\w{{0,4}}记者)"
)
_OPENING = re.compile(rf"(?:(?:{_OWNER})?(?!据\w+网消息)\w{{0,4}}?{_CREDIT}|{_NEWS_OF_DAY}){_END}")
_AFTER_HEADLINE = re.compile(
    rf"[^，。；]{{5,60}}?(?<![据引从自])({_CREDIT}{_END}|(?<= )作者[:：]\S{{2,8}} (?:\S{{2,3}} )?)"
)
_OTHER = re.compile(rf"(?:{_LOOSE}){_END}|[(（]?(?:记者|作者|责任编辑|来源)[ :：][□\w 、]{{2,16}}[)）]?$")


def english_credit(sentence: str) -> tuple[int, int]:
    """Its start and end, or (0, 0)."""
    return found.span() if (found := _ENGLISH.match(sentence)) else (0, 0)


def chinese_credit(sentence: str) -> tuple[int, int]:
    """It opens the sentence, or follows a headline that has lost its line break. Several in a row are one."""
    found = _OPENING.match(sentence) or _AFTER_HEADLINE.match(sentence) or _OTHER.match(sentence)
    start, end = found.span(found.re.groups) if found else english_credit(sentence)
    while end and (found := _OPENING.match(sentence, end)):
        end = found.end()
    return start, end
