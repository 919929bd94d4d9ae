"""The losses before the trainer averages them over a batch."""

from torch import Tensor

from segcl_core.config import Config
from segcl_core.learning.encoders import Contrast
from segcl_core.learning.losses import Losses, total_loss, triplet_loss, upper_bound_loss


def node_losses(event: Contrast, structure: Contrast, config: Config) -> Losses:
    """For each node, what `losses_of` gives if that node alone counts."""
    eta, theta = config.eta, config.theta
    margins = [triplet_loss(c.positive, c.negative, eta) * (c.weight > 0) for c in (event, structure)]
    bounds = [upper_bound_loss(c.positive, c.negative, eta, theta) * (c.weight > 0) for c in (event, structure)]
    upper = (bounds[0] + bounds[1]) / 2
    return total_loss(margins[0], margins[1], upper, config.w_event, config.w_structure, config.w_upper)


def negative_losses(contrast: Contrast, node: int, config: Config) -> tuple[Tensor, Tensor]:
    """What each of a node's negatives costs by lying too close, and by lying too far. Both are (k,)."""
    positive, negatives = contrast.positive[node], contrast.negative[None, :, node]
    eta, theta = config.eta, config.theta
    return triplet_loss(positive, negatives, eta), upper_bound_loss(positive, negatives, eta, theta)
