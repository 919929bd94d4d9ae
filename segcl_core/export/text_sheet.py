"""A run's texts as a sheet, with their clusters, places on the map and neighbours, or with their labels."""

from collections.abc import Container, Sequence

import numpy as np
import pandas as pd

from segcl_core.corpus import Document
from segcl_core.corpus.labels import SEPARATOR
from segcl_core.corpus.text_table import text_table
from segcl_core.maps.embedded_texts import Clusters, EmbeddedTexts
from segcl_core.maps.labeller import Prediction
from segcl_core.maps.neighbours import NEAREST, Rows, Vectors

_ROWS_AT_ONCE = 256


def text_sheet(
    embedded: EmbeddedTexts, clusters: Clusters, positions: Vectors, rows: Rows | None = None
) -> pd.DataFrame:
    """All texts, or those of `rows`. Clusters count from 1, and the neighbours' ids come nearest first."""
    rows = np.arange(len(positions)) if rows is None else rows
    documents = [embedded.documents[row] for row in rows]
    columns = {
        "cluster": pd.array([number + 1 if number >= 0 else None for number in clusters.of_row[rows]], "Int64"),
        "cluster_name": [clusters.names[number] if number >= 0 else "" for number in clusters.of_row[rows]],
        **dict(zip("xyz", positions[rows].astype(float).round(4).T, strict=False)),
        "neighbours": ["; ".join(str(embedded.documents[n].id) for n in found) for found in _nearest(embedded, rows)],
        "text": [document.text for document in documents],
    }
    return text_table(documents, columns).assign(**columns)


def label_sheet(
    documents: Sequence[Document], predictions: Sequence[Prediction], given: Container[int] | None = None
) -> pd.DataFrame:
    """`given` has the rows that the user has labelled."""
    columns = {
        "predicted": [SEPARATOR.join(prediction.labels) for prediction in predictions],
        "confidence": [prediction.confidence for prediction in predictions],
        **({} if given is None else {"given_by_you": [row in given for row in range(len(documents))]}),
        "text": [document.text for document in documents],
    }
    return text_table(documents, columns).assign(**columns)


def _nearest(embedded: EmbeddedTexts, rows: Rows) -> list[Sequence[int]]:
    points, found = embedded.space(True).points, []
    count = min(NEAREST, len(points) - len(zero_rows := embedded.space(True).zero_rows) - 1)
    for part in np.array_split(rows, len(rows) // _ROWS_AT_ONCE + 1):
        distances = -points[part] @ points.T
        distances[np.arange(len(part)), part] = distances[:, zero_rows] = np.inf
        for row, line, near in zip(part, distances, distances.argpartition(count - 1)[:, :count], strict=True):
            found.append(sorted(near.tolist(), key=lambda n: (line[n], n)) if points[row].any() else [])
    return [*found]
