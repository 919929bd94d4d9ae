"""Graph networks that learn without labels. All but GMI are made of the parts that `learning/methods.py` names."""

import torch
from torch import Tensor, nn
from torch.nn.functional import softplus
from torch_geometric.utils import scatter

from segcl_core.features.batches import TextGraph
from segcl_core.features.node_inputs import Inputs
from segcl_core.learning.gcn import GCN
from segcl_core.learning.graph_models import GraphModel
from segcl_core.learning.graph_models.composed import Composed
from segcl_core.learning.methods import METHODS

_NEGATIVES = 5  # for GMI


class DGI(Composed):
    """Deep Graph Infomax (Veličković et al., 2019).

    It learns to tell a text's real nodes from corrupted ones. Each text has a summary; in PyG, a batch has one.
    """

    method, hidden = METHODS["DGI"], 512


class GRACE(Composed):
    """GRACE (Zhu et al., 2020): a node should be nearer to itself in a second damaged copy than to other nodes.

    Its paper takes every other node as a negative. Here they come from a random group of at most 256 nodes.
    """

    method = METHODS["GRACE"]


class GraphCL(Composed):
    """GraphCL (You et al., 2020), with nodes and edges dropped. The SE-GCL paper argues against this.

    Two damaged copies of a text's graph should be nearer to each other than to those of the other texts.
    """

    method = METHODS["GraphCL"]


class BGRL(Composed):
    """BGRL (Thakoor et al., 2022): predict what a moving average of the encoder makes of a second damaged copy.

    The average's decay stays at 0.99; its paper raises it to 1 over thousands of steps.
    """

    method, batch_norm = METHODS["BGRL"], True


Dropping = GraphCL


class GMI(GraphModel):
    """Graphical Mutual Information (Peng et al., 2020), with its paper's five negatives.

    A node's embedding should predict its own input, its neighbours' inputs, and which nodes it is linked with.
    """

    hidden = 512

    def __init__(self, inputs: Inputs, classes: int) -> None:
        super().__init__(inputs, classes)
        self.encoder = GCN(self.width, self.hidden, depth=1)
        self.discriminators = nn.Linear(self.hidden, 2 * self.width, bias=False)

    def forward(self, batch: TextGraph) -> Tensor:
        return self.encoder(self.pooled(self.inputs, batch), batch.edge_index)

    def loss(self, batch: TextGraph, labels: Tensor) -> Tensor:
        x, (source, target) = self.pooled(self.inputs, batch), batch.edge_index
        h = self.encoder(x, batch.edge_index)
        own, near = self.discriminators(h).chunk(2, dim=1)
        neighbours = scatter(x.index_select(0, source), target, dim_size=len(x), reduce="mean")
        nodes = torch.arange(len(x), device=x.device).float()  # before macOS 15, MPS has no maximum of whole numbers
        partner = nodes.scatter_reduce(0, target, source.float(), "amax", include_self=False).long()
        linked = h.index_select(0, partner) / self.hidden**0.5  # one edge of each node replaces the dense adjacency
        return _jensen_shannon(own, x) + _jensen_shannon(near, neighbours) + _jensen_shannon(h, linked)


def _jensen_shannon(queries: Tensor, keys: Tensor) -> Tensor:
    """Minus the estimate of their mutual information. The nodes of a random group are each other's negatives."""
    size = min(_NEGATIVES + 1, len(keys))
    order = torch.randperm(len(keys), device=keys.device)[: len(keys) // size * size]
    queries, keys = (rows.index_select(0, order).view(-1, size, rows.shape[1]) for rows in (queries, keys))
    scores, is_own = queries @ keys.mT, torch.eye(size, device=keys.device)  # (groups, size, size)
    return (is_own * softplus(-scores) + (1 - is_own) * softplus(scores) / _NEGATIVES).sum(dim=2).mean()
