"""Where the lab draws the nodes of an ordinary graph. The places come from the edges alone."""

from dataclasses import dataclass
from functools import lru_cache

import networkx as nx
import numpy as np
import torch
from sklearn.manifold import TSNE
from torch import Tensor

from segcl_core.learning.segcl import neighbourhood
from segcl_core.methods.method import Method
from segcl_core.methods.views import Graphs
from segcl_core.teaching.lab.copies import Copy, Edges, bare_graph, drawn_copies
from segcl_core.teaching.lab.data import LabData
from segcl_core.teaching.lab.geometry import Rows

_MOST_ON_SPRINGS = 300  # nodes; for more, springs are slow, and give a tangle


@dataclass(frozen=True)
class Layout:
    places: Rows  # (nodes, 2), from −1 to 1
    edges: Edges
    graphs: Graphs

    def copies(self, method: Method, seed: int) -> list[Copy]:
        return drawn_copies(self.graphs, self.edges, method, seed)

    def anchor(self, seed: int) -> int:
        """A random node that has an edge."""
        return self.edges[int(np.random.default_rng(seed).integers(len(self.edges)))][seed % 2]


@lru_cache(maxsize=16)
def layout_of(data: LabData) -> Layout:
    nodes, ends = data.whole.num_nodes, data.whole.edge_index
    edges = [(a, b) for a, b in ends.T.tolist() if a < b]
    places = _on_springs(nodes, edges) if nodes <= _MOST_ON_SPRINGS else _by_diffusion(nodes, ends)
    places = 2 * (places - places.min(axis=0)) / np.ptp(places, axis=0).clip(1e-9) - 1
    return Layout(places, edges, bare_graph(edges, data.whole.in_skeleton, data.inputs.words.shape[1]))


def _on_springs(nodes: int, edges: Edges) -> Rows:
    graph = nx.empty_graph(nodes)
    graph.add_edges_from(edges)
    return np.array([*nx.spring_layout(graph, seed=0).values()])


def _by_diffusion(nodes: int, edge_index: Tensor) -> Rows:
    """Random vectors that are averaged along the edges become alike within a community. t-SNE lays them out."""
    h = torch.randn(nodes, 64, generator=torch.Generator().manual_seed(0))
    for _ in range(16):
        h = neighbourhood(h, edge_index, self_loops=True)
    return TSNE(perplexity=40, max_iter=350, angle=0.9, random_state=0).fit_transform(
        torch.nn.functional.normalize(h).numpy()
    )
