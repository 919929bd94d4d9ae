"""A graph for each text, as TextING and TGNCL read it: a node for each distinct word, linked to the words near it."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch_geometric.nn import BatchNorm
from torch_geometric.utils import scatter, to_undirected

from segcl_core.evaluation.rivals.on_words import WordModel
from segcl_core.learning.encoder import dropout

HIDDEN, _DROPOUT = 96, 0.2


class WordGraphs(NamedTuple):
    word: Tensor  # (nodes,)
    text: Tensor  # (nodes,) the text that each node belongs to
    edge_index: Tensor  # (2, edges) both directions of each edge
    texts: int

    def readout(self, h: Tensor) -> Tensor:
        """A row for each text: the mean of its nodes, plus their maximum."""
        mean, most = (scatter(h, self.text, dim_size=self.texts, reduce=kind) for kind in ("mean", "max"))
        return mean + most


class WordGraphModel(WordModel):
    reads_stop_words = False
    window = 3  # words

    def __init__(self, vectors: Tensor, classes: int) -> None:
        super().__init__(vectors, classes)
        self.standardised, self.classifier = BatchNorm(HIDDEN, allow_single_element=True), nn.Linear(HIDDEN, classes)

    def classify(self, readouts: Tensor) -> Tensor:
        """All texts' readouts share a large offset. Without it, a few epochs are enough."""
        return self.classifier(self.drop(self.standardised(readouts)))

    def drop(self, h: Tensor) -> Tensor:
        return dropout(h, _DROPOUT) if self.training else h

    def collate(self, texts: Sequence[Tensor], device: torch.device) -> WordGraphs:
        words, size = torch.cat(list(texts)), self.words.num_embeddings
        text = torch.repeat_interleave(torch.tensor([len(own) for own in texts]))
        keys, node = (text * size + words).unique(return_inverse=True)
        pairs = [torch.stack([node[:-gap], node[gap:]])[:, text[:-gap] == text[gap:]] for gap in range(1, self.window)]
        edges = to_undirected(torch.cat(pairs, dim=1), num_nodes=len(keys))
        return WordGraphs((keys % size).to(device), (keys // size).to(device), edges.to(device), len(texts))
