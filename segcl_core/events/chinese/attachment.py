"""Decide which verb each time or place phrase belongs to, and which verbs inherit it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse

from segcl_core.events.blocks import EventBlock
from segcl_core.events.chinese.clarity import describes
from segcl_core.events.chinese.lexicon import COMPARING, COUNTRIES, HAPPENING, SAYING_VERBS
from segcl_core.events.chinese.phrases import phrase
from segcl_core.events.chinese.words import Word
from segcl_core.events.circumstances import Circumstance

FURTHEST_INHERITANCE = 8  # verbs


def attached(runs: Iterable[list[Word]], verbs: Sequence[Word]) -> Iterator[Circumstance]:
    for run in runs:
        if not _is_modifier(run) and (verb := _verb_of(run, verbs)):
            head = next((word for word in reversed(run) if word.tag != "LC" and not word.is_punctuation), run[-1])
            yield Circumstance(phrase(head, run).element(), verb.index)


def _verb_of(run: list[Word], verbs: Sequence[Word]) -> Word | None:
    """A phrase belongs to the verb that it directly follows as an object (赶到现场), or else to the next verb."""
    last, after = run[-1], run[-1].next
    earlier = next((verb for verb in reversed(verbs) if verb.index < run[0].index), None)
    later = [verb for verb in verbs if verb.index > last.index]
    is_after_verb = earlier is not None and earlier.section == last.section
    de = next((word for word in last.later if word.lemma == "的"), None)
    if de and earlier and is_after_verb and not describes(earlier):  # it is within the object: 调查在北京发生的事故
        return next((verb for verb in later if verb.index < de.index), None)
    if earlier and is_after_verb and run[0].index - earlier.index <= 2:
        is_reported = later and later[0].section == last.section and earlier.lemma in SAYING_VERBS
        if not is_reported:
            return earlier
    if after and after.tag == "VV" and describes(after) and (after in verbs or after.lemma not in HAPPENING):
        return after  # in 在北京被捕的男子 it belongs to 被捕
    return next(filterfalse(describes, later), later[0] if later else earlier)


def _is_modifier(run: list[Word]) -> bool:
    """Whether the phrase only describes a noun (目前的合约, 在今年比赛中), or is what something is compared with."""
    before, after = run[0].previous, run[-1].next
    if before and (before.lemma in COMPARING or (after and before.lemma in "与和同" and after.lemma in COMPARING)):
        return True
    is_name = run[-1].tag == "NR" and run[-1].lemma in COUNTRIES  # 中国网站
    is_governed = before is not None and before.tag in ("P", "VV", "VC", "AS")
    if after and after.tag == "NN" and (is_name or (is_governed and run[-1].tag == "NT")):
        return True
    follows_verb = before and any(word and word.is_verb for word in (before, before.previous))  # 发生在北京的事故
    return after is not None and after.lemma == "的" and not follows_verb


def outside(found: Sequence[Circumstance], block: EventBlock) -> list[Circumstance]:
    """Without the phrases in the middle of a party: 上海 in 西安至上海票已售完."""
    slots = ((block.doer, block.doer_role), (block.object, block.object_role))
    inner = {word for party, role in slots if party and role != "other" for word in party.tokens[1:-1]}
    return [each for each in found if not inner.issuperset(each.element.tokens)]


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
