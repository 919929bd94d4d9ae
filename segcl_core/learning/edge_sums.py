"""A sparse matrix times H. Indexing and `index_add` would copy a row for each edge, which is slower on a CPU."""

from typing import Any

import torch
from torch import Tensor

from segcl_core.features.bags import bag_sums, group_sums


def edge_sums(h: Tensor, source: Tensor, target: Tensor, weight: Tensor) -> Tensor:
    """For each node, the sum of `weight × h[source]` over the edges that lead to it. The weights are not learned."""
    return _EdgeSums.apply(h, source, target, weight)


class _EdgeSums(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, h: Tensor, source: Tensor, target: Tensor, weight: Tensor) -> Tensor:
        context.save_for_backward(source, target, weight)
        order, counts = target.int().argsort(stable=True), group_sums(torch.ones_like(target), target, len(h))
        source, weight = (column.index_select(0, order) for column in (source, weight))
        return bag_sums(h.detach().contiguous(), source, counts.cumsum(0) - counts, weight)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None, None]:
        source, target, weight = context.saved_tensors
        return edge_sums(gradient, target, source, weight), None, None, None
