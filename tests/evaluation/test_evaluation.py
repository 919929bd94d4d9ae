"""Scores, a run's summary, and the benchmark."""

import json
from dataclasses import asdict, replace

import numpy as np
import pytest
from saved_files import CASES
from scipy.stats import sem

from segcl_core.config import Config
from segcl_core.corpus import Corpus, Document, read_corpus
from segcl_core.corpus.samples import DEMO_SETTINGS, demo_corpus
from segcl_core.errors import SEGCLError
from segcl_core.evaluation import benchmark, measures
from segcl_core.evaluation.assessment import assess
from segcl_core.evaluation.problem import Problem
from segcl_core.evaluation.results import EXPERIMENTS, read_report, stored_reports
from segcl_core.evaluation.reversal import reversal_score
from segcl_core.evaluation.search import Validation
from segcl_core.evaluation.task import Task, task_of
from segcl_core.export.table_files import as_markdown
from segcl_core.jobs.train_run import train_run
from segcl_core.pipeline.model import Model
from segcl_core.pipeline.preparation import prepare
from segcl_core.runs.records import TFIDF, TRAINED, UNTRAINED, read_summary
from segcl_core.support.folders import STUDIO
from segcl_core.support.progress import silent

SMALL = {"dimensions": 8, "input_dimensions": 16, "epochs": 2}


@pytest.fixture(scope="module")
def corpus():
    """Ten stories each of business and sport."""
    stories = demo_corpus("en").documents
    chosen = [story for label in ("business", "sport") for story in [s for s in stories if s.label == label][:10]]
    return Corpus("two.jsonl", tuple(replace(story, split="") for story in chosen))


def labelled(labels, splits=None):
    splits = splits or [""] * len(labels)
    return Corpus("c", tuple(Document(i, f"Text {i}.", label, split=splits[i]) for i, label in enumerate(labels)))


def test_a_corpus_without_a_split_is_split_within_each_class():
    task = task_of(labelled(["a"] * 10 + ["b"] * 20 + [""] * 3))
    assert np.bincount(task.labels[task.test]).tolist() == [3, 6]
    assert sorted([*task.train, *task.test]) == list(range(30))


def test_a_corpus_keeps_its_own_split():
    task = task_of(labelled("abab", ["train", "train", "test", "train"]))
    assert (task.train.tolist(), task.test.tolist()) == ([0, 1, 3], [2])


@pytest.mark.parametrize(("labels", "message"), [(["", ""], "no labels"), ("aaaa", "2 to 200 classes")])
def test_labels_that_cannot_be_scored_are_explained(labels, message):
    with pytest.raises(SEGCLError, match=message):
        task_of(labelled(labels))


def test_scores_of_one_misplaced_text():
    points = np.array([[1.0, 0]] * 5 + [[0, 1.0]] * 5 + [[1, 0], [1, 0], [0, 1], [1, 0]])
    task = Task(np.array([0] * 5 + [1] * 5 + [0, 0, 1, 1]), np.arange(10), np.arange(10, 14), True)
    scores = measures.score(points, task, clusters=False)
    # Precision 2/3 and 1; recall 1 and 1/2; F1 4/5 and 2/3.
    assert scores == pytest.approx({"accuracy": 75, "precision": 250 / 3, "f1": 220 / 3, "five_shot": 75})


def test_alignment_and_uniformity():
    assert measures.alignment(np.eye(2), np.array([[5.0, 0], [0, -1]])) == pytest.approx((0 + 4) / 2)
    assert measures.uniformity(np.eye(3)) == pytest.approx(-2 * 2)
    assert measures.uniformity(np.ones((3, 2))) == pytest.approx(0, abs=1e-9)


def test_a_run_is_scored_beside_its_start_and_tfidf(corpus, tmp_path):
    run = train_run(corpus, Config(**SMALL), tmp_path / "run", silent)
    summary, task = read_summary(run), task_of(corpus)
    assert summary.scores[TRAINED] == measures.score(run.embeddings(), task, clusters=False)
    assert summary.scores[UNTRAINED] == measures.score(run.embeddings(trained=False), task, clusters=False)
    assert summary.scores[TFIDF]["accuracy"] > 80
    assert summary.warnings == []


def test_an_unlabelled_run_has_its_geometry(corpus, tmp_path):
    unlabelled = Corpus("none", tuple(replace(story, label="") for story in corpus.documents))
    summary = read_summary(train_run(unlabelled, Config(**SMALL), tmp_path / "run", silent))
    assert (summary.scores, summary.warnings) == ({}, [])
    assert summary.geometry[TRAINED]["uniformity"] < -1


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        (lambda words: words + 1000, None),  # all point the same way, but a classifier centres them
        (lambda words: 1 + words / 1000, "almost one point"),
        (lambda words: words[:, :1].expand_as(words), "onto one line"),
    ],
)
def test_a_collapse_is_measured_on_centred_vectors(corpus, change, warning):
    prepared = prepare(corpus.texts, range(20), Config(**SMALL), silent)
    model = Model.untrained(prepared)
    model.encoder.words.data = change(model.encoder.words.data)
    embeddings = model.embed(prepared.graphs)
    found = assess(corpus, prepared, model, embeddings, embeddings).warnings
    assert [warning in each for each in found] == [True] if warning else found == []


def test_train_says_that_copies_of_one_text_collapse(segcl, tmp_path):
    (tmp_path / "c.json").write_text(json.dumps(["The council approved the plan."] * 20))
    assert "Are all texts the same?" in segcl("train", tmp_path / "c.json", "--out", tmp_path / "run")[2]


