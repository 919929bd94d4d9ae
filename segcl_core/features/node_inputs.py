"""The fixed input vector of each node."""

from typing import NamedTuple, Self

import torch
from torch import Tensor, nn

from segcl_core.features.bags import bag_sums
from segcl_core.features.batches import TextGraph


class Inputs(NamedTuple):
    """A node's input is the mean of its words' rows, plus (its state − `centre`) × `projection`."""

    words: Tensor  # (vocabulary, width)
    centre: Tensor  # (state width,) empty without a sentence encoder
    projection: Tensor  # (state width, width)
    role_weights: Tensor = torch.empty(0)  # see `importance.WEIGHT_NAMES`; empty if the encoder reads no roles

    @classmethod
    def of_words(cls, words: Tensor) -> Self:
        return cls(words.half(), torch.empty(0).half(), torch.empty(0, words.shape[1]).half())


class NodeInputs(nn.Module):
    """The fixed input of each node. These tables are not trained, and are not part of `state_dict`."""

    inputs: Tensor
    centre: Tensor
    projection: Tensor
    role_weights: Tensor

    def __init__(self, inputs: Inputs) -> None:
        super().__init__()
        for name, tensor in zip(("inputs", *Inputs._fields[1:]), inputs, strict=True):
            self.register_buffer(name, tensor.float(), persistent=False)

    def fixed_inputs(self) -> Inputs:
        return Inputs(self.inputs, self.centre, self.projection, self.role_weights)

    def pooled(self, table: Tensor, batch: TextGraph) -> Tensor:
        """For each node, the weighted mean of its words' rows, plus its projected state if it has one."""
        offsets = batch.word_count.cumsum(0) - batch.word_count
        x = bag_sums(table, batch.word, offsets, batch.word_share)
        return x + (batch.states - self.centre) @ self.projection[:, : x.shape[1]] if len(self.centre) else x
