"""The encoder of section 3.3: a sigmoid MLP for the anchors, and a two-layer GCN for the structure positives."""

import torch
from torch import Tensor, nn
from torch.nn.functional import leaky_relu

from segcl_core.config import Config
from segcl_core.features.batches import TextGraph
from segcl_core.features.node_inputs import Inputs
from segcl_core.learning.encoder import Encoder
from segcl_core.learning.kernels import shuffled_products
from segcl_core.learning.segcl import Contrast, gcn_layer, mlp_layer, shuffle, skeleton_mean, squared_distance


class PaperEncoder(Encoder):
    """Anchors and positives are centred on 0 and scaled by 4 · dimensions^-¼.

    The paper leaves the scale of its distance open. With a smaller one, only saturated sigmoids can meet η.
    """

    weight_decay = 1e-4  # the top of the range in section 4.3

    def __init__(self, inputs: Inputs, config: Config, scale: float | None = None, middle: float = 0.5) -> None:
        super().__init__(inputs, config)
        widths = (self.inputs.shape[1], self.width)
        self.mlp = nn.ModuleList(nn.Linear(width, self.width) for width in widths)
        self.gcn = nn.ModuleList(nn.Linear(width, 2 * self.width, bias=False) for width in widths)
        self.scale, self.middle = scale or 4 * self.width**-0.25, middle
        # Orthogonal weights keep the inputs' directions apart. A gain of 4 undoes the first sigmoid's slope of ¼.
        for layer, gain in zip(self.mlp, (1, 4), strict=True):
            nn.init.orthogonal_(layer.get_parameter("weight"), gain)
            nn.init.zeros_(layer.get_parameter("bias"))

    def forward(self, batch: TextGraph) -> Tensor:
        return self.anchors(self.drop(self.pooled(self.inputs, batch)))

    def anchors(self, x: Tensor) -> Tensor:
        """Eq. 1, twice. Subtracting ½ from the hidden layer only changes the next layer's bias."""
        hidden = mlp_layer(x, self.mlp[0]) - 0.5
        return self.scale * (mlp_layer(self.drop(hidden), self.mlp[1]) - self.middle)

    def structure(self, x: Tensor, batch: TextGraph) -> Tensor:
        """Eq. 3, twice. The last σ is a sigmoid, so that an anchor can reach its positive."""
        hidden = leaky_relu(gcn_layer(x, self.gcn[0], self.rho(batch), batch.edge_index))
        last = gcn_layer(self.drop(hidden), self.gcn[1], self.rho(batch), batch.edge_index)
        return self.scale * (last.sigmoid() - self.middle)

    def contrasts(self, batch: TextGraph, k: int) -> tuple[Contrast, Contrast]:
        x = self.drop(self.pooled(self.inputs, batch))
        anchors = self.anchors(x)
        sources = shuffle(torch.arange(len(x), device=x.device), k)
        products, squared, _ = shuffled_products(anchors, anchors, sources)
        negative = squared + squared.index_select(0, sources.flatten()).view_as(sources) - 2 * products  # |a − b|²
        skeletons = skeleton_mean(anchors, batch.weight, batch.in_skeleton, batch.batch, batch.num_graphs)
        event, structure = skeletons.index_select(0, batch.batch), self.structure(x, batch)
        return (
            Contrast(squared_distance(anchors, event), negative, batch.weight, sources, anchors, event),
            Contrast(squared_distance(anchors, structure), negative, batch.weight, sources, anchors, structure),
        )
