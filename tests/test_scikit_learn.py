"""`SEGCL` in scikit-learn's tools, and with the lab's parts."""

import pickle

import numpy as np
import pandas as pd
import pytest
import torch
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import FitFailedWarning, NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils import get_tags
from sklearn.utils.validation import check_is_fitted
from torch_geometric.nn import GraphSAGE

from segcl_core import SEGCL, Objective, SEGCLError, View
from segcl_core.corpus.samples import demo_corpus
from segcl_core.methods.objectives import OBJECTIVES
from segcl_core.methods.views import VIEWS
from segcl_core.parsing.parser import Parser

SMALL = {"epochs": 2, "dimensions": 8, "input_dimensions": 16, "device": "cpu"}


@pytest.fixture(scope="module")
def news():
    documents = demo_corpus("en").documents
    labels = sorted({document.label for document in documents})[:2]
    rows = [row for label in labels for row in [d for d in documents if d.label == label][:8]]
    columns = {"text": [row.text for row in rows], "label": [row.label for row in rows], "size": range(16)}
    return pd.DataFrame(columns, index=range(100, 116))


@pytest.fixture(scope="module")
def fitted(news):
    return SEGCL(**SMALL).fit(news["text"], news["label"])


def test_a_clone_has_the_parameters_and_no_model(fitted):
    copy = clone(fitted)
    assert copy.get_params() == fitted.get_params() == SEGCL(**fitted.get_params()).get_params()
    check_is_fitted(fitted)
    with pytest.raises(NotFittedError):
        check_is_fitted(copy)
    with pytest.raises(NotFittedError):
        copy.transform(["Acme bought the plant."])


def test_settings_that_were_not_given_follow_the_preset():
    model = clone(SEGCL(theta=2)).set_params(preset="paper")
    assert (model.eta, model.theta) == (SEGCL("paper").eta, 2) != (SEGCL().eta, 2)
    with pytest.raises(SEGCLError, match="no setting called etta"):
        model.set_params(etta=1, theta=3)
    assert model.theta == 2


def test_the_repr_names_only_what_was_given():
    assert repr(SEGCL()) == "SEGCL()"
    assert repr(SEGCL("paper", eta=1.0)) == "SEGCL(preset='paper', eta=1.0)"
    pipeline = make_pipeline(SEGCL(eta=1.0), LogisticRegression())
    assert "SEGCL(eta=1.0)" in repr(pipeline)
    assert "SEGCL" in pipeline._repr_html_()


def test_a_grid_search_tunes_a_pipeline(news):
    pipeline = make_pipeline(SEGCL(**SMALL), LogisticRegression())
    search = GridSearchCV(pipeline, {"segcl__epochs": [1, 3]}, cv=2, error_score="raise")
    search.fit(news["text"], news["label"])
    assert search.best_score_ > 0.7
    assert search.best_estimator_[0].history_[-1]["epoch"] == search.best_params_["segcl__epochs"]


@pytest.mark.parametrize("column", ["text", ["text"]])
def test_a_column_transformer_gives_a_named_frame(news, fitted, column):
    both = ColumnTransformer([("t", SEGCL(**SMALL), column), ("n", "passthrough", ["size"])])
    frame = both.set_output(transform="pandas").fit_transform(news)
    assert list(frame.columns) == [*(f"t__segcl{i}" for i in range(24)), "n__size"]
    assert frame.index.equals(news.index)
    np.testing.assert_allclose(frame.iloc[:, :24], fitted.transform(news["text"].to_numpy()[:, None]), atol=1e-5)


def test_the_kind_of_output_survives_a_clone(news):
    assert isinstance(clone(SEGCL(**SMALL).set_output(transform="pandas")).fit_transform(news[["text"]]), pd.DataFrame)


def test_a_pickle_embeds_alike_and_the_texts_may_be_passed_by_either_name(news, fitted):
    again = pickle.loads(pickle.dumps(fitted))
    np.testing.assert_array_equal(again.transform(news["text"]), fitted.transform(X=news["text"]))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (pd.DataFrame({"title": ["a"], "body": ["b"]}), "DataFrame with 2 columns: title, body"),
        ({"text": ["Acme won."]}, "dict with the keys text"),
        (pd.Series(["Acme won.", None]), "Text 1 is not a string"),
        (7, "got int"),
    ],
)
def test_what_is_not_one_column_of_texts_is_refused(fitted, given, message):
    for method in (fitted.transform, SEGCL().fit):
        with pytest.raises(SEGCLError, match=message):
            method(given)


