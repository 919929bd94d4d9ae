"""A run may name any sentence encoder, may meet texts in another language, and has maps outside its folder."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from segcl_core import SEGCL, SEGCLError
from segcl_core.features import sentence_encoder
from segcl_core.maps.projection import UmapSettings, coordinates, prepare_umap_cache, umap_cache
from segcl_core.runs.managing import delete_run, rename_run
from segcl_core.runs.records import read_replay
from segcl_core.runs.run import Run, built_in_run

RELEASED = Path(__file__).parents[1] / "stored_runs" / "f194866"
CHINESE = "银行提高了存款利率，股市当天下跌了 3%。"


def test_an_unusual_sentence_encoder_is_downloaded_only_when_allowed(segcl, corpus_file, tmp_path, monkeypatch):
    run = shutil.copytree(RELEASED / "contextual", tmp_path / "run")
    manifest = json.loads((run / "run.json").read_bytes())
    manifest["config"]["sentence_encoder"] = "a-stranger/a-model"
    (run / "run.json").write_text(json.dumps(manifest))
    asked, load = [], sentence_encoder._load
    monkeypatch.setattr(
        sentence_encoder, "_load", lambda name: asked.append(name) or load(str(RELEASED / "sentence-encoder"))
    )
    command = ("embed", run, corpus_file, "--out", tmp_path / "e.npy")

    status, _, errors = segcl(*command)
    assert (status, asked) == (1, [])
    assert "a-stranger/a-model" in errors
    assert "--allow-download" in errors
    with pytest.raises(SEGCLError, match="allow_download=True"):
        SEGCL.load(run)
    assert segcl(*command, "--allow-download")[0] == 0
    assert set(asked) == {"a-stranger/a-model"}


def test_texts_in_the_other_language_are_told_so(segcl, tmp_path):
    rows = [{"id": "a", "text": "The bank raised its rates."}, {"id": "b", "text": CHINESE}]
    (tmp_path / "mixed.json").write_text(json.dumps(rows))
    run = built_in_run("en").folder
    status, _, errors = segcl("embed", run, tmp_path / "mixed.json", "--out", tmp_path / "e.npy")
    assert status == 0
    assert "trained on texts in English" in errors
    assert "nothing: 1 text (id b)" in errors
    with pytest.warns(UserWarning, match=r"trained on texts in English.*\(id 1\)"):
        SEGCL.load(run).transform([row["text"] for row in rows])


@pytest.mark.parametrize("change", [delete_run, lambda run: rename_run(run, "renamed")])
def test_a_run_leaves_no_umap_variant_behind(runs_folder, change):
    runs = [Run(shutil.copytree(built_in_run("en").folder, runs_folder / name)) for name in ("mine", "other")]
    settings = UmapSettings(neighbours=5)
    for run in runs:
        prepare_umap_cache(run, settings)
    variants = [umap_cache(run, settings).folder for run in runs]
    change(runs[0])
    assert [folder.exists() for folder in variants] == [False, True]


def test_the_replay_ends_on_the_stored_embeddings():
    run = built_in_run("en")
    assert np.allclose(abs(read_replay(run).points[-1]), abs(coordinates(run, "PCA", True, 2)), atol=0.01)
