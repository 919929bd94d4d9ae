"""How long the Events page takes to group a whole corpus that has been parsed."""

import tracemalloc
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from joblib import cpu_count

from benchmarks.measuring import Figure, timed


def grouping(corpus: Path, scratch: Path) -> Iterator[Figure]:
    """The time of the parse is that of every tenth text, times ten, divided by the number of cores."""
    from segcl_core.config import Config
    from segcl_core.corpus import read_corpus
    from segcl_core.parsing.choice import language_of
    from segcl_core.parsing.parser import Parser
    from segcl_core.search.occurrences import occurrences
    from segcl_core.search.store import store_events
    from segcl_core.search.table import EventTable
    from segcl_core.support.progress_bars import ProgressBars

    documents = read_corpus(corpus).documents
    texts = [document.text for document in documents]
    stored = store_events(texts, Config(), ProgressBars())
    parser = Parser(language_of(texts), "spacy")
    parser.parse(texts[0])
    _, parsing = timed(lambda: sum(1 for _ in parser.parse_all(texts[::10])))
    _, seconds = timed(partial(occurrences, EventTable(stored, documents, {}), {}))
    yield Figure(f"Grouping {len(texts):,} texts", seconds, "parsing them", 10 * parsing / cpu_count(), 0.1)

    def peak(count: int) -> float:
        table = EventTable(stored.filter(stored["row"].to_numpy() < count), documents[:count], {})
        tracemalloc.start()
        occurrences(table, {})
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        return megabytes

    yield Figure("Its memory", peak(len(texts)), "a quarter of them", peak(len(texts) // 4), 4, "MB")
