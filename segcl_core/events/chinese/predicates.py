"""A predicate: the verb with its negation, modality, adverbs, complements and the verbs that govern it."""

import re

from segcl_core.events.chinese.lexicon import (
    CONJUNCTIONS,
    CONNECTIVES,
    DENIALS,
    HEDGES,
    MODALS,
    NEGATORS,
    PREVENTIVES,
    SPEECH_VERBS,
)
from segcl_core.events.chinese.words import SUBJECTS, Word, in_order

LONGEST_CHAIN = 4  # verbs in one predicate
FURTHEST_NEGATOR = 8  # words before its verb
MODIFIERS = ("neg", "aux:modal", "xcomp", "advmod", "advmod:dvp", "auxpass", "compound:vc")
COMPLEMENTS = ("advmod:rcomp", "aux:asp", "compound:vc")
_LESS_THAN = re.compile(r"不[到足][\d.一二两三四五六七八九十百千万半]+个?[月年天周小分秒元米%％]")
# Relations by which a verb is only a part of another word's phrase or predicate.
INNER_RELATIONS = frozenset(
    {*MODIFIERS, *COMPLEMENTS, "cop", "case", "mark", "amod", "compound:nn", "nmod:assmod", "nmod", "aux:ba", "cc"}
)


def is_predicate(word: Word) -> bool:
    """Whether a word heads a clause, and is not just the first verb of a chain such as 计划收购. A refusal counts."""
    if not word.is_verb or word.is_punctuation or word.relation in INNER_RELATIONS:
        return False
    if word.relation == "parataxis:prnmod" or (word.lemma in MODALS and not word.after("dobj", "ccomp")):
        return False
    return word.lemma in PREVENTIVES or not any(governor(child) is word for child in word.after("ccomp"))


def is_denied(verb: Word) -> bool:
    """Whether a clause is only the content of a denial: 公司否认工厂已经停产, 他不认为价格太高."""
    if verb.relation == "conj" and verb.head and verb.head.section == verb.section:
        verb = verb.head
    outermost = chain(verb)[-1]
    return outermost.relation == "ccomp" and outermost.head is not None and denies(outermost.head)


def denies(verb: Word) -> bool:
    if verb.lemma in DENIALS:
        return True
    return (verb.lemma in SPEECH_VERBS or verb.tag == "VC") and bool(negator(verb, predicate_words(verb)))


def governor(verb: Word) -> Word | None:
    """The verb that shares its subject with `verb` and governs it: 计划 in 计划收购."""
    head = verb.head
    if verb.relation != "ccomp" or not head or not verb.is_verb or not head.is_verb or head.index > verb.index:
        return None
    if verb.section != head.section or verb.before(*SUBJECTS) or head.after("dobj"):
        return None
    return head if head.lemma not in SPEECH_VERBS or head.lemma in PREVENTIVES else None


def conjoined_verb(verb: Word) -> Word | None:
    """The verb that `verb` is joined to inside one clause: 收购 in 收购或出售."""
    head = verb.head
    if verb.relation == "conj" and head and head.is_verb and head.section == verb.section and head.index < verb.index:
        between = verb.sentence[head.index : verb.index]
        if not verb.before(*SUBJECTS) and any(word.lemma in CONJUNCTIONS for word in between):
            return head
    return None


def chain(verb: Word) -> list[Word]:
    """`verb` and the verbs that govern it, innermost first."""
    verbs = [verb]
    while len(verbs) < LONGEST_CHAIN and (above := governor(verbs[-1]) or governor(conjoined_verb(verbs[-1]) or verb)):
        if above in verbs:
            break
        verbs.append(above)
    return verbs


def predicate_words(verb: Word) -> list[Word]:
    words = [word for link in chain(verb) for word in verb_group(link)]
    first = conjoined_verb(verb)
    if first and not verb.before("neg", "aux:modal", "auxpass"):  # 没有收购或出售
        words += [word for word in first.before() if word.lemma in NEGATORS | MODALS or word.relation == "auxpass"]
    return in_order(words)


