"""Each rival learns a small task that needs what is particular to it, and that TF-IDF or a crippled copy fails."""

import math
from dataclasses import replace

import numpy as np
import pytest
import torch
from tiny_bert import tiny_bert
from torch_geometric import EdgeIndex
from torch_geometric.nn import GCNConv

from segcl_core.config import Config
from segcl_core.corpus import Corpus, Document
from segcl_core.evaluation.problem import Problem
from segcl_core.evaluation.registry import METHODS
from segcl_core.evaluation.rivals import on_words, textgcn
from segcl_core.evaluation.rivals.cnn import CNN
from segcl_core.evaluation.rivals.on_words import training_steps
from segcl_core.evaluation.rivals.textgcn import HIDDEN, TextGCN
from segcl_core.evaluation.rivals.tgncl import TGNCL
from segcl_core.evaluation.task import task_of
from segcl_core.learning.seeding import seeded
from segcl_core.support.progress import silent

FILLERS = ["monday", "river", "table", "green", "paper", "window", "music", "garden"]
CPU = torch.device("cpu")


def problem_of(train, test, language="en"):
    """Both are lists of a text and its label."""
    rows = [(*row, "train") for row in train] + [(*row, "test") for row in test]
    corpus = Corpus("c", tuple(Document(i, text, label, split=split) for i, (text, label, split) in enumerate(rows)))
    return Problem(corpus, task_of(corpus), language, silent, clusters=False)


