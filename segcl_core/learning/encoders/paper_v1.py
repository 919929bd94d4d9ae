"""The `paper` encoder of model version 1, for the runs that were made with it.

Its anchors lie between 0 and 1, and its structure positives do not. So training makes its embeddings collapse.
"""

from torch import Tensor
from torch.nn.functional import leaky_relu

from segcl_core.features.batches import TextGraph
from segcl_core.learning.encoders.paper import PaperEncoder
from segcl_core.learning.segcl import mlp_layer


class PaperEncoderV1(PaperEncoder):
    weight_decay = 1e-6

    def reset_anchor_weights(self) -> None:
        """Keep torch's own start."""

    def anchors(self, x: Tensor) -> Tensor:
        return mlp_layer(self.drop(mlp_layer(x, self.mlp[0])), self.mlp[1])

    def structure(self, x: Tensor, batch: TextGraph) -> Tensor:
        return leaky_relu(self.convolve(x, batch))
