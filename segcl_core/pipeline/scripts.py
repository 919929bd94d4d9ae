"""The scripts of a corpus. They use its labels, which training never sees, so they are mined and cached apart."""

from collections.abc import Sequence
from pathlib import Path

from segcl_core.corpus import Corpus
from segcl_core.parsing.choice import parser_for
from segcl_core.pipeline.graphs import build_graphs
from segcl_core.pipeline.preparation import Preparation
from segcl_core.skeleton.scripts import SCRIPTS_FILE, news_scripts
from segcl_core.skeleton.scripts.acts import acts_of_each
from segcl_core.skeleton.scripts.kinds import kinds_of
from segcl_core.skeleton.scripts.mining import mine_scripts
from segcl_core.support.cache import scope
from segcl_core.support.corpus_cache import corpus_folder, filled
from segcl_core.support.progress import Progress
from segcl_core.translation import N_

_MOST_TEXTS = 20_000  # a larger corpus is mined on an even sample
_SHARD = 80_000  # characters


def scripts_file(corpus: Corpus, prepared: Preparation, progress: Progress) -> Path:
    """A file in the cache, mined from the training texts."""
    rows: Sequence[int] = prepared.training_rows[:: (len(prepared.training_rows) - 1) // _MOST_TEXTS + 1]
    texts, labels = [corpus.documents[row].text for row in rows], [corpus.documents[row].label for row in rows]

    def write(folder: Path) -> None:
        config = prepared.config
        graphs = build_graphs(texts, parser := parser_for(texts, config, progress), config, progress, cached=True)
        shards = graphs.by_shard(acts_of_each, _SHARD, config, N_("Mining scripts"), progress)
        acts, general = [text for shard in shards for text in shard], news_scripts(parser.language).rates
        scripts = mine_scripts(acts, kinds_of(acts, labels), general, lambda row, event: graphs[row].events[event])
        (folder / SCRIPTS_FILE).write_bytes(scripts.to_json())

    return (
        filled(corpus_folder(scope(["pipeline/scripts"], [prepared.folder.name, labels])), texts, write) / SCRIPTS_FILE
    )
