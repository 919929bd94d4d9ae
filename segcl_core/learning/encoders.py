"""The two presets' networks. Each turns a batch into anchors, and into what they are contrasted with."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, embedding_bag, leaky_relu, normalize
from torch_geometric.nn import GCNConv
from torch_geometric.utils import degree, scatter

from segcl_core.learning.data import TextGraph
from segcl_core.learning.losses import squared_distance
from segcl_core.learning.views import neighbourhood, pool_related, shuffle, skeleton_mean, text_mean

_MLP_RATE = 0.03  # of the learning rate: the MLP is moved by every batch, a word's row by few
_WEIGHT_DECAY = 1e-6  # section 4.3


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

    def parameter_groups(self, rate: float) -> list[dict[str, Any]]:
        raise NotImplementedError

    def begin_epoch(self, batches: Iterable[TextGraph]) -> None:
        """A look at all the training texts, in order and without dropout."""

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

    def parameter_groups(self, rate: float) -> list[dict[str, Any]]:
        return [{"params": self.parameters(), "lr": rate, "weight_decay": _WEIGHT_DECAY}]

    def contrasts(self, batch: TextGraph, k: int) -> tuple[Contrast, Contrast]:
        anchors = self(batch)
        negative = squared_distance(anchors, shuffle(anchors, k))
        event = skeleton_mean(anchors, batch.weight, batch.in_skeleton, batch.batch, batch.num_graphs)
        return (
            Contrast(squared_distance(anchors, event.index_select(0, batch.batch)), negative, batch.weight),
            Contrast(squared_distance(anchors, self.structure(batch)), negative, batch.weight),
        )


class ResidualEncoder(Encoder):
    """Starts as its input and learns two corrections, both zero at first: an MLP's, and one for each word."""

    def __init__(self, inputs: Tensor, dropout: float, rho: float, related_texts: int) -> None:
        super().__init__(inputs, dropout, rho)
        self.related_texts = related_texts
        width = inputs.shape[1]
        last = nn.Linear(width, width, bias=False)
        nn.init.zeros_(last.weight)
        self.mlp = nn.Sequential(nn.Linear(width, width), nn.ReLU(), last)
        self.words = nn.Parameter(torch.zeros_like(inputs))

    def forward(self, batch: TextGraph) -> Tensor:
        x = self.pooled(self.inputs, batch)
        return self.drop(x + self.mlp(x) + self.pooled(self.words, batch))

    def parameter_groups(self, rate: float) -> list[dict[str, Any]]:
        return [{"params": [self.words], "lr": rate}, {"params": self.mlp.parameters(), "lr": rate * _MLP_RATE}]

    @torch.no_grad()
    def begin_epoch(self, batches: Iterable[TextGraph]) -> None:
        """Work out every training text's event positive, which then stays fixed for the epoch."""
        skeletons, embeddings = [], []
        for batch in batches:
            h = self(batch)
            skeletons.append(skeleton_mean(h, batch.weight, batch.in_skeleton, batch.batch, batch.num_graphs))
            embeddings.append(text_mean(h, batch.weight, batch.batch, batch.num_graphs))
        related = min(self.related_texts, sum(map(len, embeddings)) // 10 + 1)  # in a tiny corpus, few are related
        self._event_positives = pool_related(torch.cat(skeletons), torch.cat(embeddings), related)

    def contrasts(self, batch: TextGraph, k: int) -> tuple[Contrast, Contrast]:
        h = self(batch)
        anchors = normalize(h)

        def contrast(positives: Tensor, weight: Tensor) -> Contrast:
            negatives = shuffle(positives, k)
            return Contrast(squared_distance(anchors, positives), squared_distance(anchors, negatives), weight)

        structure = normalize(neighbourhood(h * self.emphasis(batch), batch.edge_index))
        return (
            contrast(self._event_positives[batch.rows[batch.batch]], batch.weight),
            contrast(structure, batch.weight * (degree(batch.edge_index[0], len(h)) > 0)),
        )
