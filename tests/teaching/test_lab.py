"""The lab's measures, its views of a sentence, and its page without a browser."""

import json
import math
import re
import subprocess
import sys
from dataclasses import replace
from urllib.parse import parse_qsl

import numpy as np
import pytest
import torch
from streamlit.testing.v1 import AppTest

from segcl_core.corpus.samples import demo_corpus, sample_articles
from segcl_core.errors import SEGCLError
from segcl_core.methods.method import METHODS, Method
from segcl_core.runs.run import built_in_run
from segcl_core.support.folders import STUDIO
from segcl_core.teaching.lab import geometry
from segcl_core.teaching.lab.copies import heard, positives
from segcl_core.teaching.lab.data import INPUTS, demo_data
from segcl_core.teaching.lab.experiment import STEPS, Experiment
from segcl_core.teaching.lab.sentence import SENTENCES, read_sentence
from segcl_ui.common.navigation import PAGES
from segcl_ui.lab import pictures
from segcl_ui.lab.copies import losses
from segcl_ui.lab.dots import damage
from segcl_ui.lab.exercises import EXERCISES
from segcl_ui.lesson.glossary import glossary, look_up


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_stored_graphs_are_those_of_the_built_in_run(language):
    """If this fails, run `make demo`."""
    graphs, vocabulary = demo_data(language), (built_in_run(language).folder / "vocabulary.json").read_bytes()
    assert len(graphs.store) == len(demo_corpus(language).documents)
    assert graphs.inputs.words.shape == (len(json.loads(vocabulary)), INPUTS)
    assert any(
        SENTENCES[language] in article for article in (*sample_articles().values(), *demo_corpus(language).texts)
    )


