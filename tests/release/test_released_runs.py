"""Runs that the first release wrote still open, whole, and embed as they did. See write_released_runs.py."""

import json
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
from released import (
    MODEL_EXPORTS,
    RUN_EXPORTS,
    STORED,
    file_names,
    read_json,
    run_list,
    visit,
    without_errors,
    write,
)

from segcl_core import SEGCL
from segcl_core.corpus import read_corpus
from segcl_core.maps.embedded_texts import EmbeddedTexts
from segcl_core.runs.corpora import kept_corpora
from segcl_core.runs.corrections import Corrections, Identity
from segcl_core.runs.run import Run

WITH_TEXTS = ("default", "paper", "contextual", "chinese")
ALL = (*WITH_TEXTS, "saved")  # the last one is from `SEGCL.save`
NEW_TEXTS = read_json(STORED / "new_texts.json")


@pytest.fixture
def run(request, runs_folder, tmp_path, monkeypatch):
    """A copy of a stored run, among the app's runs. The contextual run's sentence encoder is in the working folder."""
    shutil.copytree(STORED / "sentence-encoder", tmp_path / "sentence-encoder")
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(STORED / request.getfixturevalue("name"), runs_folder / "mine")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("name", ALL)
def test_python_embeds_new_texts_as_the_first_release_did(name, run, no_network):
    model = SEGCL.load(run, device="cpu")
    np.testing.assert_allclose(model.transform([*NEW_TEXTS[name]]), list(NEW_TEXTS[name].values()), rtol=0, atol=1e-4)
    assert model.history_ == read_json(run / "history.json")
    assert contents(run) == contents(STORED / name)


@pytest.mark.parametrize("name", ["default", "paper", "contextual", "chinese", "version-1", "saved", "parts"])
def test_a_run_of_format_2_embeds_as_it_did(name, tmp_path, monkeypatch):
    shutil.copytree(STORED / "sentence-encoder", tmp_path / "sentence-encoder")
    monkeypatch.chdir(tmp_path)
    folder = STORED.with_name("d6f3e77") / name
    expected = read_json(folder.with_name("new_texts.json"))[name]
    if (folder / "texts.json").exists():
        texts = (row["text"] for row in read_json(folder / "texts.json"))
        expected |= zip(texts, np.load(folder / "embeddings.npy"), strict=True)
    SEGCL.load(folder, device="cpu").save("again")
    for run in (folder, "again"):
        vectors = SEGCL.load(run, device="cpu").transform([*expected])
        np.testing.assert_allclose(vectors, list(expected.values()), rtol=0, atol=5e-4)  # states are half precision


def test_a_corpus_its_names_and_a_runs_clusters_of_that_release_open(runs_folder):
    stored = STORED.with_name("d6f3e77")
    shutil.copytree(stored / "events", runs_folder / ".events")
    shutil.copytree(stored / "default", runs_folder / "mine")
    [kept] = kept_corpora(runs_folder)
    assert kept.read().documents == read_corpus(stored / "en.jsonl").documents
    assert Corrections(Identity.of(kept.read().texts), runs_folder).read() == {"France": "France", "Spain": "France"}
    assert EmbeddedTexts(Run(runs_folder / "mine")).named_clusters(2).names[0] == "Mine"


@pytest.mark.parametrize("name", WITH_TEXTS)
def test_embed_gives_the_stored_embeddings(output, name, run):
    output("embed", run, run / "texts.json", "--out", "x.npy", "--device", "cpu")
    stored = np.load(run / "embeddings.npy")
    assert stored.any(axis=1).all()
    np.testing.assert_allclose(np.load("x.npy"), stored, rtol=0, atol=1e-4)


@pytest.mark.parametrize("name", ALL)
def test_a_run_that_is_saved_again_embeds_the_same(name, run):
    SEGCL.load(run, device="cpu").save("again")
    vectors = SEGCL.load("again", device="cpu").transform([*NEW_TEXTS[name]])
    np.testing.assert_allclose(vectors, list(NEW_TEXTS[name].values()), rtol=0, atol=1e-4)


@pytest.mark.parametrize("name", ALL)
def test_export_and_import_lose_nothing(output, name, run):
    output("export", run, "--out", "out")
    assert file_names(Path("out")) >= (RUN_EXPORTS if name in WITH_TEXTS else MODEL_EXPORTS)
    supports = [support for _, support in read_json(run / "patterns.json")["supports"]]
    assert supports
    assert sorted(pattern["support"] for pattern in read_json(Path("out/patterns.json"))) == sorted(supports)
    imported = Path(output("import", "out/run.zip", "--into", "other").strip())
    assert contents(imported) == contents(STORED / name)


def test_a_zip_of_the_first_release_is_imported(output):
    with zipfile.ZipFile(STORED / "run.zip") as archive:
        packed = {Path(name).name: archive.read(name) for name in archive.namelist()}
    assert contents(Path(output("import", STORED / "run.zip").strip())) == packed == contents(STORED / "saved")


@pytest.mark.parametrize("name", ALL)
def test_inspect_takes_the_runs_patterns(output, name, run):
    article = write(Path("article.txt"), "公司收购了工厂。" if name == "chinese" else "France bought a mill.")
    found = json.loads(output("inspect", article, "--run", run, "--json"))
    assert "corpus" in {pattern["source"] for pattern in found["patterns"]}


@pytest.mark.parametrize(
    ("address", "name"),
    [
        *((address, name) for address in ("runs", "embeddings", "patterns", "compare") for name in WITH_TEXTS),
        ("runs", "saved"),
        ("inspect", "saved"),
    ],
)
def test_a_page_shows_the_run(name, run, address):
    app = visit(address)
    runs, position = run_list(app)
    if runs.index != position:
        without_errors(runs.select_index(position).run())
        runs, position = run_list(app)
    assert runs.index == position


@pytest.mark.parametrize("step", [8, 9])
@pytest.mark.parametrize("name", WITH_TEXTS)
def test_the_lesson_embeds_with_the_run(name, run, step):
    runs, position = run_list(visit("learn", step=step, run="mine", sample=9 if name == "chinese" else 1, sentences=5))
    assert runs.index == position
