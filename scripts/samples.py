"""Store the samples' parses and graphs, and what Inspect computes for them before any control is moved."""

import io
import zipfile
from collections.abc import Iterator

from segcl_core.corpus.samples import sample_articles
from segcl_core.export.article_view.layout import place_labels
from segcl_core.export.article_view.network import layout_requests
from segcl_core.export.article_view.view import View
from segcl_core.parsing.choice import language_of
from segcl_core.pipeline.article import read_article
from segcl_core.pipeline.article_graphs import SAMPLES_FILE, inspect_graph, loosest_graph, stored_sample
from segcl_core.pipeline.packing import pack_graph, pack_parse
from segcl_core.pipeline.setting_effects import support_values
from segcl_core.pipeline.stored_results import RESULTS_FILE, request_name
from segcl_core.runs.run import built_in_run
from segcl_core.support.atomic import write_file, write_json
from segcl_core.support.cache import digest
from segcl_core.support.progress import silent


def sample_results() -> Iterator[tuple[object, object]]:
    """Each request with its result."""
    for extraction, graph in filter(None, map(stored_sample, sample_articles().values())):
        run = built_in_run(extraction.parse.language)
        config = run.manifest.config
        yield (extraction.parse.text, config), support_values(extraction, graph, run.library, config)
        for _nodes, request in layout_requests(View(inspect_graph(extraction, graph, run.library, config))):
            yield request, place_labels(*request)


def _store_samples() -> None:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as store:
        for text in sample_articles().values():
            extraction = read_article(text, language_of([text]), "spacy", silent)
            parts = {
                "parser": f"{extraction.parse.language}\n{extraction.parse.parser}".encode(),
                "parse": pack_parse(extraction.parse),
                "graph": pack_graph(loosest_graph(extraction, wide=True)),
            }
            for name, content in parts.items():
                store.writestr(
                    zipfile.ZipInfo(f"{digest(text)}/{name}"), content
                )  # no date, so the file is reproducible
    write_file(SAMPLES_FILE, packed.getvalue())


if __name__ == "__main__":
    _store_samples()
    write_json(RESULTS_FILE, {request_name(request): result for request, result in sample_results()})