@pytest.mark.slow
def test_training_loads_no_parser():
    code = (
        "import sys; from segcl_core.teaching.lab.experiment import Experiment;"
        "from segcl_core.methods.method import METHODS;"
        "from segcl_core.teaching.lab.data import demo_data;"
        "Experiment(METHODS['DGI'], demo_data('zh'), 0).advance(); sys.exit('spacy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=STUDIO, check=True)


def test_the_measures_follow_their_formulas():
    assert geometry.effective_rank(np.eye(5)) == pytest.approx(5)
    assert geometry.effective_rank(np.ones((9, 5))) == pytest.approx(1)
    assert geometry.effective_rank(np.diag([3.0, 1])) == pytest.approx(0.75**-0.75 * 0.25**-0.25)
    h = 7 + torch.tensor([[1.0, 0], [1, 1], [-2, -1]])  # the mean is (7, 7)
    assert geometry.smoothness(h, torch.tensor([[0, 1], [1, 0]])) == pytest.approx(1 / math.sqrt(2))


def test_the_points_keep_their_scale_and_do_not_jump():
    z = np.random.default_rng(0).normal(size=(30, 5))
    points = geometry.in_the_plane(z, None)
    turned = z @ np.linalg.qr(np.random.default_rng(1).normal(size=(5, 5)))[0]
    np.testing.assert_allclose(geometry.in_the_plane(-0.1 * turned, points), 0.1 * points, atol=1e-9)


def test_a_seed_repeats_its_training_whatever_runs_beside_it():
    first, other, second = (Experiment(METHODS["GraphCL"], demo_data("zh"), seed) for seed in (4, 5, 4))
    for each in (first, other, first, second, other, second):
        each.advance()
    assert first.snapshots[2].losses == second.snapshots[2].losses != other.snapshots[2].losses
    assert [len(each.losses) for each in first.snapshots] == [0, STEPS, STEPS]


def test_what_an_anchor_hears_and_what_its_positives_are_made_of():
    sentence = read_sentence("Halden Foods did not sell the factory.")
    order = [sentence.labels.index(label) for label in ("Halden Foods", "did not sell", "the factory")]
    (actor, verb, _), copy = order, sentence.copies(METHODS["SE-GCL"], 0)[0]
    assert (sentence.negations, [*sentence.actors.values()]) == ([verb], [(actor, verb)])
    assert [heard(copy, depth, order)[actor] for depth in range(3)] == [sorted(order[: n + 1]) for n in range(3)]
    made_of = {kind: nodes[actor] for kind, nodes in positives(copy, METHODS["SE-GCL"], order).items()}
    assert made_of == {"skeleton": [0, 1, 2], "neighbours": [verb]}
    assert [positives(copy, METHODS[name], order)["same"][actor] for name in ("GRACE", "DGI")] == [[actor], [0, 1, 2]]


@pytest.mark.parametrize(
    ("text", "negation"),
    [
        ("Nobody signed the treaty.", "Nobody"),
        ("No minister signed the treaty.", "No minister"),
        ("The firm sold none of the ships.", "none"),
        ("Ann never met Bob.", "never met"),
        ("双方均未签署条约。", "均未签署"),
    ],
)
def test_a_negation_is_lost_only_with_the_node_that_holds_its_word(text, negation):
    sentence = read_sentence(text)
    for draw in range(15):
        copy = sentence.copies(Method(("drop-nodes",), "triplet", 1, share=0.5), draw)[0]
        is_kept, caption = copy.nodes[sentence.labels.index(negation)], losses(sentence, copy)
        assert ("negation" not in caption) if is_kept else (f"The negation “{negation}” is lost." in caption)


def test_an_actor_who_loses_one_verb_is_not_lost_and_masked_features_are_not_whole():
    sentence = read_sentence(SENTENCES["en"])
    copies = [sentence.copies(METHODS["GRACE"], draw)[0] for draw in range(15)]
    for copy in copies:
        cut = [verb for actor, verb in sentence.actors.values() if verb not in heard(copy, 1, [actor])[actor]]
        assert losses(sentence, copy) == " ".join(
            f"“Anselm Thorvik” is cut off from “{sentence.labels[v]}”." for v in cut
        )
    assert any(losses(sentence, copy) for copy in copies)
    masked = sentence.copies(Method(("mask-features",), "triplet", 1), 0)[0]
    assert damage(masked)["note"] == f"Dropped: {masked.inputs.count(False)} of 64 features."


@pytest.mark.parametrize(
    ("text", "message"),
    [("Apples and pears.", "no event"), ("123 !!", "no words"), ("It rained. " * 30, "330 characters.*at most 300")],
)
def test_a_sentence_that_cannot_be_drawn_gets_a_message(text, message):
    with pytest.raises(SEGCLError, match=message):
        read_sentence(text)


@pytest.fixture
def lab(monkeypatch):
    """Opens the page at a query. `lab.shown` has the picture that it last drew, and the methods."""

    def opened(query=""):
        app = AppTest.from_file(STUDIO / "app.py", default_timeout=120).switch_page(f"pages/{PAGES['lab'].name}")
        app.query_params.update(parse_qsl(query))
        assert not app.run().exception
        return app

    def record(picture, methods):
        opened.shown = picture, [method.settings() for method in methods]

    monkeypatch.setattr(pictures, "show_race", lambda methods, *_: record("training", methods))
    monkeypatch.setattr(pictures, "show_copies", lambda _, methods, draw: record("views", methods))
    return opened


def expected(picture, *methods):
    return picture, [method.settings() for method in methods]


@pytest.mark.parametrize("plan", ["teaching.md", "teaching.zh.md"])
@pytest.mark.slow
def test_the_class_plans_links_open_the_exercises(lab, plan):
    shown = []
    for query in re.findall(r"8501/lab\?([^)]+)\)", (STUDIO / "docs" / plan).read_text(encoding="utf-8")):
        assert not lab(query).toast
        shown.append(lab.shown)
    assert shown == [expected(each.picture, *each.methods) for each in EXERCISES.values()]


def test_a_button_sets_up_each_exercise(lab):
    app = lab()
    for name, exercise in EXERCISES.items():
        app.button(key=f"lab-try-{name}").click().run()
        assert lab.shown == expected(exercise.picture, *exercise.methods)


def test_a_links_invalid_choices_are_named_and_the_rest_is_kept(lab):
    app = lab("demo=en&a=SimCLR&a-depth=9&b=BGRL&b-views=subgraph,skeleton&b-share=0.5")
    assert len(app.toast) == 2
    changed = replace(METHODS["BGRL"], views=("subgraph", "skeleton"), share=0.5)
    assert lab.shown == expected("training", METHODS["DGI"], changed)


def test_a_graph_without_events_switches_the_skeleton_off_and_a_corpus_brings_it_back(lab):
    app = lab("demo=en&a=SE-GCL&b=GraphCL")
    app.selectbox(key="lab-demo").select("karate").run()
    assert lab.shown == expected(
        "training", replace(METHODS["SE-GCL"], views=("neighbours",)), replace(METHODS["GraphCL"], level="node")
    )
    assert any("this graph has no events" in caption.value for caption in app.caption)
    app.selectbox(key="lab-demo").select("zh").run()
    assert lab.shown[1][0] == METHODS["SE-GCL"].settings()


def test_the_glossary_has_every_row_of_its_document_and_finds_either_language():
    rows = re.findall(r"^\| (?!English)", (STUDIO / "docs" / "glossary.md").read_text(encoding="utf-8"), re.M)
    terms = [term for section in glossary().values() for term in section]
    assert len({term.english for term in terms}) == len(rows) > 50
    assert all(term.meaning[0].isascii() and not term.chinese_meaning.isascii() for term in terms)
    for words in ("OVER-smoothing", "过平滑"):
        assert [term.english for section in look_up(words).values() for term in section] == ["over-smoothing"]
    assert look_up("no such term") == {}


@pytest.mark.parametrize(
    ("words", "term"),
    [
        ("anchors", "anchor"),
        ("oversmoothing", "over-smoothing"),
        ("normalized", "normalised adjacency matrix (Ã)"),
        ("neighbors", "edge"),
        ("eta", "margin (η)"),
        ("Theta", "upper bound (θ)"),
        ("坍塌", "collapse"),
        ("DFS codes", "DFS code"),
        ("sigmoid", "sigmoid (σ)"),
        ("entities", "entity"),
        ("losses", "triplet loss"),
        ("temprature", "temperature (τ)"),
    ],
)
def test_the_glossary_finds_other_forms_of_a_word(words, term):
    assert term in [each.english for section in look_up(words).values() for each in section]
