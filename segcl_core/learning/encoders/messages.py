"""Ã·ρ·H with a learned vector for each type of edge. Its gradient is written out, which halves its time on a CPU."""

from typing import Any, NamedTuple, Self

import torch
from torch import Tensor

from segcl_core.features.bags import bag_sums
from segcl_core.learning.segcl import degree


class _Grouping(NamedTuple):
    """Sums a row for each edge into a row for each group of edges. Each edge has a fixed weight."""

    group: Tensor  # (edges,)
    order: Tensor
    starts: Tensor
    weights: Tensor

    @classmethod
    def of(cls, group: Tensor, groups: int, weights: Tensor) -> Self:
        in_order, order = group.sort(stable=True)
        starts = torch.searchsorted(in_order, torch.arange(groups, device=group.device))
        return cls(group, order.int(), starts.int(), weights[order])

    def sums(self, rows: Tensor) -> Tensor:
        return bag_sums(rows, self.order, self.starts, self.weights)

    def for_edges(self, table: Tensor) -> Tensor:
        return table.index_select(0, self.group)


class TypedEdges:
    """The edges of a batch, grouped by source, by target and by type. `rho` has an entry for each node."""

    def __init__(self, edge_index: Tensor, edge_type: Tensor, types: int, rho: Tensor) -> None:
        source, target = edge_index
        scale = degree(target, rho).clamp(min=1).rsqrt()
        weights = (rho * scale)[source] * scale[target]
        self.source, self.target = (_Grouping.of(end, len(rho), weights) for end in (source, target))
        self.type = _Grouping.of(edge_type, types, weights)

    def messages(self, h: Tensor, gains: Tensor) -> Tensor:
        """For each node, the sum over its edges of weight × gains[type] × h[source]."""
        return _Messages.apply(h, gains, self)


class _Messages(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, h: Tensor, gains: Tensor, edges: TypedEdges) -> Tensor:
        context.edges = edges
        context.save_for_backward(h, of_edges := edges.type.for_edges(gains))
        return edges.target.sums(edges.source.for_edges(h).mul_(of_edges))

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor, None]:
        (h, gains), edges = context.saved_tensors, context.edges
        received = edges.target.for_edges(gradient)
        of_gains = edges.type.sums(edges.source.for_edges(h).mul_(received))
        return edges.source.sums(received.mul_(gains)), of_gains, None
