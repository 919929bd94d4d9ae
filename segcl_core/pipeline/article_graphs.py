"""An article's graph for all thresholds y at once, and the stored graphs of the samples, which need no parser."""

import zipfile
from dataclasses import replace
from functools import cache

from segcl_core.config import Config
from segcl_core.corpus.samples import sample_articles
from segcl_core.events.extraction import Extraction
from segcl_core.graph.structure import Graph
from segcl_core.names.resolution import extract
from segcl_core.parsing.choice import language_of
from segcl_core.parsing.document import Parse
from segcl_core.pipeline.article import Inspection, article_graph
from segcl_core.pipeline.packing import unpack_graph, unpack_sentences
from segcl_core.skeleton.patterns import PatternLibrary
from segcl_core.skeleton.selection import find_skeleton
from segcl_core.support.cache import digest
from segcl_core.support.folders import STUDIO

SAMPLES_FILE = STUDIO / "assets" / "samples.zip"
STORED_PARSERS = ("spacy", "accurate")  # the second only for English


def loosest_graph(extraction: Extraction, config: Config) -> Graph:
    """The graph at y = 0. A higher y only removes similarity edges."""
    return article_graph(extraction, replace(config, y=0))


def inspect_graph(extraction: Extraction, loosest: Graph, library: PatternLibrary, config: Config) -> Inspection:
    edges = (edge for edge in loosest.edges if edge.similarity is None or round(edge.similarity, 4) > config.y)
    graph = replace(loosest, edges=tuple(edges))
    return Inspection(extraction, graph, find_skeleton(graph, library, config), library, config)


def stored_sample(text: str, parser: str = "spacy") -> tuple[Extraction, Graph] | None:
    """A sample's events, with its graph at y = 0 and otherwise the default settings. None for any other text."""
    return _stored(text, parser) if text in sample_articles().values() and parser in STORED_PARSERS else None


@cache
def _stored(text: str, name: str) -> tuple[Extraction, Graph] | None:
    folder = zipfile.Path(SAMPLES_FILE, f"{digest(text)}/{name}/")
    if not folder.exists():  # the sample has been edited
        return None
    language, parser = (folder / "parser").read_text(encoding="utf-8").splitlines()
    parse = Parse(text, language_of([text], language), parser, unpack_sentences((folder / "parse").read_bytes()))
    return extract(parse), unpack_graph((folder / "graph").read_bytes(), text)
