"""TextGCN (Yao, Mao and Luo, 2019): two GCN layers on one graph, whose nodes are all texts and all words."""

from typing import Any

import torch
from torch import Tensor, nn
from torch_geometric import EdgeIndex
from torch_geometric.nn.conv.gcn_conv import gcn_norm

from segcl_core.features.bags import bag_sums
from segcl_core.learning.encoders.base import dropout

HIDDEN, _DROPOUT = 200, 0.5


class TextGCN(nn.Module):
    """A node's input is its one-hot vector, so the first layer's weights have a row for each node.

    The graph must be symmetric, and have a loop at each node. `forward` gives (nodes, classes).
    """

    def __init__(self, edges: EdgeIndex, weights: Tensor, classes: int) -> None:
        super().__init__()
        (starts, neighbours), _ = edges.get_csr()
        _, weights = gcn_norm(edges.as_tensor(), weights, edges.num_rows, add_self_loops=False)
        self.adjacency = (starts[:-1], neighbours, weights)
        self.first = nn.Parameter(nn.init.xavier_uniform_(torch.empty(len(starts) - 1, HIDDEN)))
        self.second = nn.Parameter(nn.init.xavier_uniform_(torch.empty(HIDDEN, classes)))

    def forward(self) -> Tensor:
        shown = self.first * self.drop(torch.ones_like(self.first[:, :1]))  # dropout on one-hot inputs hides rows
        h = _Propagation.apply(shown, self.adjacency).relu()
        return _Propagation.apply(self.drop(h) @ self.second, self.adjacency)

    def drop(self, h: Tensor) -> Tensor:
        return dropout(h, _DROPOUT) if self.training else h


class _Propagation(torch.autograd.Function):
    """Ã·H. `GCNConv` would hold a message for each of some 25 million edges, or take six times as long without.

    Ã is symmetric, so the gradient is the same product.
    """

    @staticmethod
    def forward(context: Any, h: Tensor, adjacency: tuple[Tensor, Tensor, Tensor]) -> Tensor:
        starts, neighbours, weights = context.adjacency = adjacency
        return bag_sums(h.detach().contiguous(), neighbours, starts, weights)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return _Propagation.forward(context, gradient, context.adjacency), None
