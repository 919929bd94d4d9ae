"""Each exercise shows what its text says: on both demo corpora, and with three seeds."""

import json
from dataclasses import replace
from functools import cache
from statistics import fmean
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.metrics.pairwise import cosine_similarity

from segcl_core.corpus.samples import demo_corpus
from segcl_core.jobs.train_run import train_run
from segcl_core.runs.records import TRAINED, UNTRAINED, read_replay, read_summary
from segcl_core.support.folders import STUDIO
from segcl_core.support.progress import silent
from segcl_ui.common.links import exercise_link


def same_topic_cosine(run, trained):
    """The mean cosine between two texts with the same label, in the learned part of their embeddings."""
    learned = run.embeddings(trained)[:, : run.manifest.config.dimensions]
    labels = np.array([document.label for document in run.documents])
    pairs = (labels[:, None] == labels) & ~np.eye(len(labels), dtype=bool)
    return cosine_similarity(learned - learned.mean(axis=0))[pairs].mean()


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """Trains each run once: four of the exercises share their control."""

    @cache
    def train(demo, config):
        run = train_run(demo_corpus(demo), config, tmp_path_factory.mktemp("exercise") / "run", silent)
        summary, replay = read_summary(run), read_replay(run)
        return SimpleNamespace(
            five_shot=summary.scores[TRAINED]["five_shot"],
            gain=summary.scores[TRAINED]["five_shot"] - summary.scores[UNTRAINED]["five_shot"],
            untrained_five_shot=summary.scores[UNTRAINED]["five_shot"],
            uniformity_rise=summary.geometry[TRAINED]["uniformity"] - summary.geometry[UNTRAINED]["uniformity"],
            same_topic_rise=same_topic_cosine(run, True) - same_topic_cosine(run, False),
            warnings=summary.warnings,
            gaps=(replay.event_negative - replay.event_positive).mean(axis=1),
            first=run.history[0],
            last=run.history[-1],
        )

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("segcl_core.pipeline.model.MOST_FRAMES", 1)  # only the first and the last frame are read
        yield train


@pytest.fixture(params=["en", "zh"])
def demo(request):
    return request.param


@pytest.fixture(params=[0, 1, 2])
def arms(request, trained, demo):
    """An exercise's control run and its changed run."""
    return lambda name: [
        trained(demo, replace(exercise_link(name, control, demo).config(), seed=request.param))
        for control in (True, False)
    ]


@pytest.mark.slow
def test_no_margin(arms):
    control, changed = arms("no-margin")
    assert control.first["active"] > 0.9
    assert changed.first["active"] < 0.25
    assert changed.first["upper"] > control.first["upper"]
    assert changed.gaps[-1] < changed.gaps[0]
    assert control.gaps[-1] > control.gaps[0]
    assert max(abs(changed.gain), abs(control.gain)) < 3


@pytest.mark.slow
def test_no_upper_bound(arms):
    control, changed = arms("no-upper-bound")
    assert control.gaps[-1] < control.gaps[0]
    assert changed.gaps[-1] > max(changed.gaps[0] - 0.05, 1.25 * control.gaps[-1])
    assert abs(changed.five_shot - control.five_shot) < 2
    assert arms("no-margin")[0].last["upper"] < 0.001  # few negatives reach the bound at the default margins


@pytest.mark.slow
def test_no_skeleton(arms):
    control, changed = arms("no-skeleton")
    assert changed.last["total"] != control.last["total"]
    assert abs(changed.five_shot - control.five_shot) < 2


@pytest.mark.slow
def test_no_related_texts(arms, demo):
    control, changed = arms("own-text-only")
    assert control.same_topic_rise > max(0.05, 2 * changed.same_topic_rise)
    assert control.uniformity_rise > 2 * abs(changed.uniformity_rise)
    before, after = control.untrained_five_shot - changed.untrained_five_shot, control.five_shot - changed.five_shot
    if demo == "en":
        assert before > after > 0
    else:
        assert max(abs(before), abs(after)) < 3


@pytest.mark.slow
def test_paper_against_default(arms):
    control, changed = arms("paper")
    assert changed.last["total"] < changed.first["total"] / 3
    assert control.last["total"] > control.first["total"] / 2
    assert changed.five_shot < min(control.untrained_five_shot, control.five_shot - 5)
    assert changed.warnings == control.warnings == []


@pytest.mark.parametrize(
    ("ablation", "least", "most"),
    [("Without upper bound", -1, 1), ("Random nodes for the skeleton", -2, 2), ("Without related texts", 1, 100)],
)
def test_the_stored_ablations_say_what_the_exercises_quote(ablation, least, most):
    losses = []
    for file in (STUDIO / "assets" / "results").glob("*-ablations.json"):
        results = json.loads(file.read_text(encoding="utf-8"))["results"]
        scores = {result["name"]: fmean(run["five_shot"] for run in result["runs"]) for result in results}
        losses.append(scores["SE-GCL"] - scores[ablation])
    assert least < min(losses) <= max(losses) < most
