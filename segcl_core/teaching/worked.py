"""The small model's numbers for each node of the excerpt. Each is computed from rounded numbers, and then rounded.

Vectors have two decimals, and other numbers three. So working from the printed numbers gives each last digit.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from segcl_core.config import Config
from segcl_core.learning import segcl
from segcl_core.learning.seeding import seeded
from segcl_core.pipeline.article import Inspection
from segcl_core.runs.run import Run
from segcl_core.teaching.rounding import rounded
from segcl_core.teaching.small_model import Batch, Numbers, SmallModel, small_model


@dataclass(frozen=True)
class WorkedLosses:
    """An axis of length 2 holds the event positive, and then the structure positive."""

    positive: Numbers  # (2, nodes) d⁺
    negative: Numbers  # (2, k, nodes) d⁻
    has_positive: NDArray[np.bool_]  # (2, nodes); always true in the small model
    near: Numbers  # (2, k, nodes) max(d⁺ − d⁻ + η, 0)
    far: Numbers  # (2, k, nodes) max(d⁻ − d⁺ − η − θ, 0)
    event: Numbers  # (nodes,) ζₑ
    structure: Numbers  # (nodes,) ζₛ
    upper: Numbers  # (nodes,) ζᵤ
    total: Numbers  # (nodes,) ζ


@dataclass(frozen=True)
class Worked:
    """Each array has a row for each node of the excerpt, unless its comment says otherwise."""

    model: SmallModel
    # Step 4
    words: list[list[str]]
    e: list[Numbers]  # for each node, its words' vectors
    x: Numbers
    a: Numbers  # x·W + b
    h: Numbers
    # Step 5
    skeleton: list[int]  # all nodes, if the excerpt has no skeleton
    h_event: Numbers  # (dimensions,)
    adjacency: Numbers  # (nodes, nodes) A
    normalised: Numbers  # (nodes, nodes) Ã
    rho: Numbers
    m: Numbers  # the mean of the neighbours' x
    u: Numbers  # Ã·ρ·[x, m]
    uv: Numbers  # u·V
    h_structure: Numbers
    # Step 6. The batch is the excerpt's nodes, and then those of `model.batch`.
    sources: NDArray[np.int64]  # (k, nodes) the row of the batch that each negative came from
    x_negative: Numbers  # (k, nodes, dimensions)
    h_negative: Numbers  # (k, nodes, dimensions)
    # Steps 5 to 7
    losses: WorkedLosses
    # Step 8
    z: Numbers  # (dimensions,)
    z_texts: Numbers  # (texts, dimensions) of `model.documents`
    d_texts: Numbers  # (texts,) their squared distances from z


def work(run: Run, inspection: Inspection, config: Config, shuffle: int) -> Worked:
    model, graph = small_model(run), inspection.graph
    own, nodes = Batch.of([graph], [inspection.skeleton.nodes], model.vectors), len(graph.nodes)
    words = [model.vectors.words(node) for node in graph.nodes]
    x = own.x.numpy()

    x_batch = np.concatenate([x, model.batch.x])
    a_batch = rounded(x_batch @ model.w + model.b, 2)
    h_batch = _sigmoid(a_batch)
    h = h_batch[:nodes]

    h_event = rounded(segcl.skeleton_mean(_tensor(h), torch.ones(nodes), own.in_skeleton, own.text, 1)[0], 2)
    normalised = rounded(segcl.neighbourhood(_tensor(np.eye(nodes)), own.edge_index, self_loops=True), 3)
    adjacency = np.zeros((nodes, nodes))
    adjacency[*own.edge_index.numpy()] = 1
    m = rounded(adjacency @ x / adjacency.sum(axis=1, keepdims=True).clip(min=1), 2)
    u = rounded(normalised @ (own.rho.numpy() * np.hstack([x, m])), 2)
    uv = rounded(u @ model.v, 2)
    h_structure = _sigmoid(uv)

    with seeded(shuffle):
        sources = segcl.shuffle(torch.arange(len(h_batch)), config.negatives)[:, :nodes].numpy()
    positive = np.stack([distances(h, h_event), distances(h, h_structure)])
    negative = np.stack([distances(h, h_batch[sources])] * 2)

    z = rounded(h.mean(axis=0), 2)
    texts = model.batch.text.numpy()
    z_texts = rounded([h_batch[nodes:][texts == text].mean(axis=0) for text in range(len(model.documents))], 2)
    return Worked(
        model=model,
        words=words,
        e=[model.vectors.of(each) for each in words],
        x=x,
        a=a_batch[:nodes],
        h=h,
        skeleton=sorted(inspection.skeleton.nodes) or list(range(nodes)),
        h_event=h_event,
        adjacency=adjacency,
        normalised=normalised,
        rho=own.rho[:, 0].numpy(),
        m=m,
        u=u,
        uv=uv,
        h_structure=h_structure,
        sources=sources,
        x_negative=x_batch[sources],
        h_negative=h_batch[sources],
        losses=work_losses(positive, negative, np.ones((2, nodes), dtype=bool), config),
        z=z,
        z_texts=z_texts,
        d_texts=distances(z, z_texts),
    )


def distances(anchors: Numbers, others: Numbers) -> Numbers:
    return rounded(segcl.squared_distance(_tensor(anchors), _tensor(others)), 3)


def work_losses(positive: Numbers, negative: Numbers, has_positive: NDArray[np.bool_], config: Config) -> WorkedLosses:
    """Eq. 6 to 10, as the loss of a training step that counts only one node."""
    each = (_tensor(positive[:, None]), _tensor(negative[None]))  # as if each negative were the only one
    near = rounded(segcl.triplet_loss(*each, config.eta), 3) * has_positive[:, None]
    far = rounded(segcl.upper_bound_loss(*each, config.eta, config.theta), 3) * has_positive[:, None]
    event, structure = rounded(near.mean(axis=1), 3)
    upper = rounded(far.mean(axis=(0, 1)), 3)
    total = rounded(config.w_event * event + config.w_structure * structure + config.w_upper * upper, 3)
    return WorkedLosses(positive, negative, has_positive, near, far, event, structure, upper, total)


def _sigmoid(values: Numbers) -> Numbers:
    return rounded(_tensor(values).sigmoid(), 2)


def _tensor(values: Any) -> Tensor:
    return torch.tensor(values, dtype=torch.double)
