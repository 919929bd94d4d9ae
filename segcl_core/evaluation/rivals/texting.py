"""TextING (Zhang et al., 2020): a gated graph network on each text's own graph of words, and an attentive readout."""

from functools import partial

from torch import Tensor, nn
from torch_geometric.nn import GatedGraphConv

from segcl_core.evaluation.rivals.on_words import on_words
from segcl_core.evaluation.rivals.word_graphs import HIDDEN, WordGraphModel, WordGraphs

_STEPS = 2
_KEEP_BIAS = 2.0  # of the update gate, so that at first a word mostly keeps its own state


class TextING(WordGraphModel):
    def __init__(self, vectors: Tensor, classes: int) -> None:
        super().__init__(vectors, classes)
        self.encoder = nn.Linear(vectors.shape[1], HIDDEN)
        self.interaction = GatedGraphConv(HIDDEN, _STEPS, aggr="mean")
        nn.init.constant_(self.interaction.rnn.bias_ih[HIDDEN : 2 * HIDDEN], _KEEP_BIAS)
        self.attention, self.content = nn.Linear(HIDDEN, HIDDEN), nn.Linear(HIDDEN, HIDDEN)

    def forward(self, graphs: WordGraphs) -> Tensor:
        h = self.encoder(self.drop(self.words(graphs.word)))
        h = self.interaction(h, graphs.edge_index)
        h = self.attention(h).sigmoid() * self.content(h).tanh()
        return self.classify(graphs.readout(h.float()))


score = partial(on_words, TextING)
