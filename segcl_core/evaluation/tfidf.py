"""TF-IDF of the raw texts, which needs no parser."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from segcl_core.errors import SEGCLError
from segcl_core.evaluation.measures import Vectors


def tfidf(texts: Sequence[str], training_rows: Sequence[int], language: str) -> Vectors:
    """Of words in English; of characters and pairs of them in Chinese."""
    vectoriser = TfidfVectorizer(
        token_pattern=r"[\u4e00-\u9fff]|[^\W\u4e00-\u9fff]+",
        ngram_range=(1, 2 if language == "zh" else 1),
        min_df=2 if language == "zh" and len(training_rows) >= 1000 else 1,  # most pairs occur once
        sublinear_tf=True,
        dtype=np.float32,
    )
    try:
        vectoriser.fit(texts[row] for row in training_rows)
    except ValueError as error:
        raise SEGCLError("The labelled training texts have no words.") from error
    return vectoriser.transform(texts)