def verb_group(verb: Word) -> list[Word]:
    """One verb with its own auxiliaries, adverbs and complements: 还没有完全查清."""
    words = [verb]
    for child in verb.before():
        if child.section == verb.section and _is_modifier(child, verb):
            words += child.subtree(lambda word: word.relation in (*MODIFIERS, "mark") and word.lemma not in CONNECTIVES)
    for child in verb.after(*COMPLEMENTS, "neg"):
        if child.section == verb.section and not child.is_punctuation:
            words += child.subtree(lambda word: word.relation in (*COMPLEMENTS, "neg"))
    return [*words, *_misattached_markers(verb)]


def _misattached_markers(verb: Word) -> list[Word]:
    """A negator or 被 belongs to the next verb, wherever the parser has put it, unless it is inside a modifier."""
    found = []
    for word in reversed(verb.sentence[max(0, verb.index - FURTHEST_NEGATOR) : verb.index]):
        if word.section != verb.section or word.lemma == "的":
            break
        is_free = word.index == verb.index - 1 or not (word.after("dobj", "aux:asp") or word.lemma == "非")
        between = verb.sentence[word.index + 1 : verb.index]  # the 未 of 未受伤人员已离开 is not that of 离开
        is_free &= not any(other.is_nominal for other in between) or between[0].tag in ("P", "BA", "LB", "AD")
        if (word.lemma in NEGATORS and is_free and word.relation not in COMPLEMENTS) or word.tag in ("LB", "SB"):
            found.append(word)
        elif word.is_verb and word.lemma not in MODALS and word.lemma != "是":
            break
    return found


def negator(verb: Word, words: list[Word]) -> str:
    """The words that negate the predicate `words`: 没有, 无法, 拒绝, or the 不 of 听不见. Empty if there are none."""
    if _LESS_THAN.match("".join(word.lemma for word in verb.later[:5])):  # 贵出不足200元
        words = [word for word in words if word.index < verb.index]
    found = [word for word in words if word is not verb and (_negates(word, verb) or word.lemma in PREVENTIVES)]
    if len(found) == 2 and found == verb.earlier[-2:] and found[1].lemma in ("不", "没", "没有", "未"):
        return ""  # 并非不知道
    if not found and any(word.index > verb.index and word.lemma.startswith("不") for word in words):
        return "不"
    return "".join(word.lemma for word in found)


def offers_choice(word: Word) -> bool:
    """Whether this is the 不 of a question such as 适不适合."""
    before, after = word.previous, word.next
    return word.lemma in ("不", "没") and bool(before and after and after.lemma.startswith(before.lemma))


def _negates(word: Word, verb: Word) -> bool:
    """It may belong to an earlier phrase: 不到十岁学会游泳, 不自觉地笑, and, as the 了 shows, 不小心撞倒了人."""
    after = word.next
    if offers_choice(word) or (after and after.lemma in ("而", "一定", "见得")):
        return False
    if word.lemma not in ("不", "没") or not after or after.lemma in (verb.lemma, "是", *MODALS):
        return _is_negation(word)
    is_done = any(mark.lemma == "了" for mark in verb.after("aux:asp")) and verb.after("dobj")
    is_manner = word.lemma == "不" and after.next is not None and after.next.tag == "DEV"
    return not is_done and not is_manner and not (after.tag == "VV" and after.relation == "advmod")


def _is_negation(word: Word) -> bool:
    return word.lemma in NEGATORS or (word.relation == "neg" and word.lemma not in CONNECTIVES)


def _is_modifier(word: Word, verb: Word) -> bool:
    if _is_negation(word) and not word.after("dobj", "aux:asp"):
        return True
    if word.relation not in MODIFIERS or word.lemma in CONNECTIVES or word.is_punctuation:
        return False
    if word.relation != "advmod":
        return True
    subject = max((child.index for child in verb.before(*SUBJECTS)), default=-1)
    return word.tag in ("AD", "VA", "VV") and (word.index > subject or word.lemma in HEDGES)
