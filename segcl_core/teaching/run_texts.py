"""The texts of a run that share a batch with the lesson's article."""

import random
from collections.abc import Iterable
from dataclasses import replace

from segcl_core.corpus import Document
from segcl_core.graph.structure import Graph
from segcl_core.parsing.choice import parser_for
from segcl_core.pipeline.graphs import build_graphs
from segcl_core.runs.run import Run
from segcl_core.support.progress import silent

TEXTS = 64  # in the batch, with the article
_OPENING = 600  # only this many characters of each text are parsed, to keep the page quick


def drawn_rows(run: Run, first: Iterable[int] = ()) -> list[int]:
    """The rows `first`, and then rows that are drawn at random. They are the same each time."""
    drawn = random.Random(0).sample(range(len(run.documents)), min(TEXTS, len(run.documents)))
    return list(dict.fromkeys([*first, *drawn]))[: TEXTS - 1]


def read_texts(run: Run, rows: Iterable[int]) -> list[tuple[Document, Graph]]:
    config = replace(run.manifest.config, parser=run.trusted_parser())
    documents = [run.documents[row] for row in rows]
    texts = [document.text[:_OPENING] for document in documents]
    graphs = build_graphs(texts, parser_for(texts, config, silent), config, silent, cached=run.is_built_in)
    return list(zip(documents, graphs, strict=True))
