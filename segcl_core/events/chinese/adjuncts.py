"""Rules that add to a clause's first triple: where, when, why and with whom."""

from collections.abc import Iterator

from segcl_core.events.chinese.clauses import Clause, Triple, with_object
from segcl_core.events.chinese.lexicon import LINKING_PHRASES, SPEECH_VERBS, VAGUE_TIMES
from segcl_core.events.chinese.phrases import noun_phrases, whole_phrase
from segcl_core.events.chinese.subjects import own_subject
from segcl_core.events.chinese.words import Word, length

PREPOSITIONAL = ("nmod:prep", "advmod:loc", "advcl:loc")
LONGEST_BACKGROUND = 14  # characters


def prepositional_object(clause: Clause, first: Triple) -> Iterator[Triple]:
    """公司向银行申请贷款。 → (公司, 申请贷款, 向银行)"""
    subject, predicate, target = first
    longer = with_object(predicate, None if target and target.key else target)  # a target with a key is a clause
    for head in clause.children(*PREPOSITIONAL):
        if not head.children("case") or head.preposition in predicate.words or _only_links(head):
            continue
        if is_background(head):
            yield subject, longer, whole_phrase(head)
        elif not head.is_verb:
            yield from ((subject, longer, found) for found in noun_phrases(head))


def _only_links(head: Word) -> bool:
    """Example: 相比之下. Such a phrase ties sentences together, and says nothing about the event."""
    return "".join(word.lemma for word in head.subtree() if not word.is_punctuation) in LINKING_PHRASES


def time_phrase(clause: Clause, first: Triple) -> Iterator[Triple]:
    """公司周二发布了新产品。 → (公司, 发布了新产品, 周二)

    The clause must have an object. Otherwise a reader would take the date for the object.
    """
    subject, predicate, target = first
    dates = [date for date in clause.children("nmod:tmod") if date.lemma not in VAGUE_TIMES]
    if dates and target and not target.head.is_verb and not dates[0].is_punctuation:
        yield subject, with_object(predicate, target), whole_phrase(dates[0])


def is_background(verb: Word) -> bool:
    """Whether a verb heads a short phrase of time or purpose with no subject: 在巡查时. This is not an event."""
    if verb.relation == "conj" and verb.head and verb.head.section == verb.section:
        verb = verb.head
    if not verb.is_verb or verb.relation not in PREPOSITIONAL or not verb.children("case") or own_subject(verb):
        return False
    return verb.lemma not in SPEECH_VERBS and length(verb.subtree()) <= LONGEST_BACKGROUND


ADJUNCT_RULES = {
    "prepositional_object": prepositional_object,
    "time_phrase": time_phrase,
}
