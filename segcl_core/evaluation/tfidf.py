"""The TF-IDF vectors that embeddings are compared with."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import vstack
from sklearn.feature_extraction.text import TfidfVectorizer

from segcl_core.errors import SEGCLError
from segcl_core.evaluation.measures import Vectors
from segcl_core.translation import N_


def tfidf(texts: Sequence[str], training_rows: Sequence[int], language: str) -> Vectors:
    """TF-IDF of the raw texts, without a parser: of words in English, and of characters and their pairs in Chinese."""
    vectoriser = TfidfVectorizer(
        token_pattern=r"[\u4e00-\u9fff]|[^\W\u4e00-\u9fff]+",
        ngram_range=(1, 2 if language == "zh" else 1),
        min_df=2 if language == "zh" and len(training_rows) >= 1000 else 1,  # most pairs occur once
        sublinear_tf=True,
        dtype=np.float32,
    )
    try:
        fitted = vectoriser.fit_transform(texts[row] for row in training_rows)
    except ValueError as error:
        raise SEGCLError(N_("The labelled training texts have no words.")) from error
    others = np.setdiff1d(np.arange(len(texts)), training_rows)
    both = vstack([fitted, vectoriser.transform(texts[row] for row in others)]) if len(others) else fitted
    return both[np.argsort([*training_rows, *others])]
