"""Recognise common column names, such as "text", "body" and "category"."""

import re
from collections.abc import Iterable
from typing import Literal

Role = Literal["id", "split", "label", "title", "text"]

_NAMES: dict[Role, str] = {  # the most common name comes first
    "id": "id uid uuid guid docid idx index key no nr number 编号 序号 編號 序號",
    "split": "split subset partition set fold 划分 数据集",
    "label": "label labels class category categories topic target newsgroup genre section sentiment tag group type "
    "tags topics 标签 类别 分类 类型 主题 標籤 類別 分類",
    "title": "title headline heading subject 标题 题目 標題",
    "text": "text texts content contents body fulltext article document story sentence passage paragraph description "
    "abstract summary review message comment tweet post news 文本 正文 内容 文章 句子 新闻 新闻内容 內容 內文",
}
NAMES = {role: names.split() for role, names in _NAMES.items()}
_TWO_WORD_NAMES = {"class index": "label", "class id": "label", "label id": "label", "category id": "label"}


def words_of(name: str) -> list[str]:
    """ "Article Text", "article_text" and "articleText" have the same words."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z]|ID)", " ", name) if len(name) < 60 else ""
    return re.findall(r"[^\W_]+", spaced.casefold())


def role_of(name: str) -> tuple[Role | None, int]:
    """The role that a name suggests, and the name's rank: 0 is the usual name. The last word decides: "article id"."""
    words = words_of(name)
    if words[-1:] == ["name"] and len(words) > 1:  # "label name"
        words.pop()
    last = _TWO_WORD_NAMES.get(" ".join(words), words[-1]) if 0 < len(words) <= 3 else ""
    for role, names in NAMES.items():
        if last in names:
            return role, names.index(last) + (len(names) if len(words) > 1 else 0)
    return None, 0


def roles_in(cells: Iterable[str]) -> set[Role]:
    return {role for cell in cells if is_name(cell) and (role := role_of(cell)[0])}


def is_name(cell: str) -> bool:
    """Whether a cell could be a column's name, rather than a sentence or a number."""
    cell = cell.strip()
    is_sentence = re.search(r"[!?。！？，,;\t]|\w\s.*\w{3}\.$", cell) or len(re.findall(r"[\u3400-\u9fff]", cell)) > 8
    return len(cell) <= 40 and len(cell.split()) <= 5 and not is_sentence and not is_number(cell)


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"\s*[-+]?\d[\d.,]*\s*", cell[:40]))


def size_in_words(cell: str) -> float:
    """The approximate number of words. Two Chinese characters count as one word, and a URL or a code as at most one."""
    opening = cell[:2000]
    return sum(word[0].isalpha() for word in opening.split()) + len(re.findall(r"[\u3400-\u9fff]", opening)) / 2
