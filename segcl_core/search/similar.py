"""Events like a given one, by a run's embeddings of the texts and of the events' nodes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from msgspec import structs
from torch import Tensor
from torch.nn.functional import normalize

from segcl_core.features.batches import as_store, batches
from segcl_core.features.vocabulary import to_tensors
from segcl_core.graph.structure import Graph, Node
from segcl_core.maps.neighbours import CosineSpace
from segcl_core.parsing.choice import parser_for
from segcl_core.pipeline.graphs import build_graphs
from segcl_core.pipeline.model import Model
from segcl_core.pipeline.passes import with_states
from segcl_core.runs.run import Run
from segcl_core.runs.saving import load_model
from segcl_core.search.table import EventTable
from segcl_core.support.progress import Progress

TEXTS_SEARCHED = 40  # nearest to the event's text, and as many again among the texts that have its action
_ANCHOR_LENGTH = 0.5  # against 1 for a node's input, as in the embedding of a text
_WEIGHTS = {"action": 0.5, "actor": 0.25, "target": 0.25}


def similar_events(table: EventTable, event: int, run: Run, count: int, progress: Progress) -> list[tuple[int, float]]:
    """Events of other texts, most similar first, each with its cosine. The run must have the table's texts."""
    model, own = load_model(run, "cpu"), int(table.rows[event])
    space = CosineSpace(run.embeddings())
    by_nearness = np.argsort(-space.points @ space.points[own], kind="stable")
    others = by_nearness[by_nearness != own]
    with_action = table.rows[(table.events["lemma"] == table.events["lemma"].iloc[event]).to_numpy()]
    rows = [own, *np.union1d(others[:TEXTS_SEARCHED], others[np.isin(others, with_action)][:TEXTS_SEARCHED])]
    texts = [table.documents[row].text for row in rows]
    graphs = build_graphs(texts, parser_for(texts, model.config, progress), model.config, progress, cached=True)
    events = [[event], *(np.flatnonzero(table.rows == row).tolist() for row in rows[1:])]
    vectors = torch.cat(
        [_embed(model, graph, [*map(table.blocks, some)]) for graph, some in zip(graphs, events, strict=True)]
    )
    cosines, found = vectors[1:] @ vectors[0], [other for some in events[1:] for other in some]
    best = cosines.argsort(descending=True, stable=True)[:count].tolist()
    return [(found[i], float(cosines[i])) for i in best if cosines[i] > 0]


@torch.no_grad()
def _embed(model: Model, graph: Graph, events: Sequence[Sequence[int]]) -> Tensor:
    """For each event, given by its blocks: the vectors of its action, its actors and its targets, side by side."""
    encoder = model.encoder.eval()
    vectors = torch.zeros(len(events), len(_WEIGHTS), model.config.dimensions + encoder.inputs.shape[1])
    [(_, states)] = with_states([graph], model.config, cached=True, by_node=len(encoder.centre) > 0)
    graph = replace(graph, nodes=tuple(map(_with_own_words, graph.nodes)))
    if known := list(model.vocabulary.node_terms(graph, model.config)):
        tensors = to_tensors(graph, frozenset(), model.vocabulary, model.config, states)
        [batch] = batches(as_store([tensors]), 1, torch.device("cpu"))
        parts = (_ANCHOR_LENGTH * normalize(encoder(batch)), normalize(encoder.pooled(encoder.inputs, batch)))
        of_node = dict(zip(known, torch.cat(parts, dim=1), strict=True))
        roles = {frozenset((edge.source, edge.target)): edge.role for edge in graph.edges}
        for vector, blocks in zip(vectors, events, strict=True):
            for triple in filter(None, (graph.triples[block] for block in blocks if block < len(graph.triples))):
                for node in of_node.keys() & triple.nodes:
                    role = "action" if node == triple.predicate else roles.get(frozenset((node, triple.predicate)))
                    if role in _WEIGHTS and graph.nodes[node].label:  # "he" in two texts is not the same party
                        vector[list(_WEIGHTS).index(role)] += of_node[node]
    weights = torch.tensor(list(_WEIGHTS.values())).sqrt()[:, None]
    return normalize((normalize(vectors, dim=2) * weights).flatten(1))


def _with_own_words(node: Node) -> Node:
    """A graph counts each word at one node only, so a verb may have lost its word to a clause that holds it."""
    is_bare = node.kind == "predicate" or not node.words
    return structs.replace(node, words=tuple(node.key.lower().split())) if is_bare else node
