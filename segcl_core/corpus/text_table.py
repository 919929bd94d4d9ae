"""The columns that a corpus has beside its texts."""

from collections.abc import Collection, Sequence

import pandas as pd

from segcl_core.corpus.documents import Document, column_names


def text_table(documents: Sequence[Document], taken: Collection[str]) -> pd.DataFrame:
    """A row for each text: its id, and its other columns that are not empty. No heading is among `taken`."""
    usual = {name: [getattr(document, name) for document in documents] for name in ("label", "title", "split")}
    ids = [document.id for document in documents]
    are_numbers = all(isinstance(each, int) and abs(each) < 2**63 for each in ids)  # as Parquet can hold them
    columns = {"id": ids if are_numbers else [*map(str, ids)]}
    columns |= {name: cells for name, cells in usual.items() if any(cells)}
    for name, heading in column_names(documents, {*taken, *columns}).items():
        columns[heading] = [document.columns.get(name, "") for document in documents]
    return pd.DataFrame(columns)
