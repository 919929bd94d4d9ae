"""The Learn page without a browser, and the engine's part of it."""

import re
import socket
from dataclasses import replace

import numpy as np
import pytest
import torch
from lesson_page import STORM, Page, node_picker, open_learn

from segcl_core.config import Config
from segcl_core.corpus import Corpus
from segcl_core.corpus.samples import sample_articles
from segcl_core.errors import SEGCLError
from segcl_core.evaluation.results import stored_reports
from segcl_core.jobs.train_run import train_run
from segcl_core.learning.seeding import seeded
from segcl_core.learning.segcl import total_loss
from segcl_core.pipeline.article import article_graph
from segcl_core.runs.run import built_in_run
from segcl_core.runs.saving import load_model
from segcl_core.skeleton.codes import is_minimum
from segcl_core.skeleton.gspan import mine
from segcl_core.skeleton.patterns import article_label, kind_label, sentence_graphs
from segcl_core.support.progress import silent
from segcl_core.teaching.lesson import open_lesson
from segcl_core.teaching.run_texts import TEXTS
from segcl_core.teaching.search import trace_search
from segcl_core.teaching.small_model import Batch, SmallEncoder, small_model
from segcl_core.teaching.small_settings import SMALL
from segcl_ui.lesson.steps import STEPS, make_slide

SAMPLE = next(iter(sample_articles().values()))


def all_steps(app):
    yield Page.of(app)
    for _ in STEPS[1:]:
        yield Page.of(app.button(key="next").click().run())
    assert app.button(key="next").disabled


def with_printed_weights(model):
    encoder = SmallEncoder(SMALL.dimensions)
    weights = {"mlp.weight": model.w.T, "mlp.bias": model.b, "gcn.weight": np.hstack(np.vsplit(model.v, 2)).T}
    encoder.load_state_dict({name: torch.tensor(values) for name, values in weights.items()})
    return encoder


@pytest.fixture
def paper_run(runs_folder, stories):
    return train_run(Corpus("few", stories), Config.from_preset("paper", epochs=2), runs_folder / "paper", silent)


def test_the_lesson_opens_on_the_idea():
    app = open_learn()
    assert app.query_params["step"] in ("0", ["0"])
    text = " ".join([app.markdown[0].value, *(each.value for each in app.caption), Page.of(app).markup]).lower()
    for name in ("contrastive learning", "anchor", "positive", "negative", "triplet loss", "linear probe", "graphcl"):
        assert name in text


@pytest.mark.slow
def test_each_symbol_is_defined_where_it_first_appears():
    spellings = {r"\\tilde A": "Ã", r"\\mathrm{IDF}": "ω", r"\\cos": "κ"}
    greek = {"eta": "η", "theta": "θ", "zeta": "ζ", "sigma": "σ", "rho": "ρ", "lambda": "λ"}
    spellings |= {rf"\\{name}(?![a-z])": letter for name, letter in greek.items()}
    lesson, defined = open_lesson(STORM), set("eusp")  # these four name the losses
    for step in range(len(STEPS)):
        slide = make_slide(step, lesson)
        defined |= set("".join(name for name, _ in slide.symbols).replace("IDF", "ω").replace("cos", "κ"))
        used = " ".join(slide.equations)
        for pattern, letter in spellings.items():
            used = re.sub(pattern, letter, used)
        used = re.sub(r"\\(operatorname\*?|text){.*?}|\\[a-z]+", "", used)
        assert {letter for letter in used if letter.isalpha()} <= defined, step


def test_the_worked_numbers_are_the_small_encoders_apart_from_rounding():
    lesson = open_lesson(SAMPLE)
    worked, inspection = lesson.worked, lesson.inspection
    model, own = worked.model, Batch.of([inspection.graph], [inspection.skeleton.nodes], worked.model.vectors)
    batch = Batch(
        torch.cat([own.x, model.batch.x]),
        own.edge_index,
        torch.cat([own.in_skeleton, model.batch.in_skeleton]),
        torch.cat([own.text, model.batch.text + 1]),
    )
    encoder = with_printed_weights(model)
    with seeded(lesson.shuffle), torch.no_grad():
        losses = total_loss(*encoder.contrasts(batch, SMALL.negatives), SMALL, per_node=True)
    for name in ("event", "structure", "upper", "total"):
        assert getattr(worked.losses, name) == pytest.approx(getattr(losses, name)[: len(own.x)].numpy(), abs=0.04)
        assert getattr(worked.losses, name).max() > 0.1


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_small_model_is_trained(language):
    model = small_model(built_in_run(language))
    with seeded(SMALL.seed), torch.no_grad():
        encoders = (SmallEncoder(SMALL.dimensions), with_printed_weights(model))
        before, after = (total_loss(*each.contrasts(model.batch, SMALL.negatives), SMALL).total for each in encoders)
    assert after < 0.7 * before


