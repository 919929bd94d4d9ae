"""Decide which verb each time or place phrase belongs to, and which verbs inherit it."""

from collections.abc import Sequence

from segcl_core.events.chinese.clarity import describes
from segcl_core.events.chinese.lexicon import SAYING_VERBS
from segcl_core.events.chinese.phrases import phrase
from segcl_core.events.chinese.words import Word
from segcl_core.events.circumstances import Circumstance

FURTHEST_INHERITANCE = 8  # verbs


def attached(run: list[Word], verbs: Sequence[Word]) -> Circumstance:
    """A phrase belongs to the verb that it directly follows as an object (赶到现场), or else to the next verb."""
    head = next((word for word in reversed(run) if word.tag != "LC" and not word.is_punctuation), run[-1])
    earlier = [verb for verb in verbs if verb.index < run[0].index]
    later = [verb for verb in verbs if verb.index > run[-1].index]
    if later and later[0].index > run[-1].index + 1:  # in 在北京被捕的男子 it belongs to 被捕
        later = [verb for verb in later if not describes(verb)] or later
    is_object = bool(earlier) and earlier[-1].section == head.section and run[0].index - earlier[-1].index <= 2
    if is_object and later and later[0].section == head.section and earlier[-1].lemma in SAYING_VERBS:
        is_object = False
    candidates = earlier[-1:] if is_object or not later else later
    return Circumstance(phrase(head, run).element(), candidates[0].index if candidates else None)


def inherits_from(verb: Word, verbs: Sequence[Word]) -> list[int]:
    """The verb, then the main verbs before it. A report does not inherit the time and place of the saying."""
    found = [verb.index]
    if verb.relation == "acl":
        return found
    for other in reversed([other for other in verbs if other.index < verb.index][-FURTHEST_INHERITANCE:]):
        if other.lemma in SAYING_VERBS:
            break
        if other.relation != "acl":
            found.append(other.index)
    return found
