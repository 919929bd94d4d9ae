"""Views: the ways to get an anchor's positive from its own graph.

Four damage the graph before it is encoded. SE-GCL's two leave it whole, and choose what to read from the encoded nodes.
No view removes a row, so node `i` is the same node in every view.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import torch
from torch import Tensor
from torch_geometric.utils import degree, dropout_edge, scatter

from segcl_core.learning.segcl import neighbourhood, skeleton_mean

_FAR = 1e9  # longer than any path


class Graphs(NamedTuple):
    """The graphs of a batch of texts, side by side."""

    x: Tensor  # (nodes, inputs)
    edge_index: Tensor  # (2, edges) both directions of each edge
    weight: Tensor  # (nodes,) in the readout; zero for a dropped node
    in_skeleton: Tensor  # (nodes,) bool
    text: Tensor  # (nodes,) sorted
    texts: int

    def keeping(self, is_kept: Tensor) -> "Graphs":
        """The other nodes lose their edges and their weight."""
        edges = self.edge_index[:, is_kept[self.edge_index].all(dim=0)]
        return self._replace(edge_index=edges, weight=self.weight * is_kept)


class View:
    """A view overrides `damage` or `read`. This one is the graph as it is."""

    damages = False  # true in every subclass that overrides `damage`
    one_per_text = False  # whether `read` gives all nodes of a text the same positive

    def __init_subclass__(cls) -> None:
        cls.damages = cls.damages or "damage" in vars(cls)

    def damage(self, graphs: Graphs) -> Graphs:
        return graphs

    def second(self) -> Self:
        """The view that makes the second copy, from which the positives come."""
        return self

    def read(self, h: Tensor, graphs: Graphs) -> tuple[Tensor, Tensor]:
        """From the encoded nodes: each node's positive, and its weight, which is zero if the node has no positive."""
        return h, graphs.weight


@dataclass(frozen=True)
class Damage(View):
    share: float = 0.2
    second_share: float | None = None  # if the second copy gets another share
    damages = True

    def second(self) -> Self:
        return self if self.second_share is None else replace(self, share=self.second_share)


class DropNodes(Damage):
    def damage(self, graphs: Graphs) -> Graphs:
        return graphs.keeping(torch.rand_like(graphs.weight) >= self.share)


class DropEdges(Damage):
    def damage(self, graphs: Graphs) -> Graphs:
        return graphs._replace(edge_index=dropout_edge(graphs.edge_index, self.share, force_undirected=True)[0])


class MaskFeatures(Damage):
    """As in GRACE, the same input dimensions are set to zero in all nodes."""

    def damage(self, graphs: Graphs) -> Graphs:
        return graphs._replace(x=graphs.x * (torch.rand_like(graphs.x[0]) >= self.share))


class Subgraph(Damage):
    """Grow outwards from a random node of each text, until only `share` of the text is left out.

    A text's graph is often in several pieces. When one piece is used up, growth goes on in a random other one.
    """

    def damage(self, graphs: Graphs) -> Graphs:
        text, (source, target) = graphs.text.cpu(), graphs.edge_index.cpu()  # MPS has no doubles
        reached = _FAR * torch.rand(len(text), dtype=torch.double)  # when the growth comes to each node
        lengths, before = torch.rand(len(source), dtype=torch.double), None
        while before is None or not torch.equal(before, reached):
            before, reached = reached, reached.scatter_reduce(0, target, reached[source] + lengths, "amin")
        is_there = graphs.weight.cpu() > 0
        order = torch.where(is_there, reached, torch.inf).argsort()
        order = order[text[order].argsort(stable=True)]
        rank = order.argsort() - torch.searchsorted(text, text)  # within the node's own text
        kept = ((1 - self.share) * scatter(is_there.double(), text)).round().clamp(min=1)
        return graphs.keeping((rank < kept[text]).to(graphs.text.device))


class Skeleton(View):
    """SE-GCL's event positive (Eq. 4): the mean of the text's skeleton."""

    one_per_text = True

    def read(self, h: Tensor, graphs: Graphs) -> tuple[Tensor, Tensor]:
        in_skeleton = graphs.in_skeleton & (graphs.weight > 0)
        means = skeleton_mean(h, graphs.weight, in_skeleton, graphs.text, graphs.texts)
        return means.index_select(0, graphs.text), graphs.weight


@dataclass(frozen=True)
class Neighbours(View):
    """SE-GCL's structure positive as the `default` preset has it: Ã·ρ·H, without the node itself."""

    rho: float = 2.0

    def read(self, h: Tensor, graphs: Graphs) -> tuple[Tensor, Tensor]:
        rho = torch.where(graphs.in_skeleton, self.rho, 1.0)[:, None]
        has_neighbour = degree(graphs.edge_index[1], len(h)) > 0
        return neighbourhood(h * rho, graphs.edge_index), graphs.weight * has_neighbour


def two_copies(graphs: Graphs, views: Sequence[View]) -> tuple[Graphs, Graphs]:
    """The random copy that gives the anchors, and the one that gives the positives. Each view damages them in turn."""
    first = second = graphs
    for view in views:
        first = view.damage(first)
    for view in views:
        second = view.second().damage(second)
    return first, second


VIEWS: dict[str, type[View]] = {
    "drop-nodes": DropNodes,
    "drop-edges": DropEdges,
    "mask-features": MaskFeatures,
    "subgraph": Subgraph,
    "skeleton": Skeleton,
    "neighbours": Neighbours,
}
