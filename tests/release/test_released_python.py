"""`SEGCL` and `SEGCLError`, as the first release documents them."""

import numpy as np
import pytest
from released import CORPUS, HISTORY_FIELDS, LOCAL, MODEL_FILES, STORED, UNUSUAL, file_names, json_lines, read_json

from segcl_core import SEGCL, SEGCLError

ROWS = json_lines(CORPUS.read_text(encoding="utf-8"))
TEXTS = [row["text"] for row in ROWS]
SMALL = {"dimensions": 4, "input_dimensions": 8, "epochs": 2, "device": "cpu"}


@pytest.fixture(scope="module")
def model():
    training = (row["text"] for row in ROWS if row["split"] == "train")
    return SEGCL(preset="default", **UNUSUAL, **LOCAL).fit(training)


def test_the_keywords_give_the_same_model_as_the_flags(model, trained):
    vectors = model.transform(TEXTS)
    assert vectors.dtype == np.float32
    np.testing.assert_allclose(vectors, np.load(trained / "embeddings.npy"), atol=1e-4)


def test_the_history_has_the_losses_of_each_step(model):
    assert len(model.history_) == UNUSUAL["epochs"]
    assert all(step.keys() >= HISTORY_FIELDS for step in model.history_)


@pytest.mark.parametrize(
    ("preset", "settings", "width"),
    [("default", {}, 12), ("paper", {}, 4), ("contextual", {"sentence_encoder": str(STORED / "sentence-encoder")}, 20)],
)
def test_fit_transform_is_fit_and_then_transform(preset, settings, width):
    """`contextual` is wider by its encoder's 8 columns, as CHANGELOG.md says."""
    model = SEGCL(preset, **SMALL, **settings)
    vectors = model.fit_transform(TEXTS)
    assert (vectors.shape, vectors.dtype) == ((12, width), np.float32)
    assert vectors.any(axis=1).all()
    np.testing.assert_allclose(model.transform(TEXTS), vectors, atol=1e-4)


def test_a_saved_model_loads_and_is_replaced_only_on_request(model, tmp_path):
    run = tmp_path / "run"
    model.save(str(run))
    assert file_names(run) >= MODEL_FILES
    assert read_json(run / "run.json")["config"].items() >= UNUSUAL.items()
    with pytest.raises(SEGCLError):
        model.save(run)
    model.save(folder=run, overwrite=True)
    for loaded in (SEGCL.load(str(run)), SEGCL.load(folder=run, device="cpu")):
        np.testing.assert_allclose(loaded.transform(TEXTS), model.transform(TEXTS), atol=1e-4)
        assert loaded.history_ == model.history_


def test_input_that_cannot_be_used_raises_segcl_error(model, tmp_path):
    for wrong in (
        lambda: SEGCL(no_such_setting=1),
        lambda: SEGCL(epochs=2.5).fit(TEXTS),
        lambda: SEGCL().transform(TEXTS),
        lambda: SEGCL().fit([]),
        lambda: SEGCL.load(tmp_path),
        lambda: model.transform([None]),
    ):
        with pytest.raises(SEGCLError):
            wrong()
