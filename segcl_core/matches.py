"""Where the mined patterns lie in a run's texts, and each text's skeleton."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

from segcl_core.graph.structure import Graph
from segcl_core.runs import Run
from segcl_core.skeleton.codes import Code
from segcl_core.skeleton.patterns import BLOCK_REASONS
from segcl_core.skeleton.selection import Skeleton

MATCHES_FILE = "matches.json"
_MOST_EVENTS = 12  # of one skeleton


@dataclass(frozen=True)
class Matches:
    codes: list[Code]
    texts: list[list[tuple[int, int, int]]]  # for each text: a code's number, and where a sentence with it lies
    skeletons: list[list[tuple[str, str, str]]]  # for each text: subjects, predicates and objects


def text_matches(graph: Graph, skeleton: Skeleton, numbers: dict[Code, int]) -> list[Any]:
    """One text's entry in the file."""
    sentences = {frozenset((e.source, e.target)): e.sentences for e in graph.edges if e.reason in BLOCK_REASONS}
    places = []
    for pattern in skeleton.matched:
        if pattern.source == "corpus":
            pairs = map(frozenset, combinations(sorted(pattern.occurrences[0]), 2))
            held = [sentence for pair in pairs for sentence in sentences.get(pair, ())]
            most = max(held, key=held.count)
            places.append((numbers[pattern.code], *graph.sentence_offsets[2 * most : 2 * most + 2]))
    triples = [triple for triple in graph.triples if triple and skeleton.nodes.issuperset(triple.nodes)]
    phrases = (tuple("" if node is None else graph.nodes[node].text for node in triple) for triple in triples)
    return [places, list(dict.fromkeys(phrases))[:_MOST_EVENTS]]


def read_matches(run: Run) -> Matches:
    def convert(texts: list[Any]) -> Matches:
        places, skeletons = ([[*map(tuple, text[part])] for text in texts] for part in range(2))
        return Matches(list(run.library.supports), places, skeletons)

    return run.read_json(MATCHES_FILE, convert)
