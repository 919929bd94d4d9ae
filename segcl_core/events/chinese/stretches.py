"""The words that a Chinese event is quoted in. A parse is often wrong inside a clause, so clauses are quoted whole."""

import re
from collections.abc import Container, Sequence
from functools import cache

from segcl_core.events.blocks import Flaw, Stretch
from segcl_core.events.chinese import lexicon
from segcl_core.events.chinese.clarity import SURE, describes, is_clear_verb
from segcl_core.events.chinese.clauses import Clause
from segcl_core.events.chinese.stance import Cue
from segcl_core.events.chinese.subjects import own_subject
from segcl_core.events.chinese.words import Word
from segcl_core.events.tree import with_paired_marks
from segcl_core.parsing.document import Sentence, spell

SHORTEST, USUAL, LONGEST = 7, 64, 90  # characters of a quote in the story; one with a number may be shorter: 4人死亡
_RESULT = re.compile(
    r"(?:[并共已还从而]|已经|当场|直接|最终|目前)*未?(?:造成|导致|致|酿成|引发)|[另至少有约共]*[\d一二两三四五六七八九十百千]+[多余]?[人死]"
)
_BACKGROUND = re.compile(
    r"根?据|随着|当(?![地天日晚场前年时])|为了|对于|关于|按|至于|作为|除|自从|针对|相比|通过|经(?![济理营销典])|由于|因为|虽然|尽管"
    r"|即[使便]|无论|不[管论]|一方面|不仅|不但|加上|被问[到及]|自.*起$|在.*[中上下里]$"
    r"|.*(?:(?<!小)时|时候|[^落]后|[之以]前|以来|的话|期间|过程中|情况下|之际|的|来说|来看|相比|起来|为例|为准|而言|[^行作]为|[是有外])$"
)
_NOT_PROSE = re.compile(r"[*~@【】□■●◆★\[\]]|第\d+页|[一-鿿》”] +[一-鿿《“]|^\d+、|[吧啦呢嘛哦呀啊]\W*$")
_BOILERPLATE = re.compile(
    "责任编辑|责编|版权|转载|点击|扫码|下载|本文|图为|如图|免责|来源[:：]|仅供参考|详情|关键词|我要评论"
    "|保证.{0,16}真实.{0,2}准确|虚假记载.{0,2}误导性|个别[及和]连带"
)


class Outline:
    """What all quotes of a sentence depend on. `settings` are the words of its times and places."""

    def __init__(self, sentence: Sentence, settings: Container[Word]) -> None:
        self.tokens, self.part = sentence.tokens, sentence.part
        self.has_topic = cache(lambda opening: _has_topic(opening.clause, settings))


def stretch(clause: Clause, cue: Cue, source: Sequence[Word], outline: Outline) -> Stretch:
    """`source` are the words that say who claims the event."""
    verb, sentence = clause.verb, clause.verb.sentence
    needed = [verb, *cue.words, *source, *(word for phrase in clause.objects for word in phrase.words)]
    first, last = verb.clause[0].index, sentence[max(word.index for word in needed)].clause[-1].index
    while first and (not outline.has_topic(sentence[first]) or sentence[first].is_apposed):
        first = sentence[first - 1].clause[0].index
    has_subject = outline.has_topic(sentence[first])
    first = min(first, sentence[min(word.index for word in needed)].clause[0].index)
    while following := sentence[last + 1 : last + 2] and sentence[last + 1].clause:
        is_dependent = source or not outline.has_topic(following[0])  # it could not be quoted without this clause
        is_dependent = is_dependent and any(word.is_verb and not describes(word) for word in following)
        has_room = len(_text(sentence[first : following[-1].index + 1])) <= USUAL and sentence[last].lemma not in "；;"
        if not (_goes_on(sentence[last].clause, following) or (is_dependent and has_room)):
            break
        last = following[-1].index
    closers = [word.index for word in sentence[first : verb.index] if word.lemma in "）)"]
    first = closers[0] if closers and not any(word.lemma in "（(" for word in sentence[first : closers[0]]) else first
    while first < verb.index and sentence[first] not in cue.words and _is_link(sentence[first]):
        first += 1
    while last > verb.index and sentence[last].is_punctuation and sentence[last].lemma not in "？?":
        last -= 1
    quoted = with_paired_marks(outline.tokens, first, last)
    return Stretch(quoted[0], quoted[-1], _flaw(clause, cue, sentence[first : last + 1], has_subject, outline.part))


