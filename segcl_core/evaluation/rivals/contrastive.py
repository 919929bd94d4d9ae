"""The rivals that are made of the lab's parts, as `methods.method.METHODS` names them.

- DGI (Veličković et al., 2019) learns to tell a text's real nodes from corrupted ones. Each text has a summary; in PyG,
  a batch has one.
- In GRACE (Zhu et al., 2020), a node should be nearer to itself in a second damaged copy than to other nodes. Its paper
  takes every other node as a negative. Here they come from a random group of at most 256 nodes.
- In GraphCL (You et al., 2020), two copies of a text's graph with nodes and edges dropped should be nearer to each
  other than to those of other texts. The SE-GCL paper argues against this.
- BGRL (Thakoor et al., 2022) predicts what a moving average of the encoder makes of a second damaged copy. The
  average's decay stays at 0.99; its paper raises it to 1 over thousands of steps.
"""

from functools import partial

from torch import Tensor

from segcl_core.config import Config
from segcl_core.evaluation.rivals.on_graphs import Network, graph_epoch, unsupervised
from segcl_core.features.node_inputs import Inputs
from segcl_core.methods.composed import Composed
from segcl_core.methods.gcn import GCN
from segcl_core.methods.method import METHODS, Method


def network_of(method: Method, hidden: int = 256, batch_norm: bool = False) -> Network:
    def build(inputs: Inputs, config: Config, labels: Tensor) -> Composed:
        network = GCN(inputs.words.shape[1], hidden, method.depth, batch_norm)
        return Composed(inputs, config, network, method.build_views(), method.build_objective(hidden), method.level)

    return build


DGI = network_of(METHODS["DGI"], hidden=512)
dgi, time_epoch = partial(unsupervised, DGI), partial(graph_epoch, DGI)
grace = partial(unsupervised, network_of(METHODS["GRACE"]))
graphcl = partial(unsupervised, network_of(METHODS["GraphCL"]))
bgrl = partial(unsupervised, network_of(METHODS["BGRL"], batch_norm=True))
