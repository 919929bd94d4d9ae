"""Group a corpus's texts into kinds of story."""

import math
from collections import defaultdict
from collections.abc import Sequence

from segcl_core.skeleton.scripts.acts import Acts

FEWEST_TEXTS = 5  # of a kind
MOST_CLUSTERS = 40


def kinds_of(texts: Sequence[Acts], labels: Sequence[str]) -> list[tuple[str, list[int]]]:
    """Each kind's name and texts. A kind is a label, or without labels a cluster, which has no name yet."""
    has_labels = any(labels)
    members = defaultdict(list)
    for row, kind in enumerate(labels if has_labels else _clusters(texts)):
        members[kind].append(row)
    largest_first = sorted(members.items(), key=lambda pair: (-len(pair[1]), pair[0]))
    return [(kind * has_labels, rows) for kind, rows in largest_first if kind and len(rows) >= FEWEST_TEXTS]


def _clusters(texts: Sequence[Acts]) -> list[str]:
    """k-means on the main axes of the events' words. Names are left out, so two fires in two towns are one kind."""
    from sklearn.cluster import KMeans  # scikit-learn takes over a second to import
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.preprocessing import normalize

    count = min(MOST_CLUSTERS, round(math.sqrt(len(texts) / 4)))
    words = DictVectorizer().fit_transform(text.words for text in texts) if any(text.words for text in texts) else None
    shared = None if words is None else words[:, words.getnnz(axis=0) > 1]
    if count < 2 or shared is None or shared.shape[1] <= 2 * count:
        return ["all"] * len(texts)
    axes = TruncatedSVD(2 * count, random_state=0).fit_transform(TfidfTransformer().fit_transform(shared))
    return [*map(str, KMeans(count, n_init=3, random_state=0).fit_predict(normalize(axes)))]
