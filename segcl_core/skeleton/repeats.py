"""Decide whether an event only says again what another event of the story says."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from segcl_core.graph.structure import Graph
from segcl_core.graph.terms import terms_of
from segcl_core.skeleton.events import Match

REPEAT_SHARE = 0.7  # of an event's terms
HEADLINE_SHARE = 0.5  # of a headline's terms; the lead often has other words for the rest
LEAD_SENTENCES = 2  # after the headline


class _Told(NamedTuple):
    match: Match
    terms: frozenset[int]


class ToldEvents:
    """The events that have been taken so far."""

    def __init__(self, graph: Graph, similar: Mapping[int, Sequence[int]]) -> None:
        self._graph, self._similar = graph, similar
        self.terms: dict[int, list[_Told]] = {}  # for each term, the events that have it
        self._by_verb: dict[tuple[int | None, str | int], list[_Told]] = {}  # by subject, and the verb's key or node
        self._by_sentence: dict[int, list[_Told]] = {}
        self._wordings: set[str] = set()

    def add(self, match: Match) -> None:
        told = _Told(match, frozenset(self._graph.terms.of_statements[match.number]))
        self._wordings.add(_wording(match))
        self._by_sentence.setdefault(match.event.sentence_number, []).append(told)
        for term in told.terms:
            self.terms.setdefault(term, []).append(told)
        subject, predicate, _ = match.triple
        for verb in (predicate, self._graph.nodes[predicate].term):
            self._by_verb.setdefault((subject, verb), []).append(told)

    def repeats(self, match: Match) -> bool:
        checks = (self._is_contained, self._overlaps, self._is_reworded)
        return _wording(match) in self._wordings or any(check(match) for check in checks)

    def _overlaps(self, match: Match) -> bool:
        """Whether this quote and an earlier one share half of the shorter one's words."""
        own, others = match.event, (told.match.event for told in self._by_sentence.get(match.event.sentence_number, ()))
        return any(
            2 * (min(own.end, other.end) - max(own.start, other.start)) >= min(len(own.quote), len(other.quote))
            for other in others
        )

    def _is_contained(self, match: Match) -> bool:
        """Whether one earlier event has the verb and most other terms of this one."""
        wanted = set(self._graph.terms.of_statements[match.number])
        needed = math.ceil(REPEAT_SHARE * len(wanted))
        verb = self._graph.terms.of_nodes[match.triple.predicate]
        rarest = sorted(wanted, key=lambda term: len(self.terms.get(term, ())))[: len(wanted) - needed + 1]
        return any(
            len(wanted & terms) >= needed
            and (not verb or not terms.isdisjoint(verb))
            and not _contrasts(earlier, match)
            for term in rarest  # an event that has `needed` of the terms has one of these
            for earlier, terms in self.terms.get(term, ())
        )

    def _is_reworded(self, match: Match) -> bool:
        """Whether an earlier event has the same subject, the same or a similar verb, and much the same object."""
        subject, predicate, target = match.triple
        verbs: list[str | int] = [self._graph.nodes[predicate].term, *self._similar.get(predicate, ())]
        return any(
            not _contrasts(earlier, match)
            and (earlier.triple.object in self._similar.get(target, ()) or _overlap(earlier, match))  # type: ignore[arg-type]
            for verb in verbs
            for earlier, _ in self._by_verb.get((subject, verb), ())
        )


def similar_nodes(graph: Graph) -> dict[int, list[int]]:
    """For each node, the nodes that a similarity edge links it with."""
    similar = defaultdict(list)
    for edge in graph.edges:
        if edge.reason == "similar":
            similar[edge.source].append(edge.target)
            similar[edge.target].append(edge.source)
    return dict(similar)


def is_in_headline(graph: Graph, match: Match) -> bool:
    """A headline is a first sentence that ends without a mark, or with a bracket."""
    last = graph.text[graph.sentence_offsets[1] - 1] if graph.text and match.event.sentence_number == 1 else "."
    return last.isalnum() or last in ")）》"


def told_in_lead(graph: Graph, match: Match, events: Sequence[Match]) -> Match | None:
    """For a headline's event, the same event in the lead. That is the better telling: it has the time and the tense."""
    if not is_in_headline(graph, match):
        return None
    terms, verb = graph.terms.of_statements, graph.nodes[match.triple.predicate].term
    wanted, subject = set(terms[match.number]), set(terms_of(match.event.told.shown.subject))
    for lead in (
        each for each in events if 0 < each.event.sentence_number - 1 <= LEAD_SENTENCES and not each.event.told.flaw
    ):
        has_verb = graph.nodes[lead.triple.predicate].term == verb or f"to {verb}" in " ".join(lead.event.told.shown)
        has_subject = not subject.isdisjoint(terms_of(lead.event.told.shown.subject))
        has_words = len(wanted.intersection(terms[lead.number])) >= HEADLINE_SHARE * len(wanted)
        if has_verb and has_subject and has_words and not _contrasts(lead, match):
            return lead
    return None


def _wording(match: Match) -> str:
    return "".join(match.event.told.shown[:3]).lower().replace(" ", "")


def _overlap(earlier: Match, match: Match) -> bool:
    """Whether the objects share more than half the terms of the shorter one, or one event has no object."""
    first, second = (set(terms_of(each.event.told.shown.object)) for each in (earlier, match))
    return not first or not second or 2 * len(first & second) > min(len(first), len(second))


def _contrasts(earlier: Match, match: Match) -> bool:
    """Whether the same words say something else: one event is negated, or the two parties are exchanged."""
    is_exchanged = earlier.triple[::2] == match.triple[::-2] and match.triple.subject != match.triple.object
    return earlier.event.denied != match.event.denied or is_exchanged
