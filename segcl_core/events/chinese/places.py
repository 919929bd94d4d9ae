"""Find the phrases of a Chinese sentence that say where something happens.

Parsers often tag and attach the parts of a long place name wrongly, so these rules read the words in order.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby, takewhile

from segcl_core.events.chinese.lexicon import (
    HAPPENING,
    LOCALISERS,
    LOCATING,
    NEGATORS,
    NOT_PLACES,
    PLACE_LINKS,
    PREPOSITIONS,
)
from segcl_core.events.chinese.words import Word
from segcl_core.events.tree import word_set
from segcl_core.parsing.document import Span

NAMED_PLACES = ("GPE", "LOC", "FAC")
_LOCATING_VERB = re.compile(
    r"(?:[^所存正现实好]在|[^甚截直][至往赴抵]|[来赶送回走跑带运飞开驶行转移搬逃撤离落掉坠冲翻闯潜抬拉进][到入进])$"
)
_PLACE_END = re.compile(
    r"""(?:[省市县区州邦镇乡村庄屯国港岛山河江湖海湾路街巷道桥站场厂矿院校园馆店铺楼层室厅房库口段线地境域岸]|(?<![好坏益害用去长短难苦妙相])处
    |[东西南北中][部侧边面方]|[前后左右上下][方侧]|中心|大学|[中小]学|大厦|宿舍|车间|食堂|附近|一带|高速|方向|^老?家[中里]?|街头|首都
    |法庭|派出所|教堂|寺|城|路面|边界)$""",
    re.VERBOSE,
)
_SCORE = re.compile(r"(?<![\w-])\d+[-比:]\d+(?![\d号楼栋室层km公])", re.ASCII)
_NOUN_PHRASE_TAGS = word_set("NN NR NT JJ CD OD M DT LC DEG DEC FW CC PN X URL ETC")
_PEOPLE = ("员", "者", "们", "市长", "书记")


def place_runs(words: list[Word], entities: Sequence[Span], timed: set[Word]) -> Iterator[list[Word]]:
    """The words of each place phrase. Where two rules find the same words, the first rule wins."""
    named = {words[i] for span in entities if span.label in NAMED_PLACES for i in range(span.start, span.stop)}
    used: set[Word] = set()
    for section in _sections(words, timed):
        for rule in (place_alone, place_of_happening, place_after_preposition, place_with_localiser):
            for run in rule(section, named):
                if run and used.isdisjoint(run) and _is_one_place(run, named):
                    used.update(run)
                    yield run


def _is_one_place(run: list[Word], named: set[Word]) -> bool:
    """A phrase with a score, a count of people or cars, or the parts of a clause in it only ends as a place does."""
    last_de = max((word.index for word in run if word.lemma == "的"), default=-1)
    rest = [word for word in run if word.index > last_de and word not in named]
    is_clause = any(word.tag in ("PN", "AS", "DEV", "VE") or word.lemma in NEGATORS for word in rest)
    is_counted = any(word.lemma in ("辆", "名", "位") for word in run[:-2])
    text = "".join(word.lemma for word in (*run[0].earlier[-2:], *run))
    return not is_clause and not is_counted and not _SCORE.search(text)


def _sections(words: list[Word], timed: set[Word]) -> list[list[Word]]:
    """The words from one comma to the next, without dates and without what stands in brackets."""
    sections: list[list[Word]] = [[]]
    depth = 0
    for word in words:
        depth += word.lemma in ("(", "（")
        if not depth and word not in timed:
            sections[-1].append(word)
            following = word.next
            if following and following.section != word.section:
                sections.append([])
        depth = max(0, depth - (word.lemma in (")", "）")))
    return sections


def place_alone(section: list[Word], named: set[Word]) -> Iterator[list[Word]]:
    """Example: 北京市朝阳区一路口 in 北京市朝阳区一路口，两车相撞. A comma sets the place apart from its clause."""
    run = _trimmed(section)
    if run and section[-1].lemma in ("，", ",") and _ends_place(run[-1], named):
        verbs = [word for word in run if word.is_verb and (len(word.lemma) == 4 or named.isdisjoint(run))]
        is_clause = any(_starts_phrase(word, named) for word in run) or any(verb.before("nsubj") for verb in verbs)
        has_preposition = any(word.tag == "P" and word.lemma not in PLACE_LINKS | {"由", "向"} for word in run)
        if not is_clause and not has_preposition:
            yield run


def place_of_happening(section: list[Word], named: set[Word]) -> Iterator[list[Word]]:
    """Example: 云南巧家县 in 云南巧家县昨天发生地震."""
    for position, verb in enumerate(section):
        if verb.lemma in HAPPENING:
            before = takewhile(lambda word: not _starts_phrase(word, named), reversed(section[:position]))
            yield _up_to_place(_trimmed(list(before)[::-1]), named)


def place_after_preposition(section: list[Word], named: set[Word]) -> Iterator[list[Word]]:
    """Example: 北京一家工厂 in 他在北京一家工厂受伤, and 医院 in 他被送往医院. The source of 从…获悉 is no place."""
    is_source = any(word.lemma.startswith(("了解", "获悉", "得知")) for word in section)
    for position, word in enumerate(section):
        is_locating = word.lemma in LOCATING or (word.is_verb and _LOCATING_VERB.search(word.lemma))
        if is_locating and not (is_source and word.lemma == "从"):
            following = dropwhile(lambda later: later.tag == "AS", section[position + 1 :])
            yield _up_to_place(list(takewhile(lambda later: _is_in_phrase(later, named), following)), named)


def place_with_localiser(section: list[Word], named: set[Word]) -> Iterator[list[Word]]:
    """Example: 隧道内 in 隧道内有两辆车, and 现场 in 现场浓烟滚滚."""
    for is_phrase, group in groupby(section, key=lambda word: _is_in_phrase(word, named)):
        run = _up_to_place(list(group), named) if is_phrase else []
        run = _trimmed(list(takewhile(lambda word: not _starts_phrase(word, named), reversed(run)))[::-1])
        following = run[-1].next if run else None
        if following and following.lemma != "的" and run[-1].lemma in LOCALISERS | {"附近", "现场", "一带"}:
            yield run


def _is_real_verb(word: Word, named: set[Word]) -> bool:
    """Parsers tag many parts of names as verbs. Such a word has no word vector, and its `pos` is then PROPN."""
    if not word.is_verb or word in named or word.token.pos == "PROPN":
        return False
    return not _PLACE_END.search(word.lemma) or bool(word.before("nmod:prep", "advmod", "aux:modal", "neg"))


def _is_in_phrase(word: Word, named: set[Word]) -> bool:
    if word in named or word.lemma in PLACE_LINKS:
        return True
    return not word.is_punctuation and (
        word.tag in _NOUN_PHRASE_TAGS or (word.is_verb and not _is_real_verb(word, named))
    )


def _starts_phrase(word: Word, named: set[Word]) -> bool:
    """Whether a place phrase cannot reach back past `word`: a preposition, a person or a main verb."""
    is_governor = _is_real_verb(word, named) and word.relation in ("ROOT", "conj", "ccomp") and not word.has_de
    is_clause_part = word.tag == "VC" or word.lemma in PREPOSITIONS or word.lemma.endswith(_PEOPLE)
    return (is_governor and len(word.lemma) > 1) or (is_clause_part and word not in named)


def _ends_place(word: Word, named: set[Word]) -> bool:
    before = word.previous
    if word.lemma in LOCALISERS and before:
        return before.lemma.endswith("车") or (before.lemma not in LOCALISERS and _ends_place(before, named))
    is_other = word.lemma.endswith("人") or word.lemma in NOT_PLACES or word.tag in ("M", "AD", "DEV")
    if is_other or _is_real_verb(word, named):
        return False
    return word in named or bool(_PLACE_END.search(word.lemma))


def _up_to_place(run: list[Word], named: set[Word]) -> list[Word]:
    return list(dropwhile(lambda word: not _ends_place(word, named), reversed(run)))[::-1]


def _trimmed(run: list[Word]) -> list[Word]:
    """Drop the punctuation at both ends, and a conjunction or preposition at the start."""

    def is_opener(word: Word) -> bool:
        is_function_word = word.tag in ("AD", "CC", "CS", "LC", "DEG", "DEC", "P") and word.token.is_stop
        return word.is_punctuation or word.lemma in LOCATING or is_function_word

    return list(dropwhile(lambda word: word.is_punctuation, reversed(list(dropwhile(is_opener, run)))))[::-1]
