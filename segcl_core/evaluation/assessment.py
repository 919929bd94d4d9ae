"""Score a run directly after training."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import torch
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

from segcl_core.corpus import Corpus
from segcl_core.errors import SEGCLError
from segcl_core.evaluation import measures
from segcl_core.evaluation.measures import Scores, Vectors
from segcl_core.evaluation.problem import tfidf
from segcl_core.evaluation.task import Task, task_of
from segcl_core.features.batches import GraphStore, batches, text_mean
from segcl_core.learning.ablations import ablated
from segcl_core.learning.encoders import Encoder
from segcl_core.pipeline.model import Model
from segcl_core.pipeline.preparation import Preparation
from segcl_core.runs.records import TFIDF, TRAINED, UNTRAINED, Summary
from segcl_core.support.cache import Cache, pack, unpack
from segcl_core.support.translation import N_

_MOST_SCORED = 10_000  # texts
_MOST_MEASURED = 1000
_SHRUNK = 0.1  # of the spread before training
_FEWEST_DIRECTIONS = 1.5


def assess(corpus: Corpus, prepared: Preparation, model: Model, before: Vectors, after: Vectors) -> Summary:
    sample = prepared.graphs.usable().sample(_MOST_MEASURED)
    encoders = {TRAINED: model.encoder, UNTRAINED: Model.untrained(prepared).encoder}
    geometry = {name: _geometry(encoder, sample) for name, encoder in encoders.items()}
    warnings = list(_warnings(geometry[TRAINED], geometry[UNTRAINED]))
    try:
        task = task_of(corpus, _MOST_SCORED)
        baseline = _tfidf_scores(corpus, task, model.config.language)
    except SEGCLError as error:
        return Summary({}, geometry, warnings, str(error))
    with threadpool_limits(1):  # at this size, NumPy's and SciPy's threads only wait for each other
        scores = {name: measures.score(z, task, clusters=False) for name, z in ((TRAINED, after), (UNTRAINED, before))}
    method = N_("A classifier was fitted on {train:,} labelled texts and tested on {test:,}.")
    if not task.is_given:
        method = N_(
            "A classifier was fitted on {train:,} labelled texts and tested on {test:,}. The corpus has no test split, "
            "so the encoder saw the test texts too, without their labels."
        )
    method = method.format(train=len(task.train), test=len(task.test))
    return Summary(scores | {TFIDF: baseline}, geometry, warnings, method)


@torch.no_grad()
def _geometry(encoder: Encoder, graphs: GraphStore) -> Scores:
    """Measure the mean anchors, which are the learned part. A text's two views are its odd and its even nodes."""
    views: list[list[torch.Tensor]] = [[], [], []]
    for batch in batches(graphs, 64, encoder.inputs.device, partial(ablated, config=encoder.config)):
        h, weight = encoder.eval()(batch), encoder.node_weight(batch)
        is_odd = torch.arange(len(h), device=h.device) % 2
        for view, share in zip(views, (torch.ones_like(is_odd), is_odd, 1 - is_odd), strict=True):
            view.append(text_mean(h, weight * share, batch.batch, batch.num_graphs).cpu())
    whole, odd, even = (torch.cat(view).numpy() for view in views)
    odd, even = (np.where((graphs.nodes > 1)[:, None], half, whole) for half in (odd, even))
    return {
        "alignment": measures.alignment(odd, even),
        "uniformity": measures.uniformity(whole) if len(whole) > 1 else 0,
        "spread": float(np.sqrt(whole.var(axis=0).sum())),
        "directions": measures.effective_dimensions(whole),
    }


def _warnings(after: Scores, before: Scores) -> Iterator[str]:
    """Both measures are of centred vectors. An offset that all texts share hides nothing from a classifier."""
    if before["spread"] < 1e-6:
        yield N_("The embeddings have collapsed onto one point, even before training. Are all texts the same?")
    elif after["spread"] < _SHRUNK * before["spread"]:
        yield N_(
            "The learned embeddings have collapsed: training has moved all texts to almost one point. Raise the margin "
            "η or the weight Wₑ, lower the learning rate, or train for fewer epochs."
        )
    elif after["directions"] < min(_FEWEST_DIRECTIONS, before["directions"] / 2):
        yield N_(
            "The learned embeddings have collapsed onto one line. Raise the margin η or the weight Wₑ, lower the "
            "learning rate, or train for fewer epochs."
        )


def _tfidf_scores(corpus: Corpus, task: Task, language: str) -> Scores:
    """These scores are the same for every run on a corpus, so they are cached."""
    rows = np.concatenate([task.train, task.test])
    texts, places = [corpus.documents[row].text for row in rows], np.arange(len(rows))
    task = replace(task, labels=task.labels[rows], train=places[: len(task.train)], test=places[len(task.train) :])
    cache, key = Cache(["evaluation"], [language, len(task.train)], on_disk=True), repr([texts, task.labels.tolist()])
    if stored := cache.get([key])[0]:
        return unpack(stored)
    scores = measures.score(tfidf(texts, range(len(task.train)), language), task, LinearSVC(random_state=0))
    cache.put([(key, pack(scores))])
    return scores
