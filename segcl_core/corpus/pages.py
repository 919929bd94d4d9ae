"""Find the article in a saved web page."""

import re
from itertools import groupby
from typing import Any

from segcl_core.corpus.names import size_in_words
from segcl_core.errors import SEGCLError
from segcl_core.translation import N_

PAGE = re.compile(r"\s*(?:<\?xml.{0,200}?>\s*)?(?:<!--.{0,500}?-->\s*)?<(?:!doctype html|html)", re.I | re.DOTALL)

_INLINE = (
    *("a", "abbr", "b", "bdi", "big", "cite", "code", "data", "dfn", "em", "font", "i", "ins", "mark", "q", "small"),
    *("span", "strong", "sub", "sup", "time", "u"),
)
_HIDDEN = re.compile(r"(?<![\w-])hidden(?![\w-])|display: ?none|sr-only|visually-?hidden", re.I)
_ASIDE = re.compile(r"byline|author|caption|credit|share|social|\b(?:meta|ads?)\b", re.I)
_BLOCKS = ("ul", "ol", "dl", "table", "div", "section", "p", "h2", "h3", "h4", "h5")
_OTHER_ARTICLES = re.compile(
    r"most (?:read|popular|viewed|watched|shared)|trending|top stories|related|read (?:more|next)|more (?:news|stories)"
    r"|recommended|排行|热门|熱門|热点|推荐|推薦|相关(?:新闻|阅读|文章)|相關(?:新聞|閱讀|文章)",
    re.IGNORECASE,
)
_FEWEST_LINKS, _LINKED = 3, 0.6  # in a list of links, this share of the letters is inside them
_HEADING = 5  # words, at most, above a list of links
_LETTER = re.compile(r"[^\W\d_]")
_SENTENCE_END = re.compile(r"[^\W\d_]{2}\.[\"”’')]*(?:\s|$)|[!?。！？，]")
_FEWEST_WORDS = 5  # in a sentence that has no full stop, names aside
_SMALL_PRINT = re.compile(r"©|copyright|all rights reserved|\bcookies\b|版权所有|版權所有|ICP[备備证證]", re.IGNORECASE)
_LONGEST_NOTICE = 600  # characters
_SCRIPT_NOTICE = re.compile(  # what a page that scripts draw says when the scripts have not run
    r"\b(?:enable|turn on|activate|requires?|needs?|without|not support) (?:javascript|js)\b"
    r"|javascript (?:\w+ ){0,3}(?:required|disabled|enabled|turned off|not available)"
    r"|(?:启用|啟用|开启|開啟|打开|禁用|不支持|需要)[^。]{0,10}javascript",
    re.IGNORECASE,
)


def main_text(page: str, name: str) -> str:
    import trafilatura
    from lxml import etree

    text = ""
    if (tree := trafilatura.load_html(page if PAGE.match(page) else f"<html><body>{page}</body></html>")) is not None:
        etree.strip_elements(tree, "script", "style", "nav", "footer", "aside", with_tail=False)
        _drop_link_lists(tree)
        for element in [*tree.iter(*_INLINE)]:  # the library would break a short text at each of them
            marks = " ".join(
                f"{key} {value}" for key, value in element.items() if key in ("class", "id", "style", "hidden")
            )
            if _HIDDEN.search(marks):
                element.drop_tree()
            elif not _ASIDE.search(marks):  # the library leaves these out
                element.drop_tag()
        text = trafilatura.extract(tree, include_comments=False) or ""
    if len(text) <= _LONGEST_NOTICE and (_SCRIPT_NOTICE.search(text) or not any(map(_is_prose, text.split("\n")))):
        raise SEGCLError(
            N_("No article was found in {name}. Copy the text from your browser and paste it instead.").format(
                name=name
            )
        )
    return re.sub(r"\n+", "\n\n", text)  # a single line break could be read as a wrapped line


def page_date(page: str) -> str:
    """Only from the page's own markup. A date in its text may be that of anything."""
    from htmldate import find_date
    from trafilatura import load_html

    if (tree := load_html(page if PAGE.match(page) else f"<html><body>{page}</body></html>")) is None:
        return ""
    for element in tree.xpath("//body//*[not(self::script or self::time)]"):
        element.text = element.tail = None
    return find_date(tree, extensive_search=False, original_date=True) or ""


def _drop_link_lists(tree: Any) -> None:
    """Menus and lists of other articles, such as "Most read", with their headings."""
    for parent in reversed([*tree.iter("body", "main", "article", *_BLOCKS)]):  # an inner block comes first
        for is_linked, run in [(key, [*run]) for key, run in groupby(parent.iterchildren(*_BLOCKS), _is_linked)]:
            if is_linked and sum(len(block.findall(".//a")) for block in run) >= _FEWEST_LINKS:
                is_all = parent.tag in _BLOCKS and _letters(parent) == sum(map(_letters, run))
                _drop_with_heading([parent] if is_all else run)
    for block in [*tree.iter("ul", "ol", "dl", "table")]:
        if _is_heading(above := block.getprevious()) and _OTHER_ARTICLES.search(above.text_content()):
            _drop_with_heading([block])


def _drop_with_heading(blocks: list[Any]) -> None:
    above = blocks[0].getprevious()
    for element in [above] * (_is_heading(above) and not (above.tail or "").strip()) + blocks:
        element.drop_tree()


def _is_linked(block: Any) -> bool:
    if not (links := block.findall(".//a[@href]")) or block.find(".//h1") is not None:
        return False
    own = " ".join(block.xpath(".//text()[not(ancestor::a)]"))
    return sum(map(_letters, links)) >= _LINKED * _letters(block) and not re.search(r"(?<!\d)\.(?:\s|$)|。", own)


def _is_heading(element: Any) -> bool:
    if element is None or not isinstance(element.tag, str) or element.tag == "h1" or element.find(".//h1") is not None:
        return False
    return size_in_words(text := element.text_content()) <= _HEADING and not _SENTENCE_END.search(text)


def _letters(element: Any) -> int:
    return len(_LETTER.findall(element.text_content()))


def _is_prose(line: str) -> bool:
    """A menu's items are short, and begin with capitals."""
    items = re.split(r"[|｜·•/>]|(?<=[\u4e00-\u9fff])\s", re.sub(r"\b[A-Z]\w*", "", line))
    is_long = max(map(size_in_words, items)) >= _FEWEST_WORDS
    return bool(is_long or _SENTENCE_END.search(line)) and not _SMALL_PRINT.search(line)
