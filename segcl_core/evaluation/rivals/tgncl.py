"""TGNCL (Li, Wang, Wang and Wang): a graph network on each text's graph of words, with a contrastive regulariser."""

from functools import partial

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize
from torch_geometric.nn import SimpleConv
from torch_geometric.utils import dropout_edge, dropout_node

from segcl_core.evaluation.rivals.on_words import on_words
from segcl_core.evaluation.rivals.word_graphs import HIDDEN, WordGraphModel, WordGraphs

_DROPPED, _TEMPERATURE = 0.2, 0.5


class TGNCL(WordGraphModel):
    window = 2  # neighbouring words
    contrast_weight = 0.1

    def __init__(self, vectors: Tensor, classes: int) -> None:
        super().__init__(vectors, classes)
        self.encoder = nn.Linear(vectors.shape[1], 2 * HIDDEN)  # what a word keeps, and what it sends
        self.neighbours = SimpleConv("mean")

    def forward(self, graphs: WordGraphs) -> Tensor:
        return self.classify(self.embed(self.encode(graphs), graphs))

    def loss(self, batch: WordGraphs, labels: Tensor) -> Tensor:
        x = self.encode(batch)
        logits = self.classify(self.embed(x, batch))
        return cross_entropy(logits, labels) + self.contrast_weight * self.contrast(x, batch)

    def encode(self, graphs: WordGraphs) -> Tensor:
        return self.encoder(self.drop(self.words(graphs.word))).float()

    def embed(self, x: Tensor, graphs: WordGraphs) -> Tensor:
        kept, sent = x.chunk(2, dim=1)
        return graphs.readout((kept + self.neighbours(sent.contiguous(), graphs.edge_index)).relu())

    def contrast(self, x: Tensor, graphs: WordGraphs) -> Tensor:
        """InfoNCE between two copies of each graph: one has lost some words, and the other some edges."""
        edges, _, is_kept = dropout_node(graphs.edge_index, _DROPPED, len(x), relabel_nodes=True)
        fewer_words = self.embed(x[is_kept], graphs._replace(text=graphs.text[is_kept], edge_index=edges))
        fewer_edges = self.embed(x, graphs._replace(edge_index=dropout_edge(graphs.edge_index, _DROPPED)[0]))
        scores = normalize(fewer_words) @ normalize(fewer_edges).T / _TEMPERATURE
        own = torch.arange(len(scores), device=x.device)
        return (cross_entropy(scores, own) + cross_entropy(scores.T, own)) / 2


score = partial(on_words, TGNCL)
