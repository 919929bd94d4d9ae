import json
import shutil

import numpy as np
import pytest
import torch

from segcl_core import SEGCL, SEGCLError
from segcl_core.events import RULES_VERSION
from segcl_core.runs.run import Run, built_in_run


@pytest.fixture(scope="module")
def texts(stories):
    return [story.text for story in stories[:10]]


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_the_same_seed_gives_the_same_embeddings(texts, preset, tmp_path):
    def model(seed):
        return SEGCL(preset, seed=seed, epochs=3, batch_size=4, device="cpu")

    state = torch.get_rng_state()
    fitted = model(1)
    first = fitted.fit_transform(texts)
    assert torch.equal(torch.get_rng_state(), state)
    np.testing.assert_array_equal(model(1).fit(texts).transform(texts), first)
    assert not np.allclose(model(2).fit_transform(texts), first)

    fitted.save(tmp_path / "run")
    loaded = SEGCL.load(tmp_path / "run")
    np.testing.assert_allclose(loaded.transform(texts[3:4]), first[3:4], atol=1e-5)
    assert loaded.history_ == fitted.history_
    assert loaded.transform([]).shape == (0, first.shape[1])
    assert not loaded.transform(["", "zzqxv"]).any()


def test_two_short_texts_are_enough():
    embeddings = SEGCL().fit_transform(["The council approved the plan.", "A storm sank two ships."])
    assert np.isfinite(embeddings).all()
    assert not np.allclose(*embeddings)


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_identical_texts_get_one_finite_embedding(preset):
    embeddings = SEGCL(preset).fit_transform(["Acme bought the plant."] * 3)
    assert np.isfinite(embeddings).all()
    np.testing.assert_allclose(embeddings[0], embeddings[2], atol=1e-5)


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda: SEGCL(etta=1), "no setting called etta"),
        (lambda: SEGCL("best").fit([]), "preset must be one of default, contextual, paper"),
        (lambda: SEGCL(epochs=1.5).fit([]), "epochs must be a whole number"),
        (lambda: SEGCL().transform(["a"]), "not been fitted"),
        (lambda: SEGCL().fit("one string"), "list of texts"),
        (lambda: SEGCL().fit(["fine", None]), "Text 1 is not a string"),
        (lambda: SEGCL().fit([]), "no text to read"),
        (lambda: SEGCL.load("nowhere"), "is not a run"),
    ],
)
def test_misuse_is_explained(misuse, message):
    with pytest.raises(SEGCLError, match=message):
        misuse()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_built_in_runs_are_up_to_date(language):
    """If this fails after a change to the rules or the model, run `make demo`."""
    run = built_in_run(language)
    embeddings = SEGCL.load(run.folder).transform([document.text for document in run.documents[:20]])
    agrees = np.isclose(embeddings, run.embeddings()[:20], atol=1e-3).all(axis=1)
    assert agrees.sum() >= 18  # another processor may tip a parse or two


@pytest.fixture
def copied_run(tmp_path):
    return shutil.copytree(built_in_run("zh").folder, tmp_path / "run")


def edit_manifest(folder, edit):
    manifest = json.loads((folder / "run.json").read_text(encoding="utf-8"))
    edit(manifest)
    (folder / "run.json").write_text(json.dumps(manifest))


@pytest.mark.parametrize("name", ["run.json", "patterns.json", "vocabulary.json", "weights.safetensors"])
def test_a_damaged_run_names_the_file(copied_run, name):
    (copied_run / name).write_bytes((copied_run / name).read_bytes()[:100])
    with pytest.raises(SEGCLError, match=f"damaged: {name}"):
        SEGCL.load(copied_run)


def test_a_newer_run_asks_for_an_upgrade(copied_run):
    edit_manifest(copied_run, lambda manifest: manifest.update(format=99))
    with pytest.raises(SEGCLError, match=r"format 99.*Upgrade"):
        SEGCL.load(copied_run)


def test_a_run_keeps_its_ltp_model_but_cannot_bring_or_fetch_a_strangers(copied_run, tmp_path):
    def parser_of_run_with(model):
        edit_manifest(copied_run, lambda manifest: manifest["config"].update(parser=f"ltp:{model}"))
        return Run(copied_run).trusted_parser()

    for folder in (tmp_path / "installed", copied_run / "brought"):
        folder.mkdir()
        for name in ("config.json", "pytorch_model.bin", "vocab.txt"):
            (folder / name).touch()
    for model in ("LTP/base", tmp_path / "installed"):
        assert parser_of_run_with(model) == f"ltp:{model}"
    for model in ("stranger/model", copied_run / "brought"):
        with pytest.raises(SEGCLError, match="If you have it and trust it"):
            parser_of_run_with(model)


def test_a_run_records_its_event_rules_and_says_when_the_installed_ones_differ(segcl, corpus_file, tmp_path):
    def embed():
        return segcl("embed", tmp_path / "run", corpus_file, "--out", tmp_path / "x.npy")[2]

    segcl("train", corpus_file, "--out", tmp_path / "run", "--epochs", 0)
    assert json.loads((tmp_path / "run" / "run.json").read_bytes())["rules"] == RULES_VERSION
    assert "event rules" not in embed()
    edit_manifest(tmp_path / "run", lambda manifest: manifest.update(rules=99))
    assert "version 99 of the event rules" in embed()
    with pytest.warns(UserWarning, match="version 99 of the event rules"):
        SEGCL.load(tmp_path / "run")
