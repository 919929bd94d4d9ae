"""A plain graph convolutional network of any depth (Kipf and Welling, 2017)."""

from itertools import pairwise

from torch import Tensor, nn
from torch_geometric.nn import BatchNorm

from segcl_core.errors import SEGCLError
from segcl_core.learning.segcl import neighbourhood

MOST_LAYERS = 8


class GCN(nn.Module):
    """`depth` times H ← PReLU(Ã·H·W + b), where Ã has self-loops. So a node hears of nodes up to `depth` edges away.

    Depth 0 is one such layer without Ã: each node is encoded alone. `hidden` is the width of all layers but the last.
    """

    def __init__(
        self,
        inputs: int,
        width: int,
        depth: int,
        batch_norm: bool = False,
        hidden: int | None = None,
        activation: type[nn.Module] = nn.PReLU,
    ) -> None:
        super().__init__()
        if not 0 <= depth <= MOST_LAYERS:
            raise SEGCLError(f"depth must be a whole number from 0 to {MOST_LAYERS}; got {depth!r}.")
        self.depth = depth
        sizes = (inputs, *[hidden or width] * (depth - 1), width)
        self.layers = nn.ModuleList(_layer(*pair, batch_norm, activation()) for pair in pairwise(sizes))

    def forward(self, h: Tensor, edge_index: Tensor) -> Tensor:
        for layer in self.layers:
            h = layer(neighbourhood(h, edge_index, self_loops=True) if self.depth else h)
        return h  # (nodes, width)


def _layer(inputs: int, width: int, batch_norm: bool, activation: nn.Module) -> nn.Module:
    linear = nn.Linear(inputs, width)
    nn.init.xavier_uniform_(linear.weight)
    nn.init.zeros_(linear.bias)  # a random bias would make all nodes alike before any message does
    return nn.Sequential(linear, *([BatchNorm(width, allow_single_element=True)] if batch_norm else []), activation)
