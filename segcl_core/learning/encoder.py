"""What every encoder provides."""

from collections.abc import Iterable

import torch
from torch import Tensor
from torch.nn.functional import normalize

from segcl_core.config import Config
from segcl_core.features.batches import TextGraph, text_mean
from segcl_core.features.node_inputs import Inputs, NodeInputs
from segcl_core.learning.related_texts import add_related, related_count
from segcl_core.learning.segcl import Contrast, total_loss

SENTENCE_PART_LENGTH = {"en": 1.0, "zh": 0.5}  # against 1 for the rest; the usual Chinese encoder is the weaker one
_SENTENCE_BLENDING = 3  # times as much of the related texts as the rest takes


class Encoder(NodeInputs):
    """`forward` gives the anchors H, (nodes, dimensions)."""

    weight_decay = 0.0
    related_texts = 1  # how many nearest texts join in a text's embedding; 1 is the text alone

    def __init__(self, inputs: Inputs, config: Config) -> None:
        super().__init__(inputs)
        self.config = config
        self.width = config.dimensions + len(self.text_centre)  # of an embedding

    def arrange(self, batch: TextGraph) -> TextGraph:
        """The batch in the form that is quickest to read many times."""
        return batch

    def contrasts(self, batch: TextGraph, k: int) -> tuple[Contrast, Contrast]:
        """The event contrast and the structure contrast, with `k` negatives for each node."""
        raise NotImplementedError

    def step(self, batch: TextGraph) -> dict[str, Tensor]:
        """What a training step records. Its `total` is the loss to minimise."""
        contrasts = self.contrasts(batch, self.config.negatives)
        with torch.no_grad():
            active = [c.mean((c.negative - c.positive < self.config.eta).float().mean(dim=0)) for c in contrasts]
        return total_loss(*contrasts, self.config)._asdict() | {"active": (active[0] + active[1]) / 2}

    def begin_epoch(self, batches: Iterable[TextGraph]) -> None:
        """Called before each epoch with all training batches, in order and with dropout off."""

    def node_weight(self, batch: TextGraph) -> Tensor:
        """How much each node counts, in the losses and in the readout."""
        return batch.weight

    def readout(self, batch: TextGraph) -> Tensor:
        """A text's readout is the mean of its anchors."""
        return self.with_sentence_part(text_mean(self(batch), batch.weight, batch.batch, batch.num_graphs), batch)

    def with_sentence_part(self, readouts: Tensor, batch: TextGraph) -> Tensor:
        """A frozen sentence encoder's vector of each text, centred, follows the readout. Training never sees it."""
        if not len(self.text_centre):
            return readouts
        centred = text_mean(batch.states - self.text_centre, batch.weight, batch.batch, batch.num_graphs)
        return torch.cat([readouts, normalize(centred)], dim=1)

    def embedding(self, readouts: Tensor, nodes: Tensor, training_readouts: Tensor) -> Tensor:
        """From readouts to embeddings, on the CPU. The sentence part is blended with related texts of its own."""
        own, others = self.width - len(self.text_centre), training_readouts.view(-1, self.width)
        embeddings = self.own_embedding(readouts[:, :own], nodes, others[:, :own])
        if own == self.width:
            return embeddings
        related = related_count(self.related_texts, len(others))
        sentences = normalize(add_related(readouts[:, own:], nodes, others[:, own:], related, _SENTENCE_BLENDING))
        return torch.cat([normalize(embeddings), SENTENCE_PART_LENGTH[self.config.language] * sentences], dim=1)

    def own_embedding(self, readouts: Tensor, nodes: Tensor, training_readouts: Tensor) -> Tensor:
        """All but the sentence part. In the paper, a readout is the embedding."""
        return readouts

    def drop(self, h: Tensor) -> Tensor:
        return dropout(h, self.config.dropout) if self.training else h

    def rho(self, batch: TextGraph) -> Tensor:
        """ρ of Eq. 3 for each node: skeleton nodes weigh more in the messages that they send."""
        return torch.where(batch.in_skeleton, self.config.rho, 1.0)[:, None]


def dropout(h: Tensor, share: float) -> Tensor:
    """On a CPU, several times faster than torch's dropout, since one random number of 64 bits serves four entries."""
    if h.device.type != "cpu":  # Apple's GPUs cannot draw such numbers before torch 2.13
        return torch.nn.functional.dropout(h, share)
    bits = torch.empty(h.numel() // 4 + 1, dtype=torch.long, device=h.device).random_(-(2**63), None)
    kept = bits.view(torch.int16)[: h.numel()].view_as(h) >= round((share - 0.5) * 2**16)
    mask = kept.to(h.dtype).div_(1 - share)
    return h * mask if h.requires_grad else mask.mul_(h)
