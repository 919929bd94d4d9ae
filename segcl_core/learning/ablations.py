"""Ablations: replace the skeleton or the edges, to measure how much they contribute."""

import torch
from torch import Tensor

from segcl_core.config import Config
from segcl_core.features.bags import group_sums
from segcl_core.features.batches import TextGraph

_PRIME = 2**31 - 1


def ablated(batch: TextGraph, config: Config) -> TextGraph:
    """Random nodes or edges come from shuffling each text's nodes, so their number and types stay the same."""
    if config.skeleton == "all":
        batch.in_skeleton = torch.ones_like(batch.in_skeleton)
    if config.skeleton == "random":
        batch.in_skeleton = batch.in_skeleton[_shuffled_nodes(batch, config.seed)]
    if config.edges == "random":
        batch.edge_index = _shuffled_nodes(batch, config.seed + 1)[batch.edge_index]
    return batch


def _shuffled_nodes(batch: TextGraph, seed: int) -> Tensor:
    """Shuffle within each text, by a hash of its words. So a text gets the same shuffle in every batch."""
    text = batch.batch
    word_sums = group_sums(batch.word, text[torch.repeat_interleave(batch.word_count)], batch.num_graphs)
    keys = torch.arange(len(text)) - torch.searchsorted(text, text)  # each node's position in its text
    for salt in (word_sums[text], seed, 1, 2):
        keys = (keys * 48271 + salt + 1) % _PRIME
        keys = keys * keys % _PRIME
    return (text * _PRIME + keys).argsort(stable=True)
