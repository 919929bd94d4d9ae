"""A trace of gSpan's search over one article's sentences, with one entry for each candidate pattern."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from segcl_core.config import Config
from segcl_core.graph.structure import Graph, Node
from segcl_core.skeleton.codes import Code, Embedding, Frontier, Step, first_steps, step_order
from segcl_core.skeleton.gspan import mine
from segcl_core.skeleton.patterns import MAX_EMBEDDINGS, sentence_graphs

MOST_CANDIDATES = 200  # more than anyone steps through

Outcome = Literal["frequent", "rare", "duplicate"]
_Projection = dict[int, list[Embedding]]  # by sentence


@dataclass(frozen=True)
class Candidate:
    code: Code
    outcome: Outcome
    places: _Projection  # for each sentence that contains the pattern, the graph nodes that its vertices match

    @property
    def support(self) -> int:
        return len(self.places)


@dataclass(frozen=True)
class Search:
    rare_edges: list[Candidate]  # dropped before any pattern grows
    candidates: list[Candidate]  # depth first
    is_complete: bool


def trace_search(graph: Graph, label: Callable[[Node], str], config: Config) -> Search:
    """`mine` returns only the frequent codes. This repeats its search order to list the pruned candidates too."""
    sentences = dict(sorted(sentence_graphs(graph, label).items()))
    whole = [labelled for labelled, _ in sentences.values()]
    needed = config.sentence_support
    kept = mine(whole, needed, config.max_edges, MAX_EMBEDDINGS).supports

    def candidate(code: Code, projection: _Projection) -> Candidate:
        outcome: Outcome = "frequent" if code in kept else "rare" if len(projection) < needed else "duplicate"
        places = {i: [tuple(sentences[i][1][v] for v in at) for at in found] for i, found in projection.items()}
        return Candidate(code, outcome, places)

    def grow(code: Code, projection: _Projection) -> Iterator[Candidate]:
        yield candidate(code, projection)
        if code in kept and len(code) < config.max_edges:
            frontier = Frontier(code)
            grown = {i: frontier.extensions(sentences[i][0], found) for i, found in projection.items()}
            for step, child in _by_step(grown):
                if (Step(0, 1, *min(step[2:], step[:1:-1])),) in kept:  # a rare edge was dropped at the start
                    yield from grow((*code, step), child)

    seeds = _by_step({i: first_steps(labelled) for i, labelled in zip(sentences, whole, strict=True)})
    walk = (each for step, projection in seeds if (step,) in kept for each in grow((step,), projection))
    candidates = list(islice(walk, MOST_CANDIDATES))
    rare = [candidate((step,), projection) for step, projection in seeds if (step,) not in kept]
    return Search(rare, candidates, next(walk, None) is None)


def _by_step(by_sentence: Mapping[int, Mapping[Step, list[Embedding]]]) -> list[tuple[Step, _Projection]]:
    projections: dict[Step, _Projection] = defaultdict(dict)
    for sentence, steps in by_sentence.items():
        for step, embeddings in steps.items():
            projections[step][sentence] = embeddings[:MAX_EMBEDDINGS]
    return sorted(projections.items(), key=lambda pair: step_order(pair[0]))
