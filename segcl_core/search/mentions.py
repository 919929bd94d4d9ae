"""An event as one text tells it, and whether two such mentions are of the same event."""

import math
import re
from typing import NamedTuple

from segcl_core.corpus.days import span
from segcl_core.events.event import Event
from segcl_core.events.like_verbs import is_listed, like, like_noun
from segcl_core.graph.terms import terms_of
from segcl_core.pipeline.dates import first_weekday, may_be_same, moment_of
from segcl_core.search.figures import Figure, figure_in, magnitude_in
from segcl_core.search.grouping import STOP_WORDS
from segcl_core.search.table import EventTable
from segcl_core.skeleton.scripts.acts import LIGHT_VERBS
from segcl_core.skeleton.scripts.order import PHASE

SUFFERED = {"kill": "die", "杀害": "死亡", "shake": "hit"}  # what one party does, the other suffers
DECREES = ("declare", "proclaim", "宣布")  # to say it is to do it
_DEATH_TOLL = re.compile(r"death toll|(?:死亡|遇难)人数", re.IGNORECASE)
_TOLLS = ("die", "injure", "evacuate", "arrest", "rescue", "死亡", "受伤", "失踪", "被困", "疏散", "救出")
_PRICED = {
    *map(like, ("buy", "sell", "pay", "fine", "offer", "invest", "steal", "settle", "收购", "罚款", "赔偿", "投资"))
}
_STOP = frozenset(word[:5] for word in STOP_WORDS) | frozenset("其该这那他她它们名个位")
_NOBODY = re.compile(r"\b(?:no|nobody|none)\b|^(?:无|没有?)?人员?$", re.IGNORECASE)
_PEOPLE = frozenset(terms_of("people persons others residents victims dead 人员"))
_CAPITALISED = re.compile(r"\b[A-Z][\w-]{2,}")
_EARLIER = re.compile(r"(?:the |an? )?(?:other|another|previous|earlier|similar|that)\b|此前|另一|上一", re.IGNORECASE)
_NEGATION = re.compile(r"\b(?:no|not|never|nor)\b|n[’']t|[不没未无]", re.IGNORECASE)
_FUTURE = re.compile(r"\b(?:will|won[’']t|would)\b|将|不会", re.IGNORECASE)
THINGS = "things"  # the unit of a number that must be the same in two mentions of one event
_LEAD = 3  # sentences. Two leads with the same verb and party tell of the same event
_NEAR_LEAD = 6  # sentences; a later toll is often that of another occurrence
_FAR_DOWN, _RETOLD = 15, 5  # sentences, and the words that two quotes must share there or weeks apart
_FURTHEST, _FURTHEST_UNDATED = 5, 1.5  # times; figures that are further apart are of different events
_SAME_QUAKE = 0.5  # of a magnitude
_SAME_WEEK = 7  # days


class Mention(NamedTuple):
    position: int  # in the table
    row: int  # of its text
    event: Event
    doer: frozenset[str]  # the stems of the one who acts on another; empty if there is none
    party: frozenset[str]  # those of whom it happens to
    words: frozenset[str]  # those of all its parties, its time and its place
    named: tuple[bool, bool]  # whether the doer and the party are names
    figure: Figure | None
    is_toll: bool  # of a number of people, whatever they are called
    day: str  # its `when` or, in a text with no date, its moment
    text: str  # the whole of its text
    written: float  # its text's date as a number of days, or NaN

    def clashes(self, other: "Mention") -> bool:
        """They differ in a name, a day or a figure, or one denies something else than the other states."""
        pairs = zip((self.doer, self.party), (other.doer, other.party), self.named, other.named, strict=True)
        is_other_name = any(is_named and is_too and not _overlap(one, two) for one, two, is_named, is_too in pairs)
        is_other_name |= self._names_more(other) and other._names_more(self)
        stated, denied = sorted((self, other), key=lambda mention: mention.event.denied)
        is_other_matter = stated.event.denied != denied.event.denied and not denied.denies(stated)
        is_other_day = not may_be_same(self.day, other.day)
        is_same_time = bool(self.day and other.day) or abs(self.written - other.written) <= _SAME_WEEK
        is_near = _may_agree(self.figure, other.figure, _FURTHEST if is_same_time else _FURTHEST_UNDATED)
        return is_other_name or is_other_matter or is_other_day or not is_near

    def _names_more(self, other: "Mention") -> bool:
        """It has a name that is nowhere in the other's text."""
        parties = "; ".join((self.event.actor, self.event.target, self.event.other, self.event.place))
        return any(name not in other.text and name.lower() not in other.text for name in _CAPITALISED.findall(parties))

    def denies(self, stated: "Mention") -> bool:
        """To deny more than the other says is no contradiction: "will not direct the sequel", "directed the film"."""
        if self.is_toll:
            return stated.is_toll
        own, others = ({*_NEGATION.findall(mention.event.quote.lower())} for mention in (self, stated))
        if own and own <= others:  # both have the same "not", and only its reach was parsed differently
            return False
        is_same_party = self.party == stated.party or not (self.named[1] or stated.named[1])
        is_same_tense = bool(_FUTURE.search(self.event.quote)) == stated.event.planned
        return is_same_party and is_same_tense and self.words <= stated.words and len(self.words) > 1

    def repeats(self, other: "Mention") -> bool:
        if self.is_toll or other.is_toll:
            return self.is_toll and other.is_toll
        are_leads = self.row != other.row and max(self.event.sentence_number, other.event.sentence_number) <= _LEAD
        if _overlap(self.party, other.party):
            return are_leads or self._is_told_alike(other)
        doers = (self.doer or self.party, other.doer or other.party)  # "it struck", and "it struck the island"
        is_enough = bool(self.doer) != bool(other.doer) or len(self.words & other.words) > len(doers[0] & doers[1])
        return are_leads and is_enough and _overlap(*doers)

    def _is_told_alike(self, other: "Mention") -> bool:
        """Further down, an article tells of many things. "The news broke" says too little there."""
        pairs = ((self.doer, other.doer), (_stems(self.event.place), _stems(other.event.place)))
        numbers = [{*re.findall(r"\d+", f"{m.event.target} {m.event.other}")} for m in (self, other) if not m.figure]
        if any(all(pair) and pair[0].isdisjoint(pair[1]) for pair in (*pairs, numbers) if len(pair) == 2):
            return False
        is_far_down = max(self.event.sentence_number, other.event.sentence_number) > _FAR_DOWN
        if (is_far_down or abs(self.written - other.written) > _SAME_WEEK) and not (self.day and other.day):
            quotes = (_stems(self.event.quote), _stems(other.event.quote))
            return _overlap(*quotes) and len(quotes[0] & quotes[1]) >= _RETOLD
        return len(self.words & other.words) > 1 or like(self.event.lemma) in PHASE