@pytest.mark.parametrize(
    ("texts", "message"),
    [(["Acme won.", ""], r"are zero \(id 1\)"), ([], "no rows"), (["市议会批准了新的港口计划。"], "other language")],
)
def test_zero_rows_and_the_other_language_raise_warnings(fitted, texts, message):
    with pytest.warns(UserWarning, match=message):
        fitted.transform(texts)


def test_transform_uses_the_parses_of_fit(news, fitted, monkeypatch):
    monkeypatch.setattr(Parser, "_parse_segments", lambda *_: pytest.fail("A text was parsed again."))
    assert fitted.transform(news["text"]).any(axis=1).all()


@pytest.mark.parametrize("verbose", [True, False, None])
def test_a_progress_bar_is_shown_when_asked_for(news, capsys, verbose):
    SEGCL(**SMALL, verbose=verbose).fit(news["text"])
    assert ("Training" in capsys.readouterr().err) == bool(verbose)


def test_every_named_part_trains_and_changes_the_result(news):
    choices = [*({"views": name} for name in VIEWS), *({"objective": name} for name in OBJECTIVES)]
    choices += [{"encoder": "gcn-3"}, {"views": "drop-nodes", "level": "text"}]
    results = [SEGCL(**SMALL, **parts).fit_transform(news["text"]) for parts in choices]
    assert all(result.shape == (16, 8) and np.isfinite(result).all() for result in results)
    assert len({result.tobytes() for result in results}) == len(choices)


class Noise(View):
    def damage(self, graphs):
        return graphs._replace(x=graphs.x + 0.1 * torch.randn_like(graphs.x))


class Scaled(Objective):
    def __init__(self):
        super().__init__()
        self.scale = torch.nn.Parameter(torch.ones(1))

    def forward(self, pairs):
        return ((self.scale * pairs.anchors - pairs.own_rows(pairs.positives)) ** 2).mean()


def test_parts_of_ones_own_are_trained_as_copies_and_can_be_pickled(news, tmp_path):
    network, objective = GraphSAGE(-1, 8, 2), Scaled()
    model = SEGCL(**SMALL | {"epochs": 8}, views=Noise(), objective=objective, encoder=network)
    embeddings = model.fit_transform(news["text"])
    assert 0 < model.history_[-1]["total"] < model.history_[0]["total"]  # without the noise it would start at 0
    assert objective.scale == 1
    np.testing.assert_allclose(pickle.loads(pickle.dumps(model)).transform(news["text"]), embeddings, atol=1e-5)
    with pytest.raises(SEGCLError, match="Pickle"):
        model.save(tmp_path / "run")


def test_a_model_with_a_named_encoder_is_saved_and_loaded(news, tmp_path):
    model = SEGCL(**SMALL, views=["drop-edges"], objective=Scaled()).fit(news["text"])
    model.save(tmp_path / "run")
    loaded = SEGCL.load(tmp_path / "run")
    assert (loaded.views, loaded.encoder) == (["drop-edges"], "gcn")
    np.testing.assert_allclose(loaded.transform(news["text"]), model.transform(news["text"]), atol=1e-5)


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"views": ["drop-words"]}, "no view called 'drop-words'"),
        ({"objective": "best"}, "no objective called"),
        ({"encoder": GraphSAGE(-1, 5, 1)}, r"gave the shape \(2, 5\)"),
        ({"objective": lambda pairs: torch.zeros(())}, "does not depend on the encoder"),
    ],
)
def test_a_wrong_part_is_explained(news, parts, message):
    with pytest.raises(SEGCLError, match=message):
        SEGCL(**SMALL, **parts).fit(news["text"])


def test_a_bad_value_fails_only_its_own_candidate(stories):
    texts, labels = [story.text for story in stories[:8]], [0, 1] * 4
    pipeline = make_pipeline(SEGCL(eta=-1, epochs=1, dimensions=4), LogisticRegression())
    with pytest.warns(FitFailedWarning, match="eta must be"):
        search = GridSearchCV(pipeline, {"segcl__eta": [9, 1]}, cv=2).fit(texts, labels)
    assert search.best_params_ == {"segcl__eta": 1}


def test_the_tags_name_the_type_of_the_embeddings():
    assert get_tags(SEGCL()).transformer_tags.preserves_dtype == ["float32"]
