"""A graph as the model takes it."""

from collections.abc import Iterator, Sequence
from typing import Any

import torch
from torch import Tensor
from torch_geometric.data import Batch, Data


class TextGraph(Data):
    """One text's graph or, after PyG's batching, several side by side. Every node has at least one word."""

    word: Tensor  # (entries,) a word's row in the vocabulary, sorted by node
    word_share: Tensor  # (entries,) its weight in its node; a node's shares add up to 1
    word_count: Tensor  # (nodes,) how many entries each node has
    weight: Tensor  # (nodes,) the node's weight in the loss and the readout
    in_skeleton: Tensor  # (nodes,) bool
    edge_index: Tensor  # (2, edges) both directions of each edge

    # Only in a batch:
    batch: Any  # (nodes,) the text that each node belongs to
    rows: Tensor  # (texts,) each text's place among all that were batched


def batches(
    graphs: Sequence[TextGraph], size: int, device: torch.device, shuffled: bool = False
) -> Iterator[TextGraph]:
    for rows in (torch.randperm if shuffled else torch.arange)(len(graphs)).split(size):
        batch = Batch.from_data_list([graphs[row] for row in rows.tolist()])
        batch.rows = rows
        yield batch.to(device)
