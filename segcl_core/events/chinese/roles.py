"""Who did it, and to whom: the same answer for an active, a 被 and a 把 sentence."""

from segcl_core.events.chinese.clauses import Triple
from segcl_core.events.chinese.lexicon import (
    AFTER_BEI,
    LIGHT_VERBS,
    PIVOT_VERBS,
    SPEECH_VERBS,
    SUFFERING_VERBS,
    TRANSITIVE,
)
from segcl_core.events.chinese.words import Word
from segcl_core.events.like_verbs import like
from segcl_core.events.role import Role

_NAMING_DOER = PIVOT_VERBS | SPEECH_VERBS | set(AFTER_BEI)
_SUFFERED = ("被", "遭", "遇害", "遇袭", "获释", "获救", "挨")


def subject_role(triple: Triple) -> Role:
    """Example: 他 is the actor of 他逮捕了小偷, the target of 他被捕 and 他遭到袭击, and neither in 他是医生."""
    subject, predicate, target = triple
    verb = predicate.head
    if subject and subject.head.relation == "agent":
        return "actor"
    marker = next((word for word in predicate.words if word.relation == "auxpass" or word.tag in ("LB", "SB")), None)
    between = verb.sentence[marker.index : verb.index] if marker else []
    if any(word.lemma in _NAMING_DOER and word.is_verb for word in between):
        return "actor"  # 被指污染: it is only the accusing that is done to the subject
    own = subject.head.head if subject and subject.head.relation == "nsubjpass" else None
    if not marker and own and own.section == verb.section and own.lemma not in _NAMING_DOER and own is not verb:
        return "other"  # 他被送往医院抢救
    is_moved = subject is not None and any(subject.head in noun.subtree() for noun in verb.before("moved"))
    if marker or is_moved or verb.lemma in SUFFERING_VERBS or verb.lemma.startswith(_SUFFERED):
        return "target"
    is_sent = like(verb.lemma) == "送往" and not verb.before("moved")  # its object is only where to
    may_be_passive = is_sent or (verb.lemma in TRANSITIVE and not target and not verb.children("dobj", "ccomp", "conj"))
    return "other" if may_be_passive or verb.tag in ("VC", "VA") else "actor"


def object_role(triple: Triple) -> Role:
    """Example: 球 is the target of 他传了球 and 他把球传了. 队友 in 他把球传给队友 is not."""
    _, predicate, target = triple
    if target is None or target.key or subject_role(triple) != "actor":  # a target with a key is a clause
        return "other"
    if target.head.index < predicate.head.index:
        return "target"
    if predicate.head.lemma in LIGHT_VERBS and any(map(_is_aimed_at, predicate.head.before("nmod:prep"))):
        return "other"
    has_target = any(word.relation in ("moved", "dobj") for word in predicate.words)
    return "other" if has_target or target.head.relation == "nmod:prep" else "target"


def adjunct_role(triple: Triple) -> Role:
    """Example: 公司 is the target of 警方对公司进行了调查. Other prepositional phrases are not targets."""
    _, predicate, target = triple
    is_target = target is not None and _is_aimed_at(target.head) and predicate.head.lemma in LIGHT_VERBS
    return "target" if is_target and subject_role(triple) == "actor" else "other"


def _is_aimed_at(noun: Word) -> bool:
    return noun.preposition is not None and noun.preposition.lemma in ("对", "向", "针对")
