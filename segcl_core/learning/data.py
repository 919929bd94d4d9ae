"""A graph as the model takes it."""

from typing import Any

from torch import Tensor
from torch_geometric.data import Data


class TextGraph(Data):
    """One text's graph or, after PyG's batching, several side by side. Every node has at least one word."""

    word: Tensor  # (entries,) a word's row in the vocabulary, sorted by node
    word_share: Tensor  # (entries,) its weight in its node; a node's shares add up to 1
    word_count: Tensor  # (nodes,) how many entries each node has
    weight: Tensor  # (nodes,) the node's weight in the loss and the readout
    in_skeleton: Tensor  # (nodes,) bool
    edge_index: Tensor  # (2, edges) both directions of each edge
    batch: Any  # (nodes,) in a batch, the text that each node belongs to