@pytest.mark.parametrize("preset", ["default", "paper"])
@pytest.mark.slow
def test_the_full_models_loss_is_the_trainers(preset, request, monkeypatch):
    """One real training step on the lesson's batch, without dropout, in which only the picked node counts."""
    run = request.getfixturevalue("paper_run") if preset == "paper" else built_in_run("en")
    app = open_learn(step=9, run=run.folder.name, shuffle=3)
    batch = app.session_state["learn-excerpt"].run_batch
    randperm = torch.randperm  # the trainer deals the texts at random; here they keep their order
    monkeypatch.setattr(torch, "randperm", lambda n, **more: torch.arange(n) if n <= TEXTS else randperm(n, **more))

    def trainers_losses(row):
        model = load_model(run, "cpu")
        model.config = replace(model.config, epochs=1, batch_size=TEXTS)
        model.encoder.drop, contrasts = lambda h: h, model.encoder.contrasts

        def of_one_node(*arguments):
            with seeded(3):
                both = contrasts(*arguments)
            return [each._replace(weight=each.weight * (torch.arange(len(each.weight)) == row)) for each in both]

        model.encoder.contrasts = of_one_node
        model.train(batch.graphs, silent)
        return [model.history[0][name] for name in ("event", "structure", "upper", "total")]

    seen = []
    for node, row in list(batch.rows.items())[:: len(batch.rows) // 4]:
        seen.append(Page.of(node_picker(app).set_value(node).run()).values("losses")[-4:])
        assert seen[-1] == pytest.approx(trainers_losses(row), abs=0.003)
    assert len({total for *_, total in seen}) > 2


@pytest.mark.parametrize("sample", [0, 9], ids=["English", "Chinese"])
def test_the_full_models_weights_are_the_encoders(sample):
    batch = open_lesson(list(sample_articles().values())[sample]).excerpt.run_batch
    exact = batch.encoder.node_weight(batch.batch)[: len(batch.rows)].tolist()
    assert [each.weight for each in batch.weights().values()] == pytest.approx(exact, rel=0.005, abs=0.002)


def test_the_claims_about_ablations_agree_with_the_stored_results():
    """Steps 3, 7 and 9 make them."""
    reports = [report for each in stored_reports().values() for report in each if report.of("ablations")]
    assert {"_kinds" in report.corpus for report in reports} == {True, False}
    for report in reports:
        whole, *others = report.of("ablations")
        lost = {each.name: whole.mean("five_shot") - each.mean("five_shot") for each in others}
        assert lost["Without related texts"] > 0
        assert (lost["Random edges"] > 0.5) == ("_kinds" in report.corpus)
        for name in ("Random nodes for the skeleton", "Without structure", "Without upper bound"):
            assert lost[name] < 1


@pytest.mark.parametrize("sample", [1, 10], ids=["English", "Chinese"])
@pytest.mark.slow
def test_the_whole_lesson_needs_no_network(sample, monkeypatch):
    attempts = []

    def refuse(*arguments):
        attempts.append(arguments)
        raise OSError("no network")

    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    assert len(list(all_steps(open_learn(sample=sample)))) == 10
    assert attempts == []


def test_the_lesson_follows_a_paper_run(paper_run):
    *_, full = all_steps(open_learn(run="paper"))
    assert len(full.values("vectors")[0]) == 128
    assert not full.has("share")


@pytest.mark.parametrize("article", ["Prices rose.", "They did it."])
def test_one_short_sentence_is_enough(article):
    assert list(all_steps(open_learn(article)))[8].values("readout")[-2] in (2, 3)


def test_a_name_that_the_run_has_never_seen_has_a_meaning():
    lesson = open_lesson("The UN criticised Iran.")
    assert "iran" not in lesson.excerpt.run_batch.model.vocabulary.idf
    for name in ("UN", "Iran"):
        node = lesson.excerpt.labels.index(name)
        assert lesson.worked.x[node].any()
        assert all(make_slide(step, replace(lesson, node=node)).absent == frozenset() for step in (4, 9))


def test_a_node_that_a_paper_run_leaves_out_has_no_numbers_of_that_run(paper_run):
    app = open_learn("They closed the company. The company sold the club.", run="paper", step=9, node=2)
    assert node_picker(app).format_func(1) == "2 · They"
    assert "leaves it out" in Page.of(app).picture["figure"]["text"]
    assert not Page.of(app).has("losses")


@pytest.mark.parametrize(
    ("article", "advice"), [(" ", "The text is empty"), ("Apples, oranges and pears.", "Pick a sample")]
)
def test_an_unusable_article_gets_a_next_step(article, advice):
    app = open_learn(article)
    assert advice in app.error[0].value
    assert app.text_area(key="article").value == article


def test_the_language_can_be_set_where_an_error_asks_for_it():
    app = open_learn("Le maire a fermé le port après la tempête, et les pêcheurs sont rentrés chez eux.")
    assert "set the language" in app.error[0].value
    next(box for box in app.selectbox if box.label == "Language").set_value("en").run()
    assert not any("set the language" in error.value for error in app.error)
    assert app.query_params["language"] in ("en", ["en"])


def test_a_chinese_interface_opens_on_a_chinese_sample_unless_one_was_chosen():
    assert Page.of(open_learn(lang="zh")).picture["language"] == "zh"
    assert Page.of(open_learn(lang="zh", sample=1)).picture["language"] == "en"
    app = open_learn()
    assert Page.of(app.pills(key="language-switch").set_value("zh").run()).picture["language"] == "en"  # it stays


def search_of(lesson, labels="names"):
    return make_slide(3, lesson).figure["searches"][labels]["frames"]


def test_long_chinese_sentences_still_give_gspan_a_pattern():
    text = (
        "记者昨天从市政府获悉，强台风袭击了东部港口，摧毁了三座仓库，吹倒了两台起重机，淹没了沿海公路，切断了电力供应，"
        "损坏了数百间民房，中断了铁路运输，困住了大批游客，冲毁了两座桥梁，掀翻了十艘渔船，推迟了开学时间，影响了秋粮收割，"
        "破坏了通信基站，堵塞了排水管道，刮断了大量树木。市长视察了灾区。市长慰问了居民。"
    )
    lesson = open_lesson(text)
    assert len(open_lesson(text, sentences=1).excerpt.labels) > 30
    assert "frequent" in [frame["outcome"] for frame in search_of(lesson)]


def test_the_advice_of_an_empty_search_helps():
    text = "The mayor opened a school. A storm closed the port. The mayor thanked the firemen."
    assert "read 3 sentences" in search_of(open_lesson(text, sentences=1))[0]["story"]
    assert len(search_of(open_lesson(text, sentences=3))) > 2

    lesson = open_lesson(text.rpartition(" The")[0])
    assert "Switch the node labels to Kinds" in search_of(lesson)[0]["story"]
    assert len(search_of(lesson, "kinds")) > 2
    assert "longer text" in search_of(open_lesson("Prices rose."))[0]["story"]


@pytest.mark.parametrize(("choice", "message"), [({"node": 99}, "no node 99"), ({"sentences": 4}, "from 1 to 3")])
def test_a_choice_that_the_text_lacks_is_refused(choice, message):
    with pytest.raises(SEGCLError, match=message):
        open_lesson(STORM, **choice)


@pytest.mark.parametrize("label", [article_label, kind_label])
def test_the_told_search_is_gspans(extraction_of, label):
    config = Config()
    graph = article_graph(extraction_of(STORM), config)
    mined = mine([each for each, _ in sentence_graphs(graph, label).values()], 2, config.max_edges).supports

    search = trace_search(graph, label, config)

    assert [(each.code, each.support) for each in search.candidates if each.outcome == "frequent"] == [*mined.items()]
    assert {each.outcome for each in search.candidates} >= {"frequent", "rare"}
    for each in (*search.candidates, *search.rare_edges):
        assert (each.outcome == "rare") == (each.support < 2)
        assert each.outcome != "duplicate" or not is_minimum(each.code)
