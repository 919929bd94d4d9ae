"""Find the subject of a verb, which Chinese often leaves out."""

from enum import Enum, auto

from segcl_core.events.chinese.lexicon import (
    CHANGES,
    CONTENT_NOUNS,
    DELIBERATE_VERBS,
    PIVOT_VERBS,
    PLACEHOLDERS,
    REACTIONS,
    SPEECH_VERBS,
    TELLING,
)
from segcl_core.events.chinese.predicates import governor
from segcl_core.events.chinese.words import SUBJECTS, Word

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
        other = _subject_source(current)
        if other is None:
            break
        if other is not governor(current):
            source = Source.SAME_CLAUSE if other.section == verb.section else Source.OTHER_CLAUSE
        current = other
    return None, Source.OWN


def own_subject(verb: Word) -> Word | None:
    subjects = [word for word in verb.before(*SUBJECTS) if not word.is_punctuation]
    near = [word for word in subjects if word.section == subjects[-1].section]
    return near[0] if near else None


def pivot_of(verb: Word) -> Word | None:
    """The object of the verb before, which is this verb's subject: 汤姆 in 叫汤姆拿外衣."""
    head = verb.head
    if (
        verb.relation == "ccomp"
        and head
        and head.section == verb.section
        and (head.lemma in PIVOT_VERBS or verb.lemma == "为")
    ):
        return next((word for word in reversed(head.after("dobj")) if word.index < verb.index), None)
    return None


def described_noun(verb: Word) -> Word | None:
    """The noun that a 的-clause describes, if it is the clause's subject or object."""
    noun = verb.head
    if verb.relation != "acl" or verb.tag == "VA" or not verb.has_de or not noun or not noun.is_nominal:
        return None
    while noun.relation in ("appos", "compound:nn") and noun.head and noun.head.index > noun.index:
        noun = noun.head
    return noun if noun.lemma not in CONTENT_NOUNS and noun.index > verb.index else None


def _subject_source(verb: Word) -> Word | None:
    """The verb whose subject `verb` shares."""
    head = verb.head
    if verb.relation == "acl" or verb.lemma == "这是":
        return None
    for clause in reversed(verb.before(*SUBORDINATE, "conj")):
        if _shares_subject(clause) and not (clause.preposition and verb.relation in ("conj", "ccomp")):
            return clause
    if head and verb.relation == "conj":
        if verb.lemma in SPEECH_VERBS and head.relation == "ccomp" and head.head and head.head.lemma in SPEECH_VERBS:
            return head.head  # 他认为市场向好，表示将增持: the speaker goes on
        if reacting := _reacting(verb):
            return reacting
        return _earlier_clause(verb, head)
    if verb.relation in SUBORDINATE:
        return head if verb.children("dobj", "ccomp", "nmod:prep", "auxpass", "moved") else None  # not 如果下雨
    is_told = head is not None and head.lemma in TELLING and head.after("dobj")  # 他告诉记者已经辞职
    return head if verb.relation == "ccomp" and not is_told else None


def _reacting(verb: Word) -> Word | None:
    """A reaction belongs to the first of two subjects before it: 她 in 她得知弟弟受伤，立即赶到医院."""
    last = verb.clause[0].previous
    if not last or not any(word.lemma in REACTIONS for word in (verb, *verb.before("advmod"))):
        return None
    verbs = [word for word in last.clause if word.relation != "acl" and _shares_subject(word)]
    return verbs[0] if len(verbs) > 1 else None


def _earlier_clause(verb: Word, head: Word) -> Word:
    """The nearest one with a subject that fits: 发布, not 增长, in 公司发布年报，利润增长，计划扩产."""
    earlier = [head, *(other for other in head.after("conj") if other.index < verb.index and _shares_subject(other))]
    if verb.lemma in DELIBERATE_VERBS:
        sentence = [other for other in verb.sentence[: verb.index] if other.is_verb and _shares_subject(other)]
        if earlier[-1].lemma in CHANGES and (acts := [other for other in sentence if other.lemma not in CHANGES]):
            return acts[-1]
    return earlier[-1]


def _shares_subject(verb: Word) -> bool:
    subject = own_subject(verb)
    return verb.is_verb and verb.tag != "VA" and subject is not None and subject.lemma not in PLACEHOLDERS
