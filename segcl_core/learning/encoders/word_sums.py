"""Each node's weighted sum of its words' vectors. Torch's own gradient sorts the words of a batch at every step."""

from typing import Any

import torch
from torch import Tensor

from segcl_core.features.bags import bag_sums
from segcl_core.features.batches import TextGraph


def word_sums(table: Tensor, batch: TextGraph) -> Tensor:
    return _WordSums.apply(table, batch)


class _WordSums(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, table: Tensor, batch: TextGraph) -> Tensor:
        context.batch, context.words = batch, len(table)
        return bag_sums(table.detach(), batch.word, batch.word_count.cumsum(0) - batch.word_count, batch.word_share)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        batch = context.batch
        if not hasattr(batch, "by_word"):  # kept with the batch, since every epoch reads it again
            words, order = batch.word.int().sort(stable=True)
            nodes = torch.repeat_interleave(batch.word_count, output_size=len(words))
            batch.by_word = words, nodes[order].int(), batch.word_share[order]
        words, nodes, shares = batch.by_word
        counts = words.new_zeros(context.words).index_add_(0, words, torch.ones_like(words))
        return bag_sums(gradient.contiguous(), nodes, counts.cumsum(0, dtype=nodes.dtype) - counts, shares), None
