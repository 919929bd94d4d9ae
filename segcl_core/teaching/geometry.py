"""What the lab shows of an encoder after each epoch. Every method is measured in the same way, on undamaged graphs."""

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.linalg import orthogonal_procrustes
from sklearn.linear_model import LogisticRegression
from torch import Tensor
from torch.nn.functional import normalize

from segcl_core.evaluation.measures import Scores, alignment, uniformity
from segcl_core.evaluation.task import Task
from segcl_core.features.batches import TextGraph, text_mean

Rows = NDArray[np.float32]


def embeddings(h: Tensor, batch: TextGraph, counted: Tensor | int = 1) -> Rows:
    """Each text's mean node, at length 1. It is not centred, because that would hide a collapse."""
    return normalize(text_mean(h, batch.weight * counted, batch.batch, batch.num_graphs)).numpy()


def measure(h: Tensor, batch: TextGraph, task: Task) -> Scores:
    z, is_odd = embeddings(h, batch), torch.arange(len(h)) % 2
    return {
        "alignment": alignment(embeddings(h, batch, is_odd), embeddings(h, batch, 1 - is_odd)),
        "uniformity": uniformity(z),
        "rank": effective_rank(z),
        "smoothness": smoothness(h, batch.edge_index),
        "probe": linear_probe(z, task),
    }


def effective_rank(z: Rows) -> float:
    """Roy and Vetterli (2007): exp of the entropy of the singular values, taken as shares of their sum."""
    values = np.linalg.svd(z, compute_uv=False)
    shares = values[values > 0] / values.sum()
    return float(np.exp(-(shares * np.log(shares)).sum()))


def smoothness(h: Tensor, edge_index: Tensor) -> float:
    """The mean cosine of two linked nodes, after the mean of all nodes is subtracted."""
    source, target = normalize(h - h.mean(dim=0))[edge_index]
    return float((source * target).sum(dim=1).mean())


def linear_probe(z: Rows, task: Task) -> float:
    """The test accuracy in percent of a logistic regression on frozen embeddings."""
    classifier = LogisticRegression(C=5, max_iter=1000).fit(z[task.train], task.labels[task.train])
    return 100 * classifier.score(z[task.test], task.labels[task.test])


def in_the_plane(z: Rows, before: Rows | None) -> Rows:
    """The two leading principal axes, turned to match the picture `before`. They are never rescaled."""
    centred = z - z.mean(axis=0)
    points = centred @ np.linalg.svd(centred, full_matrices=False)[2][:2].T
    return points if before is None else points @ orthogonal_procrustes(points, before)[0]
