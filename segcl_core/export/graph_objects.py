"""An article's graph as the objects of NetworkX and PyTorch Geometric. The libraries are imported when needed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from segcl_core.export.article_view.view import View
from segcl_core.parsing.vectors import load_vectors

if TYPE_CHECKING:
    from networkx import DiGraph
    from torch_geometric.data import Data, InMemoryDataset


def as_networkx(view: View) -> "DiGraph":
    """An edge leads from subject to predicate to object. Its `role` is that of the end that is not the predicate."""
    import networkx

    inspection, graph = view.inspection, networkx.DiGraph()
    for i in view.nodes:
        node = inspection.graph.nodes[i]
        graph.add_node(
            i,
            label=node.text,
            stance=node.stance,
            kind="context" if node.is_context else node.kind,
            in_skeleton=i in inspection.skeleton.nodes,
            sentences=" ".join(map(str, node.sentences)),
            sentence_numbers=" ".join(str(sentence + 1) for sentence in node.sentences),
        )
    for edge in inspection.graph.edges:
        if edge.source in graph and edge.target in graph:
            details = {"reason": edge.reason, "role": edge.role or "", "in_skeleton": inspection.in_skeleton(edge)}
            graph.add_edge(edge.source, edge.target, **details)
    return graph


def as_pyg(view: View) -> "Data":
    """A node's `x` is the mean vector of its words. The edges and their types are those that the model reads."""
    import torch
    from torch_geometric.data import Data

    from segcl_core.features.roles import RELATIONS, directed

    graph, count = view.inspection.graph, len(view.nodes)
    vectors = load_vectors(view.inspection.extraction.parse.language, view.inspection.config.vectors)
    x = vectors.lookup([""] * count)
    for row, node in zip(x, graph.nodes, strict=False):
        found = vectors.lookup(node.words or node.key.lower().split())
        row[:] = found.sum(axis=0) / max(1, np.count_nonzero(found.any(axis=1)))
    typed = [edge for edge in map(directed, graph.edges) if max(edge[:2]) < count]
    edges, types = torch.tensor(typed, dtype=torch.long).view(-1, 3).T.split(2)
    return Data(
        x=torch.from_numpy(x),
        edge_index=torch.cat([edges, edges.flip(0)], dim=1),
        edge_type=torch.cat([types[0], types[0] + len(RELATIONS)]),
        in_skeleton=torch.tensor([i in view.inspection.skeleton.nodes for i in view.nodes], dtype=torch.bool),
        text=[node.text for node in graph.nodes[:count]],
    )


def as_pyg_dataset(graphs: Sequence["Data"]) -> "InMemoryDataset":
    from torch_geometric.data import InMemoryDataset

    dataset = InMemoryDataset()
    dataset.data, dataset.slices = dataset.collate(graphs)
    return dataset
