"""A learned vector for each word. This is the whole encoder in model version 1, and the base of `roles.py`."""

from collections.abc import Iterable

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from segcl_core.config import Config
from segcl_core.features.batches import TextGraph, text_mean
from segcl_core.features.node_inputs import Inputs
from segcl_core.learning.encoders.base import Encoder
from segcl_core.learning.encoders.products import shuffled_products
from segcl_core.learning.encoders.word_sums import word_sums
from segcl_core.learning.related_texts import add_related, pool_related, related_count
from segcl_core.learning.segcl import Contrast, degree, neighbourhood, shuffle, skeleton_mean

_LEARNED_WEIGHT = 0.5  # in an embedding, against 1 for the fixed part
_MIXING_RATE = 0.1  # slows the learning of `mixing`, because every node changes that one matrix


class TableEncoder(Encoder):
    """A word's vector starts as the first axes of its input, so even the untrained encoder knows topics."""

    def __init__(self, inputs: Inputs, config: Config) -> None:
        super().__init__(inputs, config)
        self.width = config.dimensions + config.input_dimensions
        self.fixed_dimensions = config.input_dimensions
        self.related_texts = config.related_texts
        self.words = nn.Parameter(self.inputs[:, : config.dimensions].clone())
        self.mixing = nn.Parameter(torch.zeros(len(self.centre), config.dimensions)) if len(self.centre) else None

    def forward(self, batch: TextGraph) -> Tensor:
        h = self.with_states(word_sums(self.words, batch), batch)
        if self.mixing is not None:  # training also changes the projection of a sentence encoder's states
            h = h + (batch.states - self.centre) @ (_MIXING_RATE * self.mixing)
        return self.drop(h)

    def structure(self, h: Tensor, batch: TextGraph) -> Tensor:
        """Eq. 3 without weights of its own: the neighbours' anchors."""
        return neighbourhood(h * self.rho(batch), batch.edge_index)

    def readout(self, batch: TextGraph) -> Tensor:
        """The mean anchor holds a text's topic. What the inputs give follows it, and keeps the text's detail."""
        if not hasattr(batch, "fixed_readout"):  # kept with the batch, since training does not change it
            batch.fixed_readout = self.fixed_readout(batch)
        learned = text_mean(self(batch), self.node_weight(batch), batch.batch, batch.num_graphs)
        return torch.cat([_LEARNED_WEIGHT * normalize(learned), batch.fixed_readout], dim=1)

    def fixed_readout(self, batch: TextGraph) -> Tensor:
        return normalize(self.mean_input(batch, self.node_weight(batch), self.inputs)[:, : self.fixed_dimensions])

    def embedding(self, readouts: Tensor, nodes: Tensor, training_readouts: Tensor) -> Tensor:
        return add_related(
            readouts, nodes, training_readouts, related_count(self.related_texts, len(training_readouts))
        )

    @torch.no_grad()
    def begin_epoch(self, batches: Iterable[TextGraph]) -> None:
        """Compute the event positive of every training text. It stays fixed during the epoch."""
        skeletons, embeddings = [], []
        for batch in batches:
            h, weight = self(batch), self.node_weight(batch)
            skeletons.append(skeleton_mean(h, weight, batch.in_skeleton, batch.batch, batch.num_graphs))
            embeddings.append(text_mean(h, weight, batch.batch, batch.num_graphs))
        related = related_count(self.related_texts, sum(map(len, embeddings)))
        self._event_positives = pool_related(torch.cat(skeletons), torch.cat(embeddings), related)

    def contrasts(self, batch: TextGraph, k: int) -> tuple[Contrast, Contrast]:
        """The distances are between unit vectors. A node's negatives are other nodes' positives."""
        h, weight = self(batch), self.node_weight(batch)
        nodes = torch.arange(len(h), device=h.device)
        orders = torch.cat([nodes[None], sources := shuffle(nodes, k)])
        events, structure = self._event_positives[batch.rows], self.structure(h, batch)
        products, h_squared, structure_squared = shuffled_products(h, structure, orders)

        def contrast(products: Tensor, positives: Tensor, squared: Tensor, rows: Tensor, weight: Tensor) -> Contrast:
            distances = _unit_distances(products, h_squared, squared.index_select(0, rows.flatten()).view_as(rows))
            shown = () if self.training else (normalize(h), normalize(positives.detach())[rows[0]])
            return Contrast(distances[0], distances[1:], weight, sources, *shown)

        texts, has_neighbour = batch.batch[orders], degree(batch.edge_index[1], h) > 0
        return (
            contrast((h @ events.T).gather(1, texts.T).T, events, events.square().sum(dim=1), texts, weight),
            contrast(products, structure, structure_squared, orders, weight * has_neighbour),
        )


def _unit_distances(products: Tensor, a_squared: Tensor, b_squared: Tensor) -> Tensor:
    """|a − b|² after both are scaled to length 1, from a·b, |a|² and |b|². A zero vector stays zero."""
    a, b = a_squared.clamp(min=1e-12), b_squared.clamp(min=1e-12)
    return (a_squared / a + b_squared / b).detach() - 2 * products * a.rsqrt() * b.rsqrt()
