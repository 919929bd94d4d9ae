"""Roles as the model reads them, and the weights that are fitted for them."""

import numpy as np
import pytest
import torch

from segcl_core import SEGCL
from segcl_core.config import Config
from segcl_core.evaluation.reversal import built_in_threes, reversal_score
from segcl_core.features.batches import GraphStore, TextGraph, batches
from segcl_core.features.importance import WEIGHT_NAMES, fit_importance
from segcl_core.features.roles import RELATIONS, ROLES, node_roles
from segcl_core.features.vocabulary import TermCounts, to_tensors
from segcl_core.pipeline.article import article_graph
from segcl_core.runs.run import built_in_run


@pytest.fixture
def roles_of(extraction_of):
    def roles(text, language):
        graph, config = article_graph(extraction_of(text, language), Config()), Config()
        tensors = to_tensors(graph, frozenset(), TermCounts.of([graph], config).vocabulary(config), config)
        found = node_roles(next(batches([tensors], 1, torch.device("cpu")))).argmax(dim=1)
        return {node.key: ROLES[role] for node, role in zip(graph.nodes, found, strict=True)}

    return roles


@pytest.mark.parametrize(
    ("text", "language", "keys"),
    [
        ("The police arrested the driver.", "en", ("police", "arrest", "driver")),
        ("The driver was arrested by the police.", "en", ("police", "arrest", "driver")),
        ("警方逮捕了司机。", "zh", ("警方", "逮捕", "司机")),
        ("司机被警方逮捕了。", "zh", ("警方", "逮捕", "司机")),
        ("警方把司机逮捕了。", "zh", ("警方", "逮捕", "司机")),
    ],
)
def test_every_voice_gives_the_same_roles(roles_of, text, language, keys):
    found = {role: key for key, role in roles_of(text, language).items()}
    assert found.keys() == {"actor", "action", "target"}
    assert all(key in found[role] for key, role in zip(keys, ("actor", "action", "target"), strict=True))


def test_a_name_takes_the_role_of_its_phrase(roles_of):
    assert roles_of("The court rejected Maria Lopez's appeal.", "en")["Maria Lopez"] == "target"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_an_embedding_knows_who_did_it_to_whom(language):
    vectors = SEGCL.load(built_in_run(language).folder).transform(built_in_threes(language).texts)
    assert reversal_score(vectors) >= 90


def test_roles_come_from_the_edges_and_hold_for_unknown_words(stories):
    texts = [story.text for story in stories]
    three = ["The glazier paid the cooper today.", "The cooper was paid by the glazier today."]
    three += ["The glazier was paid by the cooper today."]
    assert reversal_score(SEGCL(epochs=1).fit(texts).transform(three)) == 100
    assert (
        reversal_score(SEGCL(epochs=1, edges="random").fit(texts).transform(built_in_threes("en").texts)) < 70
    )  # chance is 50


def event(actor, action, target, copies=1):
    """An entity, a predicate and an argument, each with one word."""
    forward = torch.tensor([[0, 2], [1, 1]]).repeat(1, copies) + 3 * torch.arange(copies).repeat_interleave(2)
    types = torch.tensor([RELATIONS.index("actor"), RELATIONS.index("target")]).repeat(copies)
    return TextGraph(
        word=torch.tensor([actor, action, target]).repeat(copies),
        word_share=torch.ones(3 * copies),
        word_count=torch.ones(3 * copies, dtype=torch.long),
        weight=torch.ones(3 * copies),
        in_skeleton=torch.ones(3 * copies, dtype=torch.bool),
        is_entity=torch.tensor([True, False, False]).repeat(copies),
        edge_index=torch.cat([forward, forward.flip(0)], dim=1),
        edge_type=torch.cat([types, types + len(RELATIONS)]),
    )


def fitted(telling, copies=1):
    """Words 0 to 9 are entities, 10 to 19 actions and 20 to 29 targets. Only the `telling` part predicts the target."""
    random = np.random.default_rng(0)
    graphs = []
    for kind, noise in random.integers(10, size=(400, 2)).tolist():
        actor, action = (kind, noise) if telling == "entity" else (noise, kind)
        graphs.append(event(actor, 10 + action, 20 + kind, copies))
    weights, factors = fit_importance(GraphStore.of(graphs), np.eye(30, dtype=np.float32))
    return dict(zip(WEIGHT_NAMES, weights.tolist(), strict=True)), factors


def test_the_part_that_predicts_the_rest_of_a_text_weighs_more():
    (by_entity, _), (by_action, factors) = fitted("entity"), fitted("action")
    assert by_entity["entity"] > 2 * by_action["entity"]
    assert by_action["action"] / by_entity["action"] == pytest.approx(2, rel=0.05)  # an action's weight can only halve
    assert factors[10:20].min() > factors[:10].max()


def test_in_long_texts_all_roles_weigh_nearly_the_same():
    assert all(0.85 < weight < 1.15 for weight in fitted("action", copies=100)[0].values())