def mention_of(table: EventTable, position: int, event: Event) -> tuple[str, Mention]:
    """With the verb that stands for it. "Made an offer" is "offer", and "the death toll rose to 10" is "die"."""
    verb, doer, party = like(event.lemma), event.actor * bool(event.target), event.target or event.actor
    if _DEATH_TOLL.search(event.actor):
        verb, doer, party = "die" if event.lemma.isascii() else "死亡", "", f"{event.target} {event.other}"
    elif event.lemma in LIGHT_VERBS or event.lemma in DECREES:
        noun = re.split(r";| (?:of|in|to|for|on|with) ", event.target.lower())[0].rpartition(" ")[2]
        verb = like(noun) if is_listed(noun) else f"{verb} {like_noun(noun)[:5]}"
    verb = SUFFERED.get(verb, verb)
    words = _stems(party)
    count = figure_in(party, "people" if verb in _TOLLS else "")
    is_crowd = count is not None or bool(_NOBODY.search(party)) or bool(words and words <= _PEOPLE)
    is_toll = verb in _TOLLS and is_crowd and event.sentence_number <= _NEAR_LEAD and not _EARLIER.match(doer)
    figure = count if is_toll else figure_in(f"{event.target}; {event.other}", "") or figure_in(party, THINGS)
    if figure and not is_toll and (verb not in _PRICED or event.sentence_number > _NEAR_LEAD or not doer):
        figure = figure._replace(unit=THINGS)  # a price or a profit changes from one report to the next
    if verb.split()[0] in ("hit", "发生") and (magnitude := magnitude_in(f"{event.actor}; {event.target}")):
        verb, figure = "hit" if verb == "hit" else "发生 地震", magnitude
    row, named = int(table.rows[position]), (doer in table.names and not is_toll, party in table.names and not is_toll)
    every = _stems(" ".join((event.actor, event.target, event.other, event.place, event.time)))
    if (document := table.documents[row]).date:
        day, written = event.when, float(span(document.date)[0].toordinal())
    else:
        day, written = event.when or moment_of(event.time) or first_weekday(document.text[:400] * is_toll), math.nan
    return verb, Mention(
        position, row, event, _stems(doer), words - _PEOPLE, every, named, figure, is_toll, day, document.text, written
    )


def _stems(phrase: str) -> frozenset[str]:
    plain = " ".join(map(like_noun, phrase.lower().split()))
    return frozenset(word for word in terms_of(plain) if not word[0].isdigit()) - _STOP


def _overlap(first: frozenset[str], second: frozenset[str]) -> bool:
    """More than half of the shorter phrase. One Chinese character is no word."""
    shared = first & second
    return 2 * len(shared) > min(len(first), len(second)) and len("".join(shared)) > 1


def _may_agree(first: Figure | None, second: Figure | None, furthest: float) -> bool:
    if not first or not second or first.unit != second.unit:
        return True
    if first.unit == "magnitude":
        return abs(first.value - second.value) <= _SAME_QUAKE
    if first.unit == THINGS:  # two goals are not four goals
        return first.value == second.value
    return max(first.value, second.value) <= furthest * max(2, min(first.value, second.value))
