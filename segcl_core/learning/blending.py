"""The last step of the readout: a text borrows from the training texts that are most like it."""

import torch
from torch import Tensor
from torch.nn.functional import embedding_bag, normalize

MOST_REMEMBERED = 20_000  # training texts; a larger corpus is sampled
_BORROWED = 0.5  # against 1 for the text's own readout
_SAME = 0.999  # a cosine above this is the text itself, or a copy
_SLACK = 0.05  # so that rounding does not decide among equally near texts


def blended(readouts: Tensor, remembered: Tensor, related: int) -> Tensor:
    """Add to each row a mean of its `related` nearest `remembered` rows, in place. Rows of zeros stay so.

    A neighbour weighs by how much nearer it is than the last, so the result moves smoothly with the text. No text is
    its own neighbour, so training texts and new ones are treated alike.
    """
    if related < 2:
        return readouts
    remembered = remembered.float()
    centre = remembered.mean(dim=0)
    directions = normalize(remembered - centre)
    for rows in readouts.split(1024):
        cosines = normalize(rows - centre) @ directions.T
        cosines, nearest = torch.where(cosines > _SAME, -1, cosines).topk(related)
        weights = (cosines - cosines[:, -1:]) * rows.any(dim=1, keepdim=True)
        shares = weights / (weights.sum(dim=1, keepdim=True) + _SLACK)
        rows += _BORROWED * embedding_bag(nearest, remembered, mode="sum", per_sample_weights=shares)
    return readouts
