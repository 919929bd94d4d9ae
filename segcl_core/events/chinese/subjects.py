"""Find the subject of a verb, which Chinese leaves out wherever it can."""

from enum import Enum, auto

from segcl_core.events.chinese.lexicon import CONTENT_NOUNS, PLACEHOLDERS, SPEECH_VERBS
from segcl_core.events.chinese.predicates import governor
from segcl_core.events.chinese.repairs import SUBJECTS
from segcl_core.events.chinese.words import Word

SUBORDINATE = ("dep", "advcl:loc", "advmod:loc", "nmod:prep")
FURTHEST_SEARCH = 30  # verbs


class Source(Enum):
    """Where a verb's subject was found."""

    OWN = auto()
    SAME_CLAUSE = auto()
    OTHER_CLAUSE = auto()
    PIVOT = auto()


def find_subject(verb: Word) -> tuple[Word | None, Source]:
    source = Source.OWN
    current = verb
    for _ in range(FURTHEST_SEARCH):
        if subject := own_subject(current):
            return subject, source
        if shared := pivot_of(current):
            return shared, Source.PIVOT
        lender = _lender(current)
        if lender is None:
            break
        if lender is not governor(current):
            source = Source.SAME_CLAUSE if lender.stretch == verb.stretch else Source.OTHER_CLAUSE
        current = lender
    return None, Source.OWN


def own_subject(verb: Word) -> Word | None:
    subjects = [word for word in verb.before(*SUBJECTS) if not word.is_punctuation]
    return subjects[-1] if subjects else None


def pivot_of(verb: Word) -> Word | None:
    """The object of the verb before, which is this verb's subject: 汤姆 in 叫汤姆拿外衣."""
    head = verb.head
    if verb.relation == "ccomp" and head and head.stretch == verb.stretch and head.tag != "VC":
        return next((word for word in reversed(head.after("dobj")) if word.index < verb.index), None)
    return None


def described_noun(verb: Word) -> Word | None:
    """The noun that a 的-clause describes, if it plays a part in the clause."""
    noun = verb.head
    if verb.relation != "acl" or not noun or not noun.is_nominal or noun.lemma in CONTENT_NOUNS:
        return None
    return noun if any(child.lemma == "的" for child in verb.after()) else None


def _lender(verb: Word) -> Word | None:
    """The verb whose subject `verb` shares."""
    head = verb.head
    if verb.relation == "acl":
        return None
    if head and verb.relation == "conj":
        earlier = [other for other in head.after("conj") if other.index < verb.index and _can_lend(other)]
        return earlier[-1] if earlier else head
    if head and verb.relation == "ccomp":
        return head
    for clause in reversed(verb.before(*SUBORDINATE, "conj")):
        if _can_lend(clause):
            return clause
    return head if verb.relation in SUBORDINATE else None


def _can_lend(verb: Word) -> bool:
    subject = own_subject(verb)
    return verb.is_verb and verb.tag != "VA" and subject is not None and subject.lemma not in PLACEHOLDERS
