import io
import json
import pickle
import zipfile

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone

from segcl_core import SEGCL, SEGCLClassifier, SEGCLError
from segcl_core.corpus import read_corpus
from segcl_core.corpus.samples import demo_corpus
from segcl_core.maps.embedded_texts import EmbeddedTexts
from segcl_core.maps.labelled_map import LabelledMap
from segcl_core.maps.labeller import Labeller
from segcl_core.runs.labels import read_labels, store_labels
from segcl_core.runs.managing import packed_run
from segcl_core.runs.run import built_in_run

RUN = built_in_run("en")
SPORT, HEALTH = "The striker scored twice, and his team won the final.", "Doctors treated patients with a new vaccine."


def points(truth, noise, seed=0):
    """Each label adds its own direction."""
    random = np.random.default_rng(seed)
    return (np.pad(truth, ((0, 0), (0, 30))) + noise * random.normal(size=(len(truth), truth.shape[1] + 30))).astype(
        "f"
    )


def first_of_each(count):
    labels = [document.label for document in RUN.documents]
    return [row for row, label in enumerate(labels) if labels[:row].count(label) < count]


@pytest.mark.parametrize("examples", [20, 400])
def test_confidence_and_cross_validation_tell_how_often_it_is_right(examples):
    classes = np.arange(3000) % 4
    embeddings = points(np.eye(4)[classes], 0.35)
    labeller = Labeller(embeddings, [[str(label)] * (row < examples) for row, label in enumerate(classes)])
    found = labeller.predict(embeddings[examples:])
    is_right = np.array([each.labels for each in found])[:, 0] == classes[examples:].astype(str)
    confidence = np.array([each.confidence for each in found])
    assert is_right[confidence >= np.quantile(confidence, 0.7)].mean() > is_right.mean() + 0.02
    assert confidence.mean() == pytest.approx(is_right.mean(), abs=0.15)
    assert labeller.accuracy == pytest.approx(is_right.mean(), abs=0.2)
    assert not (confidence > 0.9).any() or is_right[confidence > 0.9].mean() >= 0.88


def test_a_text_may_get_several_labels_and_one_without_an_embedding_gets_none():
    truth = np.array([[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 0]] * 20)
    labeller = Labeller(
        points(truth, 0.1), [[name for name, has in zip("abc", row, strict=True) if has] for row in truth]
    )
    found = labeller.predict(np.vstack([points(truth[:4], 0.1, seed=1), np.zeros((1, 33))]))
    assert [sorted(each.labels) for each in found] == [["a"], ["b"], ["c"], ["a", "b"], []]


def test_one_label_is_not_enough():
    with pytest.raises(SEGCLError, match="at least two labels"):
        Labeller(points(np.eye(2), 0.1), [["a"], ["a"]])


@pytest.mark.parametrize(
    ("column", "cells", "expected"),
    [
        ("label", ["corn; wheat", "corn", ""], [["corn", "wheat"], ["corn"], []]),
        ("labels", [["corn", "wheat"], ["corn"], []], [["corn", "wheat"], ["corn"], []]),  # pandas writes their repr
        ("tags", ["corn, wheat", "corn", "Corn|rice"], [["corn", "wheat"], ["corn"], ["corn", "rice"]]),
        ("labels", ["fire, explosion", "flood", "flood"], [["fire, explosion"], ["flood"], ["flood"]]),
    ],
)
@pytest.mark.parametrize("ending", [".csv", ".jsonl"])
def test_a_corpus_may_list_its_labels(tmp_path, column, cells, expected, ending):
    table, file = pd.DataFrame({"text": [SPORT, HEALTH, SPORT + HEALTH], column: cells}), tmp_path / f"a{ending}"
    table.to_csv(file, index=False) if ending == ".csv" else table.to_json(file, orient="records", lines=True)
    assert [document.labels for document in read_corpus(file).documents] == expected


