"""Ordinary graphs, which have no events: a PyG `Data` or a NetworkX graph, in the form that the trainer takes."""

from collections.abc import Hashable, Sequence
from typing import Any

import networkx as nx
import numpy as np
import torch
from torch import Tensor
from torch_geometric.data import Data
from torch_geometric.utils import remove_self_loops, to_undirected

from segcl_core.errors import SEGCLError
from segcl_core.features.batches import GraphStore, TextGraph
from segcl_core.features.node_inputs import Inputs
from segcl_core.translation import N_

_MOST_ONE_HOT = 512  # nodes


def ordinary_graph(given: Data | nx.Graph) -> Data:
    """A copy with `x`, both directions of each edge, the nodes' `names`, and `y`: a place in `classes`, or −1."""
    if isinstance(given, nx.Graph):
        given = _from_networkx(given)
    if not isinstance(given, Data):
        raise SEGCLError(f"Give a PyG Data or a NetworkX graph; got {type(given).__name__}. Of a dataset, give [0].")
    if given.edge_index is None or not remove_self_loops(given.edge_index)[0].numel():
        raise SEGCLError(N_("The graph has no edge between two nodes."))
    edges, nodes = given.edge_index.cpu().long(), given.num_nodes
    if edges.dim() != 2 or len(edges) != 2 or edges.min() < 0 or edges.max() >= nodes:
        raise SEGCLError(f"edge_index must have two rows of node numbers, from 0 to {nodes - 1}.")
    x = _identities(nodes) if given.x is None else given.x.detach().cpu().to_dense().float()
    if len(x) != nodes or not x.numel() or not x.isfinite().all():
        raise SEGCLError(f"x must have a row of finite numbers for each of the {nodes} nodes.")
    is_labelled = isinstance(given.y, Tensor) and given.y.numel() == nodes and torch.equal(given.y, given.y.long())
    y = given.y.cpu().long().flatten().clamp(min=-1) if is_labelled else torch.full([nodes], -1)
    numbers = y[y >= 0].unique()
    return Data(
        x.reshape(nodes, -1),
        to_undirected(remove_self_loops(edges)[0], num_nodes=nodes),
        y=torch.where(y < 0, y, torch.searchsorted(numbers, y)),
        names=getattr(given, "names", [*map(str, range(nodes))]),
        classes=getattr(given, "classes", [*map(str, numbers.tolist())]),
        **{
            mask: given[mask].cpu().view(nodes, -1)[:, 0].bool()
            for mask in ("train_mask", "test_mask")
            if mask in given
        },
    )


def as_one_text(graph: Data) -> tuple[Inputs, GraphStore]:
    """The trainer sees a text in which each node is a word of its own, with the node's features as its vector."""
    ones = torch.ones(graph.num_nodes)
    text = TextGraph(
        word=torch.arange(graph.num_nodes),
        word_share=ones,
        word_count=ones.long(),
        weight=ones,
        in_skeleton=ones < 0,
        edge_index=graph.edge_index,
        edge_type=torch.zeros(graph.num_edges),
        is_entity=ones < 0,
    )
    return Inputs.of_words(graph.x)._replace(words=graph.x), GraphStore.of([text])


def _from_networkx(graph: nx.Graph) -> Data:
    numbers = {node: number for number, node in enumerate(graph)}
    edges = torch.tensor([(numbers[a], numbers[b]) for a, b in graph.edges()], dtype=torch.long).view(-1, 2).T
    labels = [values.get("y", values.get("label")) for _, values in graph.nodes(data=True)]
    features = [x for _, x in graph.nodes(data="x")]
    return Data(_features(features), edges, num_nodes=len(graph), names=[*map(str, graph)], **_numbered(labels))


def _features(rows: Sequence[Any]) -> Tensor | None:
    if all(row is None for row in rows):
        return None
    try:
        return torch.tensor(np.array(rows, dtype=np.float32))
    except (TypeError, ValueError) as error:
        raise SEGCLError("If one node has the attribute x, all need it, with the same count of numbers.") from error


def _numbered(labels: Sequence[Hashable]) -> dict[str, Any]:
    names = [None if label is None else str(label) for label in labels]
    classes = {name: number for number, name in enumerate(sorted({name for name in names if name}))}
    return {"y": torch.tensor([classes.get(name or "", -1) for name in names]), "classes": [*classes]}


def _identities(nodes: int) -> Tensor:
    """Without features, a node's input only tells it from the others: one-hot, or a fixed random vector."""
    if nodes <= _MOST_ONE_HOT:
        return torch.eye(nodes)
    return torch.randn(nodes, _MOST_ONE_HOT, generator=torch.Generator().manual_seed(0)) / _MOST_ONE_HOT**0.5
