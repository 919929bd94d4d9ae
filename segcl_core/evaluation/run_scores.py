"""The scores in a run's summary."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from hashlib import sha256

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from segcl_core.evaluation.task import Task
from segcl_core.runs.records import TFIDF
from segcl_core.support.cache import Cache

Points = NDArray[np.float32]
Scores = dict[str, float]


def label_scores(
    embeddings: Mapping[str, Points], texts: Sequence[str], task: Task, language: str
) -> dict[str, Scores]:
    """Of each set of embeddings, and of TF-IDF. The task's training rows come first."""
    baseline = _cached(partial(_tfidf_scores, texts, task, language), task, language, texts)
    return {
        name: _cached(partial(_embedding_scores, z, task), task, z.shape, sha256(z.tobytes()).hexdigest())
        for name, z in embeddings.items()
    } | {TFIDF: baseline}


def geometry_scores(whole: Points, first_view: Points, second_view: Points) -> Scores:
    from segcl_core.evaluation import measures

    return {
        "alignment": measures.alignment(first_view, second_view),
        "uniformity": measures.uniformity(whole) if len(whole) > 1 else 0,
        "spread": float(np.sqrt(whole.var(axis=0).sum())),
        "directions": measures.effective_dimensions(whole),
    }


def _tfidf_scores(texts: Sequence[str], task: Task, language: str) -> Scores:
    from sklearn.svm import LinearSVC

    from segcl_core.evaluation import measures
    from segcl_core.evaluation.tfidf import tfidf

    return measures.score(tfidf(texts, range(len(task.train)), language), task, LinearSVC(random_state=0))


def _embedding_scores(z: Points, task: Task) -> Scores:
    from segcl_core.evaluation import measures

    with threadpool_limits(1):  # at this size, NumPy's and SciPy's threads only wait for each other
        return measures.score(z, task, clusters=False)


def _cached(compute: Callable[[], Scores], task: Task, *scored: object) -> Scores:
    """Runs on one corpus share the scores of TF-IDF and, if only their losses differ, of the untrained model."""
    cache = Cache(["evaluation"], [len(task.train)], on_disk=True)
    return cache.computed(repr([*scored, task.labels.tolist()]), compute)