@pytest.mark.slow
def test_the_paper_preset_keeps_its_rank_and_its_score(tmp_path):
    """The demo has 52 test texts, so seeds differ by several points. docs/results.md has the large corpora.

    With the full vectors the untrained encoder is far better, and training costs it a few points of five-shot score.
    """
    gains = []
    for seed in range(5):
        config = Config.from_preset("paper", seed=seed, vectors="parser")
        summary = read_summary(train_run(demo_corpus("en"), config, tmp_path / str(seed), silent))
        assert summary.geometry[TRAINED]["directions"] > 0.6 * summary.geometry[UNTRAINED]["directions"]
        gains.append(summary.scores[TRAINED]["five_shot"] - summary.scores[UNTRAINED]["five_shot"])
    assert np.mean(gains) + sem(gains) > -1.5


def test_the_reversal_score():
    same, exchanged, unclear = [[1, 0], [1, 0.1], [0, 1]], [[1, 0], [0, 1], [1, 0.1]], [[1, 0], [1, 0.1], [1, 0.11]]
    assert reversal_score(np.array([*same, *exchanged, *unclear, *same])) == 50


def test_the_stored_results_are_of_todays_preset_and_are_those_in_the_docs():
    docs, reports = (STUDIO / "docs" / "results.md").read_text(encoding="utf-8"), stored_reports()
    assert len(reports) == 6
    for report in (report for same_corpus in reports.values() for report in same_corpus):
        free = {name: report.config[name] for name in ("language", "workers", "vectors")}
        assert report.config == asdict(Config(parser="spacy", **free))
        for result in (*report.of("methods"), *report.of("ablations")):
            assert not result.failure
            assert result.figure("accuracy") in docs
            assert result.figure("five_shot") in docs


@pytest.mark.slow
def test_training_pays_on_the_english_demo_corpus(tmp_path):
    """With the fast parser's vectors. With the full ones, the untrained encoder already has the demo's top score."""
    config = Config(**DEMO_SETTINGS, vectors="parser")
    scores = read_summary(train_run(demo_corpus("en"), config, tmp_path / "run", silent)).scores
    assert scores[TRAINED]["five_shot"] > scores[UNTRAINED]["five_shot"] + 1.5  # the gain depends on library versions


@pytest.mark.slow
def test_the_benchmark_runs_every_experiment_and_scores_nothing_twice(corpus, monkeypatch):
    def run(experiments):
        return list(benchmark.run_benchmark(corpus, Config(**SMALL), experiments, 2, False, silent))[-1]

    report = run(EXPERIMENTS)
    assert (report.train, report.test, report.classes) == (14, 6, 2)
    assert [len(report.of(name)) for name in EXPERIMENTS] == [23, 8, 9, 10, 5]
    methods = {result.name: result for result in report.of("methods")}
    assert all(methods[name].mean("accuracy") > 80 for name in ("TF-IDF + SVM", "LSA", "SE-GCL, default"))
    assert methods["TF-IDF + SVM"].mean("reversal") == 0
    assert [len(methods[name].runs) for name in ("LSA", "DGI")] == [1, 2]
    assert all(result.mean("seconds") > 0 for result in report.of("time"))

    monkeypatch.setattr(benchmark.Problem, "prepared", lambda *_: pytest.fail("trained again"))
    assert run(["ablations"]).results == report.of("ablations")


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_no_method_is_fitted_on_a_test_text(corpus, preset):
    """With other test texts, the patterns, vocabulary, IDF, LSA and TF-IDF must all stay the same."""
    task, others = task_of(corpus), iter(story for story in demo_corpus("en").documents if story.label == "health")
    changed = [replace(d, text=next(others).text) if i in task.test else d for i, d in enumerate(corpus.documents)]
    problems = [benchmark.Problem(c, task, "en", silent) for c in (corpus, Corpus("changed", tuple(changed)))]
    first, second = (problem.prepared(Config.from_preset(preset, **SMALL)) for problem in problems)
    assert problems[0].training_rows == task.train.tolist()
    assert first.graphs.nodes.tolist() != second.graphs.nodes.tolist()
    assert (first.library, first.vocabulary.idf) == (second.library, second.vocabulary.idf)
    np.testing.assert_array_equal(first.inputs.words, second.inputs.words)
    np.testing.assert_array_equal(*(problem.tfidf[task.train].toarray() for problem in problems))


def test_the_command_prints_tables_and_writes_json(segcl, corpus, tmp_path):
    file = tmp_path / "ag_news.jsonl"
    file.write_text("\n".join(json.dumps({"text": story.text, "label": story.label}) for story in corpus.documents))
    status, out, _ = segcl("benchmark", file, "--experiment", "ablations", "--seeds", 2, "--out", tmp_path / "r.json")
    assert (status, out.strip()) == (0, as_markdown(read_report(tmp_path / "r.json")))
    assert "89.72 / 88.28" in next(line for line in out.splitlines() if "Without structure" in line)
    assert "is an input of this command" in segcl("benchmark", file, "--out", file)[2]
    assert "needs them in threes" in segcl("benchmark", file, "--reversal", file)[2]
    assert "seeds must be" in segcl("benchmark", file, "--seeds", 0)[2]


@pytest.mark.parametrize("spell", [str, str.upper, " {} ".format])
def test_copies_of_a_text_are_on_one_side_of_each_split(spell):
    documents = read_corpus(CASES / "duplicates-no-split.csv").documents
    corpus = Corpus("", (*documents[:60], *(replace(d, text=spell(d.text)) for d in documents[60:])))
    problem = Problem(corpus, task_of(corpus), "en", silent)
    for each in (problem, Validation(problem)):
        train, test = ({each.texts[row].strip().lower() for row in rows} for rows in (each.task.train, each.task.test))
        assert not train & test
        assert 0.25 < len(test) / len(train | test) < 0.45