def task_with(patterns, texts=200):
    """The class is the pattern, in which each _ becomes a random word."""
    random = np.random.default_rng(0)
    rows = [
        (" ".join(random.choice(FILLERS) if word == "_" else word for word in pattern.split()), str(label))
        for _ in range(texts // 2)
        for label, pattern in enumerate(patterns)
    ]
    return problem_of(rows[:-40], rows[-40:])


def accuracy(method, problem, **settings):
    return METHODS[method].function()(problem, Config(), **METHODS[method].grid[0] | settings).scores["accuracy"]


def test_fasttext_tells_two_orders_apart_by_its_bigrams():
    pytest.importorskip("fasttext")
    problem = task_with(["_ dog bites man _", "_ man bites dog _"])
    assert accuracy("fasttext", problem, ngrams=2) > 95
    assert accuracy("fasttext", problem, ngrams=1) < 75


def test_the_cnn_reads_an_order_that_no_bigram_holds():
    problem = task_with(["_ dog _ _ man _", "_ man _ _ dog _"])
    assert accuracy("cnn", problem) > 90
    assert accuracy("tfidf-lr", problem) < 75


@pytest.mark.parametrize("texts, rate", [(100, 0.01), (600, 0.01), (1200, 0.005), (6000, 0.002)])
def test_a_rate_chosen_on_the_searchs_sample_is_lowered_for_a_larger_corpus(monkeypatch, texts, rate):
    monkeypatch.setattr(on_words, "classify", lambda *arguments: arguments[4])
    assert on_words.on_words(CNN, task_with(["_ dog _", "_ man _"], texts + 40), Config(), 0.01) == pytest.approx(rate)


def test_the_cnn_scores_a_text_the_same_in_any_batch():
    model, short = CNN(torch.randn(9, 4) * (torch.arange(9) > 0)[:, None], 2).eval(), torch.tensor([3])
    alone, beside = (model(model.collate(texts, CPU))[0] for texts in ([short], [short, torch.arange(1, 9)]))
    torch.testing.assert_close(alone, beside)


@pytest.mark.slow
def test_bert_relates_words_that_are_too_far_apart_for_the_cnn(tmp_path):
    """The texts have the same words, and the same windows of five."""
    problem = task_with([f"{'_ ' * 5}{a} {'_ ' * 6}{b}{' _' * 5}" for a, b in (("dog", "man"), ("man", "dog"))])
    model = tiny_bert(tmp_path, problem.texts)
    assert accuracy("bert", problem, learning_rate=0.003, model=model, epochs=30, pieces=32) > 90
    assert accuracy("bert", problem, learning_rate=0.003, model=model, epochs=3, pieces=7) < 75  # it sees neither
    assert accuracy("cnn", problem) < 75


@pytest.mark.parametrize("method", ["texting", "tgncl"])
@pytest.mark.slow
def test_a_graph_of_words_knows_which_words_are_neighbours(method):
    """Both classes have the same words, so only the edges differ."""
    problem = task_with(["good film _ _ _ bad food", "bad film _ _ _ good food"], texts=600)
    assert accuracy(method, problem) > 90
    assert accuracy("tfidf-lr", problem) < 75


def test_a_texts_graph_has_a_node_for_each_word_and_no_edge_to_another_text():
    graphs = TGNCL(torch.zeros(9, 4), 2).collate([torch.tensor([1, 2, 1, 3]), torch.tensor([1])], CPU)
    assert (graphs.word.tolist(), graphs.text.tolist()) == ([1, 2, 3, 1], [0, 0, 0, 1])
    assert graphs.edge_index.T.tolist() == [[0, 1], [0, 2], [1, 0], [2, 0]]


def test_tgncls_regulariser_tells_apart_texts_that_the_labels_do_not():
    def contrast_after(weight):
        with seeded(0):
            texts, model = list(torch.randint(1, 200, (32, 12))), TGNCL(torch.randn(200, 16), 2)
            model.contrast_weight = weight
            list(training_steps(model, texts, torch.zeros(32, dtype=torch.long), 0.01, epochs=40))
            graphs = model.eval().collate(texts, CPU)
            return model.contrast(model.encode(graphs), graphs).item()

    assert contrast_after(TGNCL.contrast_weight) < contrast_after(0) - 0.1


def test_textgcn_classifies_by_words_that_only_test_texts_have():
    """Some test texts join a training word with a new one. Others have only the new one."""
    train = [("goal", "sport"), ("bank", "money")] * 20
    bridges, unseen = [("goal puck", "sport"), ("bank loan", "money")] * 5, [("puck", "sport"), ("loan", "money")] * 10
    assert accuracy("textgcn", problem_of(train, bridges + unseen)) == 100
    assert accuracy("tfidf-lr", problem_of(train, bridges + unseen)) < 70


def test_textgcn_does_not_see_the_test_labels():
    train, test = [("goal", "a"), ("bank", "b")] * 10, [("goal puck", "b"), ("bank loan", "a")] * 20
    assert accuracy("textgcn", problem_of(train, test)) == 0


def test_textgcns_graph_has_the_weights_of_its_paper(monkeypatch):
    monkeypatch.setattr(textgcn, "WINDOW", 2)
    graph = textgcn.corpus_graph([["x", "y", "x"], ["z", "w", "y"]]).toarray()  # windows: xy, yx, zw, wy
    first, _second, x, y, z, w = range(6)
    assert (graph == graph.T).all() and (graph.diagonal() == 1).all()
    assert graph[first, [x, y, z]] == pytest.approx([2 * math.log(2), 0, 0])  # TF-IDF
    assert graph[[x, z, y, x], [y, w, w, z]] == pytest.approx([math.log(4 / 3), math.log(2), 0, 0])  # positive PMI


def test_textgcn_gives_the_scores_and_gradients_of_pygs_layers():
    graph = textgcn.corpus_graph([["x", "y", "x"], ["z", "w", "y"], ["w"]]).tocoo()
    edges, weights, nodes = (
        torch.from_numpy(np.stack(graph.coords)).long(),
        torch.from_numpy(graph.data),
        graph.shape[0],
    )
    ours = TextGCN(EdgeIndex(edges, sparse_size=graph.shape, sort_order="row"), weights, 3).eval()
    first, second = GCNConv(nodes, HIDDEN, bias=False), GCNConv(HIDDEN, 3, bias=False)
    first.lin.weight.data, second.lin.weight.data = ours.first.data.T, ours.second.data.T
    theirs = second(first(torch.eye(nodes), edges, weights).relu(), edges, weights)
    torch.testing.assert_close(ours(), theirs)
    (ours().square().sum() + theirs.square().sum()).backward()
    torch.testing.assert_close(ours.first.grad, first.lin.weight.grad.T)


def test_the_word_table_of_the_training_texts_does_not_depend_on_the_test_texts():
    train = [("goal xqzzy puck", "a"), ("bank xqzzy", "b")]
    (first, table), (second, other) = (
        on_words.numbered_words(problem_of(train, [(text, "a")])) for text in ("river qqwx qqwx", "")
    )
    assert [text.tolist() for text in first] == [[1, 2, 3], [4, 2], [5]]  # the unknown test word is left out
    assert [text.tolist() for text in second] == [[1, 2, 3], [4, 2], [0]]
    torch.testing.assert_close(table[:5], other)


@pytest.mark.parametrize("method", ["cnn", "texting", "tgncl", "textgcn"])
def test_a_seed_repeats_a_rival_also_with_texts_that_have_no_word(method):
    rows = [(f"{a} {b}", str(i % 3)) for i, a in enumerate(FILLERS) for b in FILLERS[::3]] + [("?", "0")] * 2
    problem = problem_of(rows[::2], rows[1::2])
    runs = [METHODS[method].function()(problem, replace(Config(), seed=1), **METHODS[method].grid[0]) for _ in range(2)]
    assert runs[0] == runs[1]
