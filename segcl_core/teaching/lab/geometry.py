"""What the lab shows of an encoder as it trains. Every method is measured in the same way."""

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.linalg import orthogonal_procrustes
from sklearn.linear_model import LogisticRegression
from torch import Tensor
from torch.nn.functional import normalize

from segcl_core.evaluation.measures import Scores, alignment, uniformity
from segcl_core.evaluation.task import Task
from segcl_core.features.batches import text_mean
from segcl_core.learning.seeding import seeded
from segcl_core.methods.composed import Composed
from segcl_core.methods.views import DropEdges, MaskFeatures, two_copies
from segcl_core.support.sampling import sample_rows
from segcl_core.teaching.lab.data import LabData

Rows = NDArray[np.float32]


_MOST_COMPARED = 600  # points, for uniformity


def measure(model: Composed, data: LabData) -> tuple[Rows, Scores]:
    """The embeddings at length 1, and their measures. They are not centred, because that would hide a collapse."""
    graphs = model.graphs(data.whole)
    h = model.encoder(graphs.x, graphs.edge_index)
    if data.has_events:
        is_odd = torch.arange(len(h)) % 2
        z, first, second = (text_mean(h, graphs.weight * n, graphs.text, graphs.texts) for n in (1, is_odd, 1 - is_odd))
    else:
        with seeded(0):
            copies = two_copies(graphs, [DropEdges(), MaskFeatures()])
        z, (first, second) = h, (model.encoder(copy.x, copy.edge_index) for copy in copies)
    unit = normalize(z).numpy()
    scores = {
        "alignment": alignment(first.numpy(), second.numpy()),
        "uniformity": uniformity(unit[sample_rows(len(unit), _MOST_COMPARED)]),
        "rank": effective_rank(unit),
        "smoothness": smoothness(h, graphs.edge_index),
    }
    return unit, scores | ({"probe": linear_probe(unit, data.task)} if data.task else {})


def effective_rank(z: Rows) -> float:
    """Roy and Vetterli (2007): exp of the entropy of the singular values, taken as shares of their sum."""
    values = np.linalg.svd(z, compute_uv=False)
    shares = values[values > 0] / values.sum()
    return float(np.exp(-(shares * np.log(shares)).sum()))


def smoothness(h: Tensor, edge_index: Tensor) -> float:
    """The mean cosine of two linked nodes, after the mean of all nodes is subtracted."""
    source, target = normalize(h - h.mean(dim=0))[edge_index]
    return float((source * target).sum() / max(1, len(source)))


def linear_probe(z: Rows, task: Task) -> float:
    """The test accuracy in percent of a logistic regression on frozen embeddings, at length 1."""
    z = normalize(torch.from_numpy(z)).numpy()
    classifier = LogisticRegression(C=5, max_iter=1000).fit(z[task.train], task.labels[task.train])
    return 100 * classifier.score(z[task.test], task.labels[task.test])


def in_the_plane(z: Rows, before: Rows | None) -> Rows:
    """The two leading principal axes, turned to match the picture `before`. They are never rescaled."""
    centred = z - z.mean(axis=0)
    points = centred @ np.linalg.svd(centred, full_matrices=False)[2][:2].T
    return points if before is None else points @ orthogonal_procrustes(points, before)[0]
