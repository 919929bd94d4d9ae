"""What the lab's exercises and its class plan say, on both demo corpora and over three seeds."""

from dataclasses import replace
from statistics import mean

import pytest

from segcl_core.methods.method import METHODS
from segcl_core.teaching.lab.data import demo_data
from segcl_core.teaching.lab.experiment import experiment as experiment_on
from segcl_core.teaching.lab.sentence import SENTENCES, read_sentence
from segcl_ui.lab.exercises import EXERCISES

SEEDS = (0, 1, 2)
each_seed = pytest.mark.parametrize("seed", SEEDS)
pytestmark = pytest.mark.parametrize("language", ["en", "zh"])


def experiment(method, language, seed):
    return experiment_on(method, demo_data(language), seed)


def ends(name, language, seed):
    """The last measures of the exercise's two methods, with the last epoch's loss."""
    lasts = (experiment(method, language, seed).finished().snapshots[-1] for method in EXERCISES[name].methods)
    return [last.measures | {"loss": mean(last.losses)} for last in lasts]


def start(method, language, seed):
    return experiment(method, language, seed).snapshots[0].measures


@each_seed
def test_damage_often_loses_the_actor_or_the_negation_and_segcl_never_does(language, seed):
    sentence, draws = read_sentence(SENTENCES[language]), range(300 * seed, 300 * seed + 300)
    damaged, whole = ([sentence.copies(method, draw) for draw in draws] for method in EXERCISES["views"].methods)
    assert mean(any(sentence.lost(copy).negations for copy in pair) for pair in damaged) == pytest.approx(
        1 - 0.8**2, abs=0.08
    )
    assert mean(any(any(sentence.lost(copy)) for copy in pair) for pair in damaged) > 0.5
    assert all(all(copy.nodes) and all(copy.edges) for pair in whole for copy in pair)


def test_the_encoders_get_no_word_for_the_negation(language):
    sentence = read_sentence(SENTENCES[language])
    (node,) = (sentence.graph.nodes[i] for i in sentence.negations)
    negation = {"en": "not", "zh": "不"}[language]
    assert negation in node.text
    assert negation not in "".join(node.words)


@each_seed
def test_positives_alone_collapse_with_the_lowest_loss(language, seed):
    infonce, alone = ends("collapse", language, seed)
    assert alone["loss"] < 0.05 and infonce["loss"] > 1
    assert alone["alignment"] < 0.005
    assert alone["uniformity"] > -0.1 and infonce["uniformity"] < -1
    assert alone["rank"] < 4 and infonce["rank"] > 15


def test_the_probe_stays_above_chance_after_a_collapse(language):
    chance = 100 / demo_data(language).task.classes
    assert mean(ends("collapse", language, seed)[1]["probe"] for seed in SEEDS) > chance + 5


@each_seed
def test_bgrl_does_not_collapse(language, seed):
    bootstrap, alone = ends("bootstrap", language, seed)
    assert min(each.measures["rank"] for each in experiment(METHODS["BGRL"], language, seed).snapshots) > 15
    assert bootstrap["uniformity"] < -1
    assert alone["rank"] < 4


@each_seed
def test_a_low_temperature_spreads_the_texts(language, seed):
    low, high = ends("temperature", language, seed)
    assert low["uniformity"] < high["uniformity"] - 0.05
    assert low["rank"] > high["rank"] + 2


@each_seed
def test_eight_layers_over_smooth_with_or_without_training(language, seed):
    untrained = [start(method, language, seed) for method in EXERCISES["depth"].methods]
    for shallow, deep in (untrained, ends("depth", language, seed)):
        assert shallow["smoothness"] < 0.4
        assert deep["smoothness"] > 0.8
        assert deep["rank"] < shallow["rank"] - 3
    assert deep["smoothness"] > 0.9


def test_segcls_probe_leads_before_training_because_of_its_depth(language):
    grace, segcl = EXERCISES["start"].methods
    deeper = replace(segcl, depth=grace.depth)
    probes = {method: [start(method, language, seed)["probe"] for seed in SEEDS] for method in (grace, segcl, deeper)}
    assert mean(probes[segcl]) > mean(probes[grace]) + 3
    assert probes[deeper] == probes[grace]
    of_grace, of_segcl = zip(*([end["probe"] for end in ends("start", language, seed)] for seed in SEEDS), strict=True)
    assert mean(of_segcl) > mean(of_grace)
    assert max(max(each) - min(each) for each in (of_grace, of_segcl, *probes.values())) > 3
