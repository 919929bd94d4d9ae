"""One sentence's graph, and what of the sentence's meaning a damaged copy loses."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import torch

from segcl_core.errors import SEGCLError
from segcl_core.events.chinese.lexicon import NEGATORS
from segcl_core.events.english.lexicon import NEGATIVE_ADVERBS, NEGATIVE_NOUN_WORDS
from segcl_core.export.article_view.network import short_labels
from segcl_core.graph.structure import Graph
from segcl_core.methods.method import Method
from segcl_core.methods.views import Graphs
from segcl_core.parsing.choice import language_of
from segcl_core.pipeline.article import inspect, read_article
from segcl_core.runs.run import built_in_run
from segcl_core.support.progress import silent
from segcl_core.teaching.lab.copies import Copy, Edges, bare_graph, drawn_copies
from segcl_core.teaching.lab.data import INPUTS
from segcl_core.translation import N_

SENTENCES = {
    "en": "Virologist Anselm Thorvik, who was not involved in the research, praised its design but urged caution.",
    "zh": "董事长邵立恒表示，公司会保留原有品牌和三座工厂，两年内不会裁员。",
}
"""From the sample texts. Each has an actor and a negation."""
LONGEST = 300  # characters

_NEGATING = NEGATORS | NEGATIVE_ADVERBS | NEGATIVE_NOUN_WORDS


class Lost(NamedTuple):
    negations: list[int]  # dropped nodes
    actors: list[int]
    links: list[tuple[int, int]]  # an actor and its predicate, which are both kept, without their edge


@dataclass(frozen=True)
class Sentence:
    graph: Graph
    labels: list[str]  # a short name for each node
    edges: Edges
    graphs: Graphs
    negations: list[int]  # the nodes that hold the word which negates an event: "did not sell", "nobody"
    actors: dict[int, tuple[int, int]]  # by their edge: an actor's node, and that of its predicate

    def copies(self, method: Method, seed: int) -> list[Copy]:
        return drawn_copies(self.graphs, self.edges, method, seed)

    def lost(self, copy: Copy) -> Lost:
        actors = {actor for actor, _ in self.actors.values() if not copy.nodes[actor]}.difference(self.negations)
        cut = [pair for edge, pair in self.actors.items() if not copy.edges[edge] and all(copy.nodes[i] for i in pair)]
        return Lost([node for node in self.negations if not copy.nodes[node]], sorted(actors), cut)


@lru_cache(maxsize=32)
def read_sentence(text: str) -> Sentence:
    """The graph and the skeleton that the built-in run of the text's language gives it."""
    if len(text) > LONGEST:
        message = N_("The sentence has {count:,} characters, and the lab draws at most {most:,}.")
        raise SEGCLError(message.format(count=len(text), most=LONGEST))
    language = language_of([text])
    run = built_in_run(language)
    inspection = inspect(read_article(text, language, "spacy", silent), run.library, run.manifest.config)
    graph, nodes = inspection.graph, range(len(inspection.graph.nodes))
    if not inspection.extraction.blocks:
        raise SEGCLError(N_("This sentence has no event. Give one with a verb and its subject or object."))

    edges = [(edge.source, edge.target) for edge in graph.edges]
    negations = {
        node
        for (_, block), triple in zip(inspection.extraction.blocks, graph.triples, strict=True)
        if triple and block.negated
        for node, element in zip(triple.nodes, block.elements, strict=False)
        if any(token.text.lower() in _NEGATING for token in element.tokens)
    }
    actors = {
        number: (b, a) if graph.nodes[a].kind == "predicate" else (a, b)
        for number, (a, b) in enumerate(edges)
        if graph.edges[number].role == "actor"
    }
    graphs = bare_graph(edges, torch.tensor([node in inspection.skeleton.nodes for node in nodes]), INPUTS)
    return Sentence(graph, short_labels(inspection, nodes), edges, graphs, sorted(negations), actors)
