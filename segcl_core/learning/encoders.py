"""The two presets' networks. Each turns a batch into anchors, and into what they are contrasted with."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, embedding_bag, leaky_relu, normalize
from torch_geometric.nn import GCNConv
from torch_geometric.utils import degree, scatter

from segcl_core.learning.data import TextGraph
from segcl_core.learning.losses import squared_distance
from segcl_core.learning.views import neighbourhood, shuffle, skeleton_mean, sum_of_others


class Contrast(NamedTuple):
    """Squared distances from the anchors, for one kind of positive."""

    positive: Tensor  # (nodes,)
    negative: Tensor  # (k, nodes)
    weight: Tensor  # (nodes,) zero for a node that has no such positive


class Encoder(nn.Module):
    """`forward` gives the anchors H, (nodes, dimensions). `contrasts` gives the event and the structure contrast."""

    inputs: Tensor

    def __init__(self, inputs: Tensor, dropout: float, rho: float) -> None:
        super().__init__()
        self.register_buffer("inputs", inputs)  # (vocabulary, width), fixed
        self.dropout = dropout
        self.rho = rho

    def contrasts(self, batch: TextGraph, k: int) -> tuple[Contrast, Contrast]:
        raise NotImplementedError

    def pooled(self, table: Tensor, batch: TextGraph) -> Tensor:
        """For each node, the weighted mean of its words' rows."""
        offsets = batch.word_count.cumsum(0) - batch.word_count
        return embedding_bag(batch.word, table, offsets, mode="sum", per_sample_weights=batch.word_share)

    def drop(self, h: Tensor) -> Tensor:
        return dropout(h, self.dropout, self.training)

    def emphasis(self, batch: TextGraph) -> Tensor:
        """ρ of Eq. 3: skeleton nodes weigh more in what their neighbours receive."""
        return torch.where(batch.in_skeleton, self.rho, 1.0)[:, None]


class PaperEncoder(Encoder):
    """Section 3.3 as written: a sigmoid MLP for the anchors and a two-layer GCN for the structure."""

    def __init__(self, inputs: Tensor, dimensions: int, dropout: float, rho: float) -> None:
        super().__init__(inputs, dropout, rho)
        widths = (inputs.shape[1], dimensions)
        self.mlp = nn.ModuleList(nn.Linear(width, dimensions) for width in widths)
        self.gcn = nn.ModuleList(GCNConv(2 * width, dimensions) for width in widths)

    def forward(self, batch: TextGraph) -> Tensor:
        """Eq. 1."""
        h = self.pooled(self.inputs, batch)
        for layer in self.mlp:
            h = layer(self.drop(h)).sigmoid()
        return h

    def structure(self, batch: TextGraph) -> Tensor:
        """Eq. 3, with the mean as AGG."""
        source, target = batch.edge_index
        h = self.pooled(self.inputs, batch)
        for layer in self.gcn:
            gathered = scatter(h.index_select(0, source), target, dim_size=len(h), reduce="mean")
            joined = torch.cat([h, gathered], dim=1)  # (nodes, 2 * width)
            h = leaky_relu(layer(self.drop(joined) * self.emphasis(batch), batch.edge_index))
        return h

    def contrasts(self, batch: TextGraph, k: int) -> tuple[Contrast, Contrast]:
        anchors = self(batch)
        negative = squared_distance(anchors, shuffle(anchors, k))
        event = skeleton_mean(anchors, batch.in_skeleton, batch.batch, batch.num_graphs)
        has_skeleton = scatter(batch.in_skeleton.float(), batch.batch, dim_size=batch.num_graphs)[batch.batch] > 0
        return (
            Contrast(squared_distance(anchors, event), negative, batch.weight * has_skeleton),
            Contrast(squared_distance(anchors, self.structure(batch)), negative, batch.weight),
        )


class ResidualEncoder(Encoder):
    """Starts as its input and learns two corrections, both zero at first: an MLP's, and one for each word."""

    def __init__(self, inputs: Tensor, dropout: float, rho: float) -> None:
        super().__init__(inputs, dropout, rho)
        width = inputs.shape[1]
        last = nn.Linear(width, width, bias=False)
        nn.init.zeros_(last.weight)
        self.mlp = nn.Sequential(nn.Linear(width, width), nn.ReLU(), last)
        self.words = nn.Parameter(torch.zeros_like(inputs))

    def forward(self, batch: TextGraph) -> Tensor:
        x = self.drop(self.pooled(self.inputs, batch))
        anchors: Tensor = x + self.mlp(x) + self.drop(self.pooled(self.words, batch))
        return anchors

    def contrasts(self, batch: TextGraph, k: int) -> tuple[Contrast, Contrast]:
        h = self(batch)
        anchors = normalize(h)
        emphasis = self.emphasis(batch)
        views = (
            (
                sum_of_others(h * emphasis, batch.weight, batch.batch, batch.num_graphs),
                degree(batch.batch, batch.num_graphs)[batch.batch] > 1,
            ),
            (neighbourhood(h * emphasis, batch.edge_index), degree(batch.edge_index[0], len(h)) > 0),
        )
        contrasts = []
        for view, exists in views:
            positives = normalize(view)
            distances = squared_distance(anchors, positives), squared_distance(anchors, shuffle(positives, k))
            contrasts.append(Contrast(*distances, batch.weight * exists))
        return contrasts[0], contrasts[1]
