"""Read a file or a folder as a table, and choose the role of each column to make a corpus. See docs/corpora.md."""

from pathlib import Path

from segcl_core.corpus.columns import corpus_of
from segcl_core.corpus.documents import Corpus, Document
from segcl_core.corpus.files import read_bytes, read_text
from segcl_core.corpus.formats import read_folder, read_table
from segcl_core.corpus.table import GUESS, Layout, Table

__all__ = ["Corpus", "Document", "Layout", "read_corpus", "read_text", "table_at"]


def read_corpus(path: Path, layout: Layout = GUESS) -> Corpus:
    return corpus_of(table_at(path, layout), layout)


def table_at(path: Path, layout: Layout) -> Table:
    return read_folder(path, layout) if path.is_dir() else read_table(read_bytes(path), path.name, layout)