def test_the_command_learns_from_the_training_rows_and_says_why(segcl, tmp_path):
    rows = [{**RUN.documents[row].as_json(), "split": "train"} for row in first_of_each(5)]
    rows += [{"id": "lie", "text": SPORT, "label": "health", "split": "test"}]
    rows += [{"id": "arrest", "text": "Police arrested the mayor.", "label": "crime", "split": "train"}]
    pd.DataFrame(rows).to_csv(examples := tmp_path / "examples.csv", index=False)
    pd.DataFrame({"text": [SPORT, HEALTH, "Police arrested the governor.", "zzqx"]}).to_csv(new := tmp_path / "new.csv")
    status, out, error = segcl("classify", RUN.folder, new, "--examples", examples)
    sport, health, crime, nothing = map(json.loads, out.splitlines())
    assert (status, sport["labels"], health["labels"], nothing["labels"]) == (0, ["sport"], ["health"], [])
    assert 0.5 < sport["confidence"] < 1
    assert "lie" not in out
    assert (crime["nearest"][0]["id"], crime["nearest"][0]["shared"][0]) == ("arrest", "both: police → arrest")
    assert "Cross-validated accuracy" in error

    assert segcl("classify", RUN.folder, new, "--out", tmp_path / "out.csv")[0] == 0  # from the run's own labels
    assert pd.read_csv(tmp_path / "out.csv")["predicted"][:2].tolist() == ["sport", "health"]
    assert "no labelled training text" in segcl("classify", RUN.folder, new, "--examples", new)[2]


def test_labels_are_kept_and_packed_with_the_run_and_lead_the_command(segcl, runs_folder, tmp_path):
    sport, health = (
        [row for row, d in enumerate(RUN.documents) if d.label == name][:3] for name in ("sport", "health")
    )
    runs_folder.mkdir()
    store_labels(RUN, dict.fromkeys(sport, ("=games",)), runs_folder)
    store_labels(RUN, {**dict.fromkeys(health, (" care ",)), sport[0]: []}, runs_folder)
    assert read_labels(RUN, runs_folder) == {row: ["=games"] for row in sport[1:]} | {row: ["care"] for row in health}
    assert f"{RUN.folder.name}/labels.json" in zipfile.ZipFile(io.BytesIO(packed_run(RUN, runs_folder))).namelist()
    pd.DataFrame({"text": [SPORT]}).to_csv(new := tmp_path / "new.csv")
    assert json.loads(segcl("classify", RUN.folder, new)[1])["labels"] == ["=games"]


def test_following_the_suggestions_finds_every_class_and_labels_most_texts():
    embedded, given = EmbeddedTexts(RUN), {}
    for _ in range(4):
        suggested = LabelledMap(embedded, given).suggestions
        assert len(suggested) == 5 and given.keys().isdisjoint(suggested)
        given = given | {row: RUN.documents[row].labels for row in suggested}
    labelled = LabelledMap(embedded, given)
    assert labelled.classes == embedded.classes
    assert np.mean([p.labels == d.labels for p, d in zip(labelled.predictions, RUN.documents, strict=True)]) > 0.85


def test_the_classifier_uses_a_fitted_embedding():
    examples = [RUN.documents[row] for row in first_of_each(4)]
    texts, embedding = [example.text for example in examples], SEGCL.load(RUN.folder)
    model = SEGCLClassifier(embedding).fit(texts, [example.label for example in examples])
    assert pickle.loads(pickle.dumps(model)).predict([SPORT, HEALTH]).tolist() == ["sport", "health"]
    chances = model.predict_proba([SPORT, HEALTH])
    assert chances.sum(axis=1) == pytest.approx(1)
    explained = model.explain([SPORT, HEALTH])
    assert explained["confidence"].tolist() == pytest.approx(chances.max(axis=1), abs=0.001)
    assert explained["nearest"][0][0]["labels"] == ["sport"]
    lists = [[example.label, *["outdoors"] * (example.label == "sport")] for example in examples]
    assert SEGCLClassifier(embedding).fit(texts, lists).score([SPORT, HEALTH], [["outdoors", "sport"], ["health"]]) == 1


@pytest.mark.slow
def test_the_classifier_trains_its_embedding_on_unlabelled_texts_too():
    documents, labelled = demo_corpus("en").documents[:150], first_of_each(4)
    labels = [int(d.label == "sport") if row in labelled else None for row, d in enumerate(documents)]
    model = clone(SEGCLClassifier(SEGCL(epochs=2))).fit([document.text for document in documents], labels)
    assert model.predict([SPORT, HEALTH]).tolist() == [1, 0]
    assert not model.embedding.__sklearn_is_fitted__()
