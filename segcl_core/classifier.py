"""`SEGCLClassifier`, which labels texts as a scikit-learn classifier."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from segcl_core.corpus import Document
from segcl_core.corpus.given import Texts, as_texts
from segcl_core.errors import SEGCLError
from segcl_core.estimator import SEGCL
from segcl_core.maps.labeller import Labeller
from segcl_core.maps.new_labels import explained
from segcl_core.support.progress_bars import showing_progress


class SEGCLClassifier(ClassifierMixin, BaseEstimator):
    """Label texts from examples, by their SE-GCL embeddings.

    >>> SEGCLClassifier().fit(texts, labels).predict(["Acme bought Beta."])

    A fitted `embedding` is used as it is. Any other is fitted on all texts of `fit`, and never sees their labels.
    """

    def __init__(self, embedding: SEGCL | None = None) -> None:
        self.embedding = embedding

    def fit(self, X: Texts, y: Iterable[Any]) -> Self:
        """A text has one label, a list of them, or None."""
        texts, given = as_texts(X), [*y]
        if len(texts) != len(given):
            raise SEGCLError(f"There are {len(texts):,} texts and {len(given):,} labels. Give None for no label.")
        self.is_listed_ = any(map(pd.api.types.is_list_like, given))
        self.labels_ = labels = [*map(_listed, given)]
        if self.embedding is not None and self.embedding.__sklearn_is_fitted__():
            self.embedding_, embeddings = self.embedding, self.embedding.transform(texts)
        else:
            self.embedding_ = clone(self.embedding or SEGCL())
            embeddings = self.embedding_.fit_transform(texts)
        self.labeller_, self.texts_ = (
            Labeller(embeddings, labels, self.embedding_._fitted().typical_embeddings()),
            texts,
        )
        self.classes_ = np.array(self.labeller_.classes)
        self.cv_accuracy_ = self.labeller_.accuracy
        return self

    def predict(self, X: Texts) -> Any:
        """An array of labels or, if `fit` was given lists, a list for each text."""
        embeddings = self._embedded(X)
        if self.is_listed_:
            return [prediction.labels for prediction in self.labeller_.predict(embeddings)]
        return self.classes_[self.labeller_.probabilities(embeddings).argmax(axis=1)]

    def predict_proba(self, X: Texts) -> NDArray[np.float64]:
        """A column for each of `classes_`."""
        embeddings = self._embedded(X)
        return self.labeller_.probabilities(embeddings)

    def score(self, X: Texts, y: Iterable[Any], sample_weight: Any = None) -> float:
        """The share of the texts that get exactly their labels."""
        are_right = [{*_listed(own)} == {*_listed(true)} for own, true in zip(self.predict(X), y, strict=True)]
        return float(np.average(are_right, weights=sample_weight))

    def explain(self, X: Texts) -> pd.DataFrame:
        """`labels`, `confidence` and `nearest`, as `segcl classify` prints them. An id is a position in `fit`."""
        embeddings, model = self._embedded(texts := as_texts(X)), self.embedding_._fitted()
        examples = [Document(row, text) for row, text in enumerate(self.texts_)]
        with showing_progress(self.embedding_.verbose) as progress:
            cached = bool(self.embedding_.cache)
            found = [*explained(model, self.labeller_, examples, texts, embeddings, progress, cached)]
        for example in (example for text in found for example in text["nearest"]):
            example["labels"] = self.labels_[example["id"]]
        return pd.DataFrame(found, columns=["labels", "confidence", "nearest"])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _embedded(self, texts: Texts) -> NDArray[np.float32]:
        check_is_fitted(self)
        return self.embedding_.transform(texts)


def _listed(label: Any) -> list[Any]:
    return [*label] if pd.api.types.is_list_like(label) else [] if pd.isna(label) or label == "" else [label]
