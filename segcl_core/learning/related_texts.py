"""A text's nearest training texts, which join in its event positive and in its embedding. The paper has neither."""

import math

import torch
from torch import Tensor
from torch.nn.functional import normalize

from segcl_core.features.bags import neighbour_sums

MOST_SEARCHED = 20_000  # training texts; in a larger corpus, related texts are sought in random parts of this size
HALF_SHARE_NODES = 30  # a text with this many nodes adds half of its related texts' mean, and a longer text less
_TEXTS_PER_RELATED = 20
_QUERIES_AT_ONCE = 256
_OWN_SHARE = 0.5  # of a text's own embedding in its event positive, which keeps related texts from merging
_COPY = 0.999  # a cosine above this means the text itself, or a copy of it
_SLACK = 0.05  # keeps rounding errors from deciding among equally near texts


def related_count(most: int, texts: int) -> int:
    """A small corpus has few related texts: at most one for every 20."""
    return min(most, texts // _TEXTS_PER_RELATED + 1)


def pool_related(skeletons: Tensor, embeddings: Tensor, related: int) -> Tensor:
    """Eq. 4 across texts: each text's skeleton mean, averaged twice over its `related` nearest texts, itself included.

    If a text is pulled only towards its own skeleton, it is pushed away from other texts on the same topic.
    Both arguments and the result are (texts, dimensions).
    """
    pooled, own = (normalize(rows - rows.mean(dim=0)) for rows in (skeletons, embeddings))
    parts = torch.arange(len(own), device=own.device).tensor_split(math.ceil(len(own) / MOST_SEARCHED))
    neighbours = torch.cat([part[nearest(own[part], own[part], related)[1]] for part in parts])  # (texts, related)
    for _ in range(2):
        pooled = normalize(neighbour_sums(pooled, neighbours, pooled.new_ones(neighbours.shape)))
    return normalize(pooled + _OWN_SHARE * own)


def add_related(
    readouts: Tensor, nodes: Tensor, training_readouts: Tensor, related: int, strength: float = 1
) -> Tensor:
    """Add to each readout, in place, a weighted mean of its `related` nearest training readouts.

    A text with few `nodes` adds the most, and a text with none adds nothing. A neighbour's weight is how much nearer
    it is than the last neighbour, so the result changes smoothly with the text. No text is its own neighbour, so
    training texts and new texts are treated alike.
    """
    if related < 2:
        return readouts
    training_readouts = training_readouts.float()
    centre = training_readouts.mean(dim=0)
    cosines, neighbours = nearest(normalize(readouts - centre), normalize(training_readouts - centre), related, _COPY)
    weights = cosines - cosines[:, -1:]
    share = strength * (nodes > 0) * HALF_SHARE_NODES / (HALF_SHARE_NODES + nodes)
    weights = share[:, None] * weights / (weights.sum(dim=1, keepdim=True) + _SLACK)
    return readouts.add_(neighbour_sums(training_readouts, neighbours, weights))


def nearest(queries: Tensor, points: Tensor, k: int, highest: float = math.inf) -> tuple[Tensor, Tensor]:
    """The cosines and the rows of each query's `k` nearest points, leaving out those with a cosine above `highest`."""
    # All memory is taken at the start. Small results between large blocks would keep the blocks from being reused.
    values, rows = queries.new_empty(len(queries), k), queries.new_empty(len(queries), k, dtype=torch.long)
    block = queries.new_empty(min(len(queries), _QUERIES_AT_ONCE), len(points))
    for part, *found in zip(*(each.split(_QUERIES_AT_ONCE) for each in (queries, values, rows)), strict=True):
        cosines = torch.mm(part, points.T, out=block[: len(part)])  # all are unit vectors
        if highest < math.inf:
            cosines.masked_fill_(cosines > highest, -1)
        torch.topk(cosines, k, out=found)
    return values, rows
