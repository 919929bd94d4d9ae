"""Embeddings in the formats that other tools read: a row for each text, in order."""

import io
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from segcl_core.corpus import Document
from segcl_core.corpus.documents import column_names
from segcl_core.export.cells import as_csv, as_tsv

Matrix = NDArray[np.float32]
_SHOWN = 200  # characters of a text, in the Projector


def as_npy(embeddings: Matrix, documents: Sequence[Document]) -> bytes:
    file = io.BytesIO()
    np.save(file, embeddings)
    return file.getvalue()


def as_table(embeddings: Matrix, documents: Sequence[Document], names: Sequence[str] = ()) -> bytes:
    names = names or [f"e{i}" for i in range(embeddings.shape[1])]
    rows = ([d.id, d.label, d.title, d.split, *row] for d, row in zip(documents, embeddings, strict=True))
    return as_csv(["id", "label", "title", "split", *names], rows)


def as_parquet(embeddings: Matrix, documents: Sequence[Document]) -> bytes:
    import pyarrow
    import pyarrow.parquet

    columns = {key: [str(getattr(d, key)) for d in documents] for key in ("id", "label", "title", "split", "text")}
    others = {}
    for name, heading in column_names(documents, [*columns, "embedding"]).items():
        others[heading] = [document.columns.get(name, "") for document in documents]
    vectors = pyarrow.FixedSizeListArray.from_arrays(embeddings.ravel(), embeddings.shape[1])
    file = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.table(columns | {"embedding": vectors} | others), file)
    return file.getvalue()


def as_vectors(embeddings: Matrix, documents: Sequence[Document]) -> bytes:
    """The Embedding Projector reads only numbers from this file. Ids and labels come from `as_metadata`."""
    return "".join("\t".join(map(str, row)) + "\n" for row in embeddings).encode()


def as_metadata(documents: Sequence[Document]) -> bytes:
    usual = ("id", "label", "title", "text")
    others = column_names(documents, usual)
    rows = ((d.id, d.label, d.title, d.text[:_SHOWN], *(d.columns.get(name, "") for name in others)) for d in documents)
    return as_tsv([(*usual, *others.values()), *rows])


BY_ENDING: dict[str, Callable[[Matrix, Sequence[Document]], bytes]] = {
    ".npy": as_npy,
    ".csv": as_table,
    ".parquet": as_parquet,
    ".tsv": as_vectors,
}
