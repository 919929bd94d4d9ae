"""Order a text's events by how much of the story each one adds.

A logistic regression gives each term the probability that a summary of the text contains it. Events are then taken
greedily, by the probabilities of the terms that no earlier event had. `python -m benchmarks.story` fits the weights.
"""

import heapq
import json
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from segcl_core.events.blocks import Flaw
from segcl_core.graph import terms
from segcl_core.graph.structure import Graph
from segcl_core.parsing.languages import HAN
from segcl_core.skeleton.events import Match
from segcl_core.skeleton.repeats import ToldEvents, is_in_headline, similar_nodes, told_in_lead

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_SINGLE = (*terms.FEATURES, "in a corpus pattern", "in an article pattern", "sentences of similar nodes")
_PRODUCTS = [
    *product(
        ("in the first sentence", "sentences"), ("sentences", "is noun", "is verb", "is proper noun", "is number")
    ),
    *((name, name) for name in ("first position", "first sentence")),
]
_FACTORS = np.array([[_SINGLE.index(name) for name in pair] for pair in _PRODUCTS])
FEATURES = (*_SINGLE, *(" × ".join(pair) for pair in _PRODUCTS))

EXTRA_TERMS = {"en": 1, "zh": 2}  # added to an event's new terms, so that one good word does not outrank a full event
HIGHEST_VALUE = 0.45  # of a term: the main names come with many events, so they should not decide between events
OPENING_SENTENCES = 3  # a report opens with its main news, so the story starts in one of these
# These multiply an event's score.
LEAD_FACTOR = {"en": 1.3, "zh": 1.15}  # for the best statement of the first sentence
HEADLINE_FACTOR = {"en": 1, "zh": 0.7}  # a Chinese headline drops the small words that the parser needs
KIND_FACTOR = 0.95  # if only a pattern of node kinds matches it


class Weights(NamedTuple):
    """Those of one language."""

    intercept: float
    features: dict[str, float]  # for each of `FEATURES`
    terms: dict[str, float]  # for common Chinese characters: a headline keeps 死 ("die") more often than 时 ("hour")


@cache
def stored_weights() -> dict[str, Weights]:
    return {language: Weights(**stored) for language, stored in json.loads(WEIGHTS_FILE.read_bytes()).items()}


def term_features(graph: Graph, events: Sequence[Match]) -> NDArray[np.float64]:
    """(terms, features), in the order of `FEATURES`."""
    features = np.zeros((len(graph.terms.texts), len(_SINGLE)))
    features[:, :-3] = np.frombuffer(graph.terms.features, np.uint8).reshape(-1, len(terms.FEATURES)) / 255
    for column, source in ((-3, "corpus"), (-2, "article")):
        nodes = {node for event in events for node in event.matched_nodes[source]}
        features[[term for node in nodes for term in graph.terms.of_nodes[node]], column] = 1
    of_similar: dict[int, float] = {}
    for node, others in similar_nodes(graph).items():
        sentences = {sentence for other in others for sentence in graph.nodes[other].sentences}
        of_similar |= dict.fromkeys(graph.terms.of_nodes[node], math.log1p(len(sentences)) / 3)
    features[list(of_similar), -1] = list(of_similar.values())
    return np.hstack([features, features[:, _FACTORS].prod(axis=2)])


def term_values(graph: Graph, events: Sequence[Match], weights: Weights) -> list[float]:
    """For each term, the probability that a summary contains it, up to `HIGHEST_VALUE`."""
    logits = term_features(graph, events) @ [weights.features[name] for name in FEATURES]
    logits += [weights.intercept + weights.terms.get(term, 0) for term in graph.terms.texts]
    return (1 / (1 + np.exp(-logits))).clip(max=HIGHEST_VALUE).tolist()


def _factor(graph: Graph, match: Match, language: str) -> float:
    """The terms of a Chinese statement are those of its slots, so a quote that has much more than these counts less."""
    event = match.event
    share = min(1, len("".join(event.told.written)) / len(event.quote)) if language == "zh" else 1
    return KIND_FACTOR**match.is_by_kind * HEADLINE_FACTOR[language] ** is_in_headline(graph, match) * share**0.5


def _best_of_opening(events: Sequence[Match], sentences: int, score: Callable[[int], float]) -> int | None:
    """The best whole statement of the first `sentences` that have one."""
    whole = [match for match in events if not match.event.told.flaw]
    opening = [*dict.fromkeys(match.event.sentence_number for match in whole)][:sentences]
    return max((match.number for match in whole if match.event.sentence_number in opening), key=score, default=None)


def rank(graph: Graph, events: Sequence[Match], weights: Weights | None = None) -> Iterator[Match]:
    """Every event: first the whole statements, then those with each flaw in turn, and last the repeats."""
    language = "zh" if 2 * len(HAN.findall("".join(graph.terms.texts))) > len(graph.terms.texts) else "en"
    values = term_values(graph, events, stored_weights()[language] if weights is None else weights)
    told = ToldEvents(graph, similar_nodes(graph))
    repeats = []
    factors = [_factor(graph, event, language) for event in events]
    of_statements, seen, extra = graph.terms.of_statements, told.terms, EXTRA_TERMS[language]

    def score(number: int) -> float:
        new = [values[term] for term in of_statements[number] if term not in seen]
        return factors[number] * sum(new) / (len(new) + extra)

    highest = math.inf
    body = [event for event in events if language == "en" or not is_in_headline(graph, event)]
    if (lead_number := _best_of_opening(body, 1, score)) is not None:
        factors[lead_number] *= LEAD_FACTOR[language]
    main = _best_of_opening(body, OPENING_SENTENCES, score)
    for flaw in get_args(Flaw):
        scores = {event.number: score(event.number) for event in events if event.event.told.flaw == flaw}
        with_term = defaultdict(list)
        for number in scores:
            for term in of_statements[number]:
                with_term[term].append(number)
        heap = sorted((-value, number) for number, value in scores.items())
        if main is not None and main in scores:  # it comes first, whatever its score
            scores[main] = 1e-9 - heap[0][0]
            heapq.heappush(heap, (-scores[main], main))
        while heap:
            negated, number = heapq.heappop(heap)
            if scores.get(number) != -negated:  # the event has been taken, or has a newer score in the heap
                continue
            del scores[number]
            if lead := told_in_lead(graph, events[number], events):  # it takes the headline's place
                repeats.append(replace(events[number], is_repeat=True))
                if scores.pop(number := lead.number, None) is None:
                    continue
            if told.repeats(event := events[number]):
                repeats.append(replace(event, is_repeat=True))
                continue
            highest = min(highest, -negated)
            yield replace(event, score=highest)
            changed = [term for term in of_statements[number] if term not in seen]
            told.add(event)
            for waiting in {each for term in changed for each in with_term[term] if each in scores}:
                scores[waiting] = score(waiting)
                heapq.heappush(heap, (-scores[waiting], waiting))
    yield from repeats
