"""Score a run directly after training."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch

from segcl_core.corpus import Corpus
from segcl_core.errors import SEGCLError
from segcl_core.evaluation.run_scores import Points, Scores, geometry_scores, label_scores
from segcl_core.evaluation.task import Task, task_of
from segcl_core.features.batches import TextGraph, text_mean
from segcl_core.learning.encoder import Encoder
from segcl_core.learning.training import encoder_batches
from segcl_core.pipeline.model import Model
from segcl_core.pipeline.preparation import Preparation
from segcl_core.runs.records import TRAINED, UNTRAINED, Summary
from segcl_core.translation import N_

_MOST_SCORED = 10_000  # texts
_MOST_MEASURED = 1000
_SHRUNK = 0.1  # of the spread before training
_FEWEST_DIRECTIONS = 1.5


def assess(corpus: Corpus, prepared: Preparation, model: Model, before: Points, after: Points) -> Summary:
    encoders = {TRAINED: model.encoder, UNTRAINED: Model.untrained(prepared).encoder}
    sample = prepared.graphs.usable().sample(_MOST_MEASURED)
    texts = [*encoder_batches(model.encoder, sample, 64)]
    geometry = {name: geometry_scores(*_views(each, texts, sample.nodes)) for name, each in encoders.items()}
    warnings = list(_warnings(geometry[TRAINED], geometry[UNTRAINED]))
    try:
        task = task_of(corpus, _MOST_SCORED)
        scores = label_scores(*_scored(corpus, task, before, after), model.config.language)
    except SEGCLError as error:
        return Summary({}, geometry, warnings, str(error))
    return Summary(scores, geometry, warnings, _method(task))


def _scored(corpus: Corpus, task: Task, before: Points, after: Points) -> tuple[dict[str, Points], list[str], Task]:
    """The embeddings, texts and task of only the scored rows."""
    rows = np.concatenate([task.train, task.test])
    train, test = np.split(np.arange(len(rows)), [len(task.train)])
    return (
        {TRAINED: np.asarray(after[rows]), UNTRAINED: np.asarray(before[rows])},
        [corpus.documents[row].text for row in rows],
        Task(task.labels[rows], train, test, task.is_given),
    )


def _method(task: Task) -> str:
    method = N_("A classifier was fitted on {train:,} labelled texts and tested on {test:,}.")
    if not task.is_given:
        method = N_(
            "A classifier was fitted on {train:,} labelled texts and tested on {test:,}. The corpus has no test split, "
            "so the encoder saw the test texts too, without their labels."
        )
    return method.format(train=len(task.train), test=len(task.test))


@torch.no_grad()
def _views(encoder: Encoder, texts: Sequence[TextGraph], nodes: torch.Tensor) -> list[Points]:
    """Each text's mean anchor, which is the learned part: of all its nodes, of the odd ones and of the even ones."""
    views: list[list[torch.Tensor]] = [[], [], []]
    for batch in texts:
        h, weight = encoder.eval()(batch), encoder.node_weight(batch)
        is_odd = torch.arange(len(h), device=h.device) % 2
        for view, share in zip(views, (torch.ones_like(is_odd), is_odd, 1 - is_odd), strict=True):
            view.append(text_mean(h, weight * share, batch.batch, batch.num_graphs).cpu())
    whole, odd, even = (torch.cat(view).numpy() for view in views)
    return [whole, *(np.where((nodes > 1)[:, None], half, whole) for half in (odd, even))]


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
