"""The fixed input vector of each node."""

from typing import NamedTuple, Self

import torch
from torch import Tensor, nn

from segcl_core.features.bags import bag_sums, group_sums
from segcl_core.features.batches import TextGraph, text_mean


class Inputs(NamedTuple):
    """A node's input is the mean of its words' rows.

    A `contextual` run of format 1 or 2 adds (the node's state − `centre`) × `projection`. Elsewhere, those are empty.
    """

    words: Tensor  # (vocabulary, width)
    centre: Tensor  # (state width,)
    projection: Tensor  # (state width, width)
    role_weights: Tensor = torch.empty(0)  # see `importance.WEIGHT_NAMES`; empty if the encoder reads no roles
    text_centre: Tensor = torch.empty(0)  # the mean text of a sentence encoder; empty without one

    @classmethod
    def of_words(cls, words: Tensor) -> Self:
        return cls(words.half(), torch.empty(0).half(), torch.empty(0, words.shape[1]).half())


class NodeInputs(nn.Module):
    """The fixed input of each node. These tables are not trained, and are not part of `state_dict`."""

    inputs: Tensor
    centre: Tensor
    projection: Tensor
    role_weights: Tensor
    text_centre: Tensor

    def __init__(self, inputs: Inputs) -> None:
        super().__init__()
        for name, tensor in zip(("inputs", *Inputs._fields[1:]), inputs, strict=True):
            self.register_buffer(name, tensor.float(), persistent=False)

    def fixed_inputs(self) -> Inputs:
        return Inputs(self.inputs, self.centre, self.projection, self.role_weights, self.text_centre)

    def pooled(self, table: Tensor, batch: TextGraph) -> Tensor:
        """For each node, the weighted mean of its words' rows, plus its projected state if it has one."""
        offsets = batch.word_count.cumsum(0) - batch.word_count
        return self.with_states(bag_sums(table, batch.word, offsets, batch.word_share), batch)

    def with_states(self, x: Tensor, batch: TextGraph) -> Tensor:
        return x + (batch.states - self.centre) @ self.projection[:, : x.shape[1]] if len(self.centre) else x

    def mean_input(self, batch: TextGraph, weight: Tensor, table: Tensor) -> Tensor:
        """The `text_mean` of `pooled`. Summing the words of a text directly is much faster."""
        text, texts = batch.batch, batch.num_graphs
        share = weight / group_sums(weight, text, texts).clamp(min=1e-9)[text]
        entries, of_words = group_sums(batch.word_count, text, texts), len(batch.word)
        weights = share.repeat_interleave(batch.word_count, output_size=of_words) * batch.word_share
        x = bag_sums(table, batch.word, entries.cumsum(0) - entries, weights)
        if not len(self.centre):
            return x
        return x + text_mean(batch.states - self.centre, weight, text, texts) @ self.projection[:, : x.shape[1]]
