"""For each text of a corpus: the sentences that contain the mined patterns, its story, and the roles in its events."""

from itertools import combinations
from typing import Any

from segcl_core.graph.structure import Graph
from segcl_core.pipeline.event_roles import event_roles
from segcl_core.pipeline.quotes import quote_matches
from segcl_core.skeleton.codes import Code
from segcl_core.skeleton.patterns import block_sentences
from segcl_core.skeleton.selection import Skeleton

MATCHES_FILE = "matches.json"
_MOST_EVENTS = 12  # of one skeleton


def text_matches(graph: Graph, skeleton: Skeleton, numbers: dict[Code, int]) -> list[Any]:
    """One text's entry in `MATCHES_FILE`. `numbers` gives each pattern's position in the library."""
    sentences = block_sentences(graph)
    places = []
    for pattern in skeleton.matched:
        if pattern.source == "corpus":
            pairs = map(frozenset, combinations(sorted(pattern.occurrences[0]), 2))
            held = [sentence for pair in pairs for sentence in sentences.get(pair, ())]
            most = max(held, key=held.count)
            places.append((numbers[pattern.code], *graph.sentence_offsets[2 * most : 2 * most + 2]))
    told = [(match.event.line, match.event.stance) for match in skeleton.events[:_MOST_EVENTS]]
    events = [(e.action, [party[:2] for party in e.parties], e.stance) for e in event_roles(graph, skeleton)]
    matches = [pattern.occurrences[0] for pattern in skeleton.matched if pattern.source == "corpus"]
    return [places, told, *quote_matches(graph, matches), events]
