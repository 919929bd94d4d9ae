"""The sums that take most of a training's time, each beside its plain form. To read the model, read the plain forms.

Autograd would copy a row for each edge, word or shuffle. With their gradients written out, the sums are about twice
as fast on a CPU.
"""

from typing import Any, NamedTuple, Self

import torch
from torch import Tensor

from segcl_core.features.bags import bag_sums, group_sums, neighbour_sums


def plain_edge_sums(h: Tensor, source: Tensor, target: Tensor, weight: Tensor) -> Tensor:
    """For each node, the sum of `weight × h[source]` over the edges that lead to it. The weights are not learned."""
    return torch.zeros_like(h).index_add(0, target, weight[:, None] * h[source])


def edge_sums(h: Tensor, source: Tensor, target: Tensor, weight: Tensor) -> Tensor:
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


class Words(NamedTuple):
    """The words of a batch's nodes, as in `TextGraph`, and the same entries sorted by word."""

    word: Tensor
    sizes: Tensor
    share: Tensor
    by_word: tuple[Tensor, Tensor, Tensor]  # word, node and share

    @classmethod
    def of(cls, word: Tensor, count: Tensor, share: Tensor) -> Self:
        words, order = word.int().sort(stable=True)
        nodes = torch.repeat_interleave(count, output_size=len(words))
        return cls(word, count, share, (words, nodes[order].int(), share[order]))


def plain_word_sums(table: Tensor, words: Words) -> Tensor:
    """For each node, the weighted sum of its words' rows."""
    return group_sums(words.share[:, None] * table[words.word], torch.repeat_interleave(words.sizes), len(words.sizes))


def word_sums(table: Tensor, words: Words) -> Tensor:
    return _WordSums.apply(table, words)


class _WordSums(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, table: Tensor, words: Words) -> Tensor:
        context.by_word, context.rows = words.by_word, len(table)
        return bag_sums(table.detach(), words.word, words.sizes.cumsum(0) - words.sizes, words.share)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        words, nodes, shares = context.by_word
        counts = group_sums(torch.ones_like(words), words, context.rows)
        return bag_sums(gradient.contiguous(), nodes, counts.cumsum(0, dtype=nodes.dtype) - counts, shares), None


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
    """Weighted edges, grouped by source, by target and by type."""

    def __init__(self, edge_index: Tensor, weight: Tensor, nodes: int, edge_type: Tensor, types: int) -> None:
        self.weight, self.type = weight, _Grouping.of(edge_type, types, weight)
        self.source, self.target = (_Grouping.of(end, nodes, weight) for end in edge_index)


def plain_typed_sums(h: Tensor, gains: Tensor, edges: TypedEdges) -> Tensor:
    """As `edge_sums`, with each message scaled by the learned vector of its edge's type."""
    messages = edges.weight[:, None] * gains[edges.type.group] * h[edges.source.group]
    return torch.zeros_like(h).index_add(0, edges.target.group, messages)


def typed_sums(h: Tensor, gains: Tensor, edges: TypedEdges) -> Tensor:
    return _TypedSums.apply(h, gains, edges)


class _TypedSums(torch.autograd.Function):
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


def plain_shuffled_products(a: Tensor, b: Tensor, orders: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The dot products of `a` with each shuffle of `b`, and the squared lengths of both. `orders` has the shuffles."""
    return (a * b[orders]).sum(dim=-1), a.square().sum(dim=1), b.square().sum(dim=1)


def shuffled_products(a: Tensor, b: Tensor, orders: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    return _Products.apply(a, b, orders)


class _Products(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, a: Tensor, b: Tensor, orders: Tensor) -> tuple[Tensor, ...]:
        context.save_for_backward(a, b, orders)
        scratch = torch.empty_like(b)
        products = [torch.index_select(b, 0, order, out=scratch).mul_(a).sum(dim=1) for order in orders]
        return torch.stack(products), *(torch.linalg.vector_norm(rows, dim=1).square() for rows in (a, b))

    @staticmethod
    def backward(context: Any, of_products: Tensor, of_a: Tensor, of_b: Tensor) -> tuple[Tensor, Tensor, None]:
        a, b, orders = context.saved_tensors
        inverse = torch.empty_like(orders).scatter_(1, orders, torch.arange(len(a), device=a.device).expand_as(orders))
        return (
            neighbour_sums(b, orders.T, of_products.T).addcmul_(a, of_a[:, None], value=2),
            neighbour_sums(a, inverse.T, of_products.gather(1, inverse).T).addcmul_(b, of_b[:, None], value=2),
            None,
        )
