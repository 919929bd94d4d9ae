"""Store the samples' parses and graphs, and what Inspect computes for them before any control is moved."""

import io
import zipfile
from collections.abc import Iterator
from itertools import product, starmap

from segcl_core.config import Config
from segcl_core.corpus.samples import sample_articles
from segcl_core.export.article_view.layout import place_labels
from segcl_core.export.article_view.network import layout_requests
from segcl_core.export.article_view.view import View
from segcl_core.parsing.choice import language_of
from segcl_core.pipeline.article import read_article
from segcl_core.pipeline.article_graphs import SAMPLES_FILE, STORED_PARSERS, inspect_graph, loosest_graph, stored_sample
from segcl_core.pipeline.packing import pack_graph, pack_parse
from segcl_core.pipeline.stored_results import RESULTS_FILE, request_name
from segcl_core.runs.run import built_in_run
from segcl_core.support.atomic import write_file, write_json
from segcl_core.support.cache import digest
from segcl_core.support.progress import silent


def sample_results() -> Iterator[tuple[object, object]]:
    """Each request with its result."""
    for extraction, graph in filter(None, starmap(stored_sample, product(sample_articles().values(), STORED_PARSERS))):
        run = built_in_run(extraction.parse.language)
        config = run.manifest.config
        for _nodes, request in layout_requests(View(inspect_graph(extraction, graph, run.library, config))):
            yield request, place_labels(*request)


def _store_samples() -> None:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as store:
        for text, parser in product(sample_articles().values(), STORED_PARSERS):
            if (language := language_of([text])) == "zh" and parser == "accurate":
                continue
            extraction = read_article(text, language, parser, silent)
            parts = {
                "parser": f"{extraction.parse.language}\n{extraction.parse.parser}".encode(),
                "parse": pack_parse(extraction.parse),
                "graph": pack_graph(loosest_graph(extraction, Config())),
            }
            for name, content in parts.items():
                entry = zipfile.ZipInfo(f"{digest(text)}/{parser}/{name}")  # no date, so the file is reproducible
                store.writestr(entry, content)
    write_file(SAMPLES_FILE, packed.getvalue())


if __name__ == "__main__":
    _store_samples()
    write_json(RESULTS_FILE, {request_name(request): result for request, result in sample_results()})
