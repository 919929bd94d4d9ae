"""What makes the comparison fair, what it costs, and the command that runs it."""

import json
import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from tiny_bert import tiny_bert

from segcl_core.config import Config
from segcl_core.corpus import Corpus, Document
from segcl_core.corpus.samples import demo_corpus
from segcl_core.evaluation import costs
from segcl_core.evaluation.benchmark import run_benchmark
from segcl_core.evaluation.problem import Outcome, Problem
from segcl_core.evaluation.registry import METHODS, BertOptions, chosen_methods
from segcl_core.evaluation.rivals import memory
from segcl_core.evaluation.search import search
from segcl_core.evaluation.task import task_of
from segcl_core.support.progress import silent

NEW = ["fasttext", "cnn", "bert", "textgcn", "texting", "tgncl", "grace", "bgrl"]


def numbered(count):
    return Corpus("c", tuple(Document(i, f"The plan number {i} was approved.", "ab"[i % 2]) for i in range(count)))


def two_classes(language, each):
    stories = demo_corpus(language).documents
    labels = sorted({story.label for story in stories})[:2]
    return [story for label in labels for story in [s for s in stories if s.label == label][:each]]


def written(stories, file):
    file.write_text("\n".join(json.dumps({"text": story.text, "label": story.label}) for story in stories))
    return file


def test_every_method_that_has_settings_gets_a_grid_of_three():
    assert all(callable(entry.function()) for entry in METHODS.values())
    assert {len(entry.grid) for entry in METHODS.values() if entry.grid[0]} == {3}
    assert METHODS["segcl-tuned"].grid[0] == {"learning_rate": Config().learning_rate}


def test_the_search_takes_the_best_and_sees_no_test_text():
    corpus, seen = numbered(2000), []
    problem = Problem(corpus, task_of(corpus), "en", silent)

    def method(validation, config, accuracy):
        seen.append(validation)
        return Outcome({"accuracy": accuracy}, "")

    assert search(method, [{"accuracy": a} for a in (5, 9, 7)], problem, Config()) == ({"accuracy": 9}, [5, 9, 7])
    part = seen[0]
    assert {document.id for document in part.corpus.documents} <= set(problem.task.train)
    assert (len(part.task.train), len(part.task.test), part.training_rows) == (600, 400, part.task.train.tolist())
    assert [words[3] for words in part.words] == [str(document.id) for document in part.corpus.documents]


def test_the_chosen_settings_are_used_for_every_seed(monkeypatch):
    calls = []

    def method(problem, config, learning_rate):
        calls.append((len(problem.task.train), config.seed, learning_rate))
        return Outcome({"accuracy": learning_rate}, "1")

    monkeypatch.setattr("segcl_core.evaluation.rivals.cnn.score", method)
    (result,) = next(run_benchmark(numbered(100), Config(), ["methods"], 2, False, silent, methods=["cnn"])).results
    assert (result.settings, calls[3:]) == ({"learning_rate": 0.005}, [(70, 0, 0.005), (70, 1, 0.005)])


def test_blending_helps_noisy_vectors_and_takes_only_training_texts():
    corpus, random = numbered(400), np.random.default_rng(0)
    problem = Problem(corpus, task := task_of(corpus), "en", silent, clusters=False)
    vectors = (random.normal(size=(400, 30)) + 0.6 * task.labels[:, None]).astype(np.float32)
    outcome = problem.score_with_blending(vectors, torch.full((400,), 5), Config())
    assert outcome.scores == problem.score(vectors).scores
    assert outcome.blended.scores["five_shot"] > outcome.scores["five_shot"] + 1

    vectors[task.test[60:]] *= -1
    assert (
        problem.score_with_blending(vectors, torch.full((400,), 5), Config()).blended.hits[:60]
        == outcome.blended.hits[:60]
    )


def test_the_slow_methods_are_opt_in_on_a_cpu():
    assert set(chosen_methods([], False, False)) - set(chosen_methods([], True, False)) == set(NEW[1:6])
    assert chosen_methods(["bert", "lsa", "bert"], True, False) == ["lsa", "bert"]
    assert "bert" in chosen_methods(["usual", "bert"], True, False)


