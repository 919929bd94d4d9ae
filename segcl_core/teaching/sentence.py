"""A method's views of one sentence's graph, and what of the sentence's meaning they lose."""

from dataclasses import dataclass
from functools import lru_cache

import torch
from torch import Tensor

from segcl_core.errors import SEGCLError
from segcl_core.export.article_view.network import short_labels
from segcl_core.graph.structure import Graph
from segcl_core.learning.seeding import seeded
from segcl_core.learning.segcl import neighbourhood
from segcl_core.methods.method import Method
from segcl_core.methods.views import Graphs, View, damaged
from segcl_core.parsing.choice import language_of
from segcl_core.pipeline.article import inspect, read_article
from segcl_core.runs.run import built_in_run
from segcl_core.support.progress import silent
from segcl_core.teaching.demo_graphs import INPUTS
from segcl_core.translation import N_

SENTENCES = {
    "en": "Virologist Anselm Thorvik, who was not involved in the research, praised its design but urged caution.",
    "zh": "董事长邵立恒表示，公司会保留原有品牌和三座工厂，两年内不会裁员。",
}
"""From the sample texts. Each has an actor and a negation."""
LONGEST = 300  # characters


@dataclass(frozen=True)
class Sentence:
    graph: Graph
    labels: list[str]  # a short name for each node
    graphs: Graphs  # every input is 1, so that a masked one shows
    negations: list[int]  # the nodes of negated predicates
    actors: list[tuple[int, int]]  # each actor's node, with that of its predicate


@dataclass(frozen=True)
class Copy:
    """The sentence's graph after a method's damage."""

    graphs: Graphs
    nodes: list[bool]  # whether each is kept
    edges: list[bool]
    inputs: list[bool]
    lost_negations: list[int]
    lost_actors: list[int]  # dropped, or cut off from a predicate that is kept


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

    edges = torch.tensor([(edge.source, edge.target) for edge in graph.edges], dtype=torch.long).view(-1, 2).T
    in_skeleton, ones = torch.tensor([node in inspection.skeleton.nodes for node in nodes]), torch.ones(len(nodes))
    x, text_of = torch.ones(len(nodes), INPUTS), torch.zeros(len(nodes), dtype=torch.long)
    events = zip(inspection.extraction.blocks, graph.triples, strict=True)
    actors = [(edge.source, edge.target) for edge in graph.edges if edge.role == "actor"]
    return Sentence(
        graph,
        short_labels(inspection, nodes),
        Graphs(x, torch.cat([edges, edges.flip(0)], dim=1), ones, in_skeleton, text_of, 1),
        sorted({triple.predicate for (_, block), triple in events if triple and block.negated}),
        [(b, a) if graph.nodes[a].kind == "predicate" else (a, b) for a, b in actors],
    )


def two_copies(sentence: Sentence, method: Method, seed: int) -> tuple[Copy, Copy]:
    """The copy that gives the anchors, and the one that gives the positives."""
    with seeded(seed):
        first, second = (damaged(sentence.graphs, method.build_views()) for _ in range(2))
    return _copy(sentence, first), _copy(sentence, second)


def _copy(sentence: Sentence, graphs: Graphs) -> Copy:
    is_kept, edges = (graphs.weight > 0).tolist(), {*map(tuple, graphs.edge_index.T.tolist())}
    lost = {
        actor for actor, verb in sentence.actors if not is_kept[actor] or (is_kept[verb] and (actor, verb) not in edges)
    }
    return Copy(
        graphs,
        is_kept,
        [(edge.source, edge.target) in edges for edge in sentence.graph.edges],
        (graphs.x[0] != 0).tolist(),
        [node for node in sentence.negations if not is_kept[node]],
        sorted(lost),
    )


def heard(copy: Copy, depth: int) -> list[list[int]]:
    """For each node, the nodes whose inputs reach it through `depth` layers."""
    h = torch.diag(copy.graphs.weight)
    for _ in range(depth):
        h = neighbourhood(h, copy.graphs.edge_index, self_loops=True)
    return _members(h)


def positives(copy: Copy, method: Method) -> dict[str, list[list[int]]]:
    """For each kind of positive and each node, the nodes of `copy` that the node's positive is made of."""
    nodes, found = torch.diag(copy.graphs.weight), {}
    readers = {name: view for name, view in zip(method.views, method.build_views(), strict=True) if not view.damages}
    for name, view in (readers or {"same": View()}).items():
        rows, weight = view.read(nodes, copy.graphs)
        rows, is_mean = rows * weight[:, None], method.level != "node" or view.one_per_text
        found[name] = _members(rows.sum(dim=0).expand_as(rows) if is_mean else rows)
    return found


def _members(rows: Tensor) -> list[list[int]]:
    return [row.nonzero().flatten().tolist() for row in rows]
