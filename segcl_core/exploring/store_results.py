"""Store what the Inspect page computes for each sample before any control is moved: its layouts and slider steps.

Run `python -m segcl_core.exploring.store_results` after changing the built-in runs, the skeletons or the layout.
"""

from collections.abc import Iterator

from segcl_core.corpus.samples import sample_articles
from segcl_core.exploring.article_view.layout import place_labels
from segcl_core.exploring.article_view.network import layout_requests
from segcl_core.exploring.article_view.view import View
from segcl_core.exploring.setting_effects import support_values
from segcl_core.exploring.stored_results import RESULTS_FILE, request_name
from segcl_core.pipeline.article_graphs import inspect_graph, stored_sample
from segcl_core.runs.run import built_in_run
from segcl_core.support.atomic import write_json


def sample_results() -> Iterator[tuple[object, object]]:
    """Each request with its result."""
    for extraction, graph in filter(None, map(stored_sample, sample_articles().values())):
        run = built_in_run(extraction.parse.language)
        config = run.manifest.config
        yield (extraction.parse.text, config), support_values(extraction, graph, run.library, config)
        for _nodes, request in layout_requests(View(inspect_graph(extraction, graph, run.library, config))):
            yield request, place_labels(*request)


if __name__ == "__main__":
    write_json(RESULTS_FILE, {request_name(request): result for request, result in sample_results()})