def test_an_estimate_scales_the_times_of_two_samples_to_the_corpus_the_search_and_the_seeds(monkeypatch):
    clock = [0]

    def method(problem, config, learning_rate):
        clock[0] += 2 + len(problem.texts) / 100

    monkeypatch.setattr(costs, "perf_counter", lambda: clock[0])
    monkeypatch.setattr("segcl_core.evaluation.rivals.cnn.score", method)
    seconds = costs.estimate(numbered(5000), Config(), ["methods"], 2, False, silent, ["cnn"])
    assert seconds == {"CNN": pytest.approx(3 * (2 + 10) + 2 * (2 + 50))}  # it needs no parse
    assert clock[0] < 12


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.slow
def test_the_command_runs_each_rival_in_both_languages(segcl, tmp_path, language):
    pytest.importorskip("fasttext")
    stories = two_classes(language, 10)
    file, model = written(stories, tmp_path / "c.jsonl"), tiny_bert(tmp_path / "bert", [s.text for s in stories])
    flags = ("--bert", model, "--seeds", 1, "--epochs", 1, "--parser", "spacy", "--json")
    status, out, _ = segcl("benchmark", file, "--methods", ",".join(NEW), *flags)
    results = {result["name"]: result for result in json.loads(out)["results"]}
    assert status == 0
    assert results.keys() == {*(METHODS[key].name for key in NEW), "GRACE + related texts", "BGRL + related texts"}
    assert all(len(result["hits"][0]) == 6 for result in results.values())
    assert results["TextGCN"]["runs"][0]["accuracy"] > 80


@pytest.mark.slow
def test_the_methods_of_words_need_no_parse_and_fig_6_has_cnn_and_bert(tmp_path, monkeypatch):
    corpus = Corpus("c", tuple(replace(story, split="") for story in two_classes("en", 10)))
    bert = BertOptions(tiny_bert(tmp_path, corpus.texts))
    *_, report = run_benchmark(corpus, Config(), ["time"], 1, False, silent, methods=["bert"], bert=bert)
    assert {"CNN", "BERT", "DGI"} < report.relative_times().keys()

    monkeypatch.setattr(Problem, "prepared", lambda *_: pytest.fail("parsed"))
    unparsed = [key for key, entry in METHODS.items() if not entry.preset]
    assert len(list(run_benchmark(corpus, Config(), ["methods"], 1, False, silent, methods=unparsed, bert=bert))) == 9


def test_a_method_that_cannot_run_says_why_and_the_others_go_on(segcl, tmp_path, monkeypatch):
    def out_of_memory(*_, **__):
        raise RuntimeError("DefaultCPUAllocator: can't allocate memory")

    monkeypatch.setitem(sys.modules, "fasttext", None)
    monkeypatch.setattr("segcl_core.evaluation.rivals.cnn.score", out_of_memory)
    monkeypatch.setattr(memory.psutil, "virtual_memory", lambda: SimpleNamespace(available=10))
    file = written(two_classes("en", 9), tmp_path / "c.jsonl")
    (empty := tmp_path / "empty").mkdir()
    status, out, _ = segcl("benchmark", file, "--methods", "fasttext,cnn,bert,textgcn,tgncl", "--bert", empty, "--json")
    failures = [result["failure"] for result in json.loads(out)["results"]]
    reasons = (".[fasttext]", "ran out of memory", "cannot be loaded", "GB of memory")
    assert [reason in failure for reason, failure in zip(reasons, failures, strict=False)] == [True] * 4
    assert (status, failures[4]) == (0, "")

    status, out, err = segcl("benchmark", file, "--methods", "fasttext")
    assert (status, "Not run. fastText needs" in out, "No method could run" in err) == (1, True, True)


def test_the_command_estimates_and_checks_its_options(segcl, corpus_file):
    status, out, _ = segcl("benchmark", corpus_file, "--methods", "quick,tgncl", "--estimate")
    assert (status, [name in out for name in ("Parsing", "TF-IDF + SVM", "TGNCL", "Total")]) == (0, [True] * 4)
    assert "There is no method called 'gpt'" in segcl("benchmark", corpus_file, "--methods", "cnn,gpt")[2]
    assert "1 to 100 epochs" in segcl("benchmark", corpus_file, "--bert-epochs", 0)[2]