def _text(words: Sequence[Word]) -> str:
    return "".join([word.lemma for word in words if not word.is_punctuation])


def _is_link(word: Word) -> bool:
    is_kept = word.lemma in lexicon.LIMITING or (word.lemma == "以" and word.tag == "P")
    return word.is_punctuation or (word.lemma in lexicon.CONNECTIVES and not is_kept)


def _has_topic(clause: Sequence[Word], settings: Container[Word]) -> bool:
    """Whether a clause says itself what it is about, or leaves its subject to the clause before."""
    if _RESULT.match(_text(clause)):
        return False
    words = [word for word in clause if not (word in settings or _is_link(word) or word.tag in ("AD", "NT", "LC"))]
    opening = next((word for word in words if word.lemma not in "在于"), None)
    if opening is None or opening.tag == "VE" or opening.lemma in lexicon.HAPPENING:
        return opening is not None and (opening.tag == "VE" or any(word in settings for word in clause))
    is_order = (
        opening.tag in ("VV", "VC") and opening.token.confidence > SURE and not describes(opening)
    )  # 推动经济发展
    return opening.is_nominal or opening.tag == "JJ" or (not is_order and any(own_subject(w) in clause for w in clause))


def _goes_on(clause: Sequence[Word], following: Sequence[Word]) -> bool:
    """Whether a clause is only the background of the next one (…之后，), or the next one gives its result (，造成…)."""
    tags = {word.tag for word in following}
    is_figure = "CD" in tags and tags.isdisjoint(("VV", "VC", "VE", "P"))  # 震源深度10公里
    return bool(_BACKGROUND.match(_text(clause)) or _RESULT.match(_text(following))) or is_figure


def _runs_on_from_headline(words: Sequence[Word]) -> bool:
    """Whether the text's first clause has a headline in it, without a line break. The lead then repeats its words."""
    clause = _text(words[0].clause)
    if (before := words[0].previous) and before.token.space and before.lemma.endswith("记者"):
        return True  # a byline
    is_dated = any(word.tag == "NT" for word in words[0].clause)
    is_opening = words[0].token.start < 3 and len(clause) > 13 and not is_dated
    return is_opening and any(_text(words[0].sentence).count(clause[i : i + 3]) > 1 for i in range(len(clause) // 2))


def _flaw(clause: Clause, cue: Cue, words: Sequence[Word], has_subject: bool, part: str) -> Flaw:
    verb, text, written = clause.verb, _text(words), spell(word.token for word in words)
    is_short = len(text) < SHORTEST and not any(word.tag == "CD" for word in words)
    is_modifier = (
        verb.relation == "acl"
        or any(word.tag == "CS" for word in words[-1].clause)
        or words[0].tag in ("DEC", "DEG", "AS")
    )
    is_untidy = (not is_clear_verb(verb) and (verb.token.confidence < 0.5 or verb.lemma.isascii())) or (
        (_NOT_PROSE.search(written) or _runs_on_from_headline(words)) and part != "headline"
    )
    if (
        not has_subject
        or is_short
        or is_modifier
        or is_untidy
        or len(written) > LONGEST
        or any(_BACKGROUND.match(_text(word.clause)) for word in (verb, words[-1]))
    ):
        return "fragment"
    is_report = verb.lemma in lexicon.SPEECH_VERBS and not clause.objects and verb.lemma not in lexicon.BEFORE_VERB
    is_report |= verb.lemma in lexicon.LEARNING
    if is_report or words[-1].lemma in lexicon.NEEDS_MORE or _BOILERPLATE.search(text):
        return "empty"
    return "not asserted" if cue.stance == "asked" and verb.sentence[-1].lemma in "？?" else ""
