"""How long the Events page takes to filter and to group a whole corpus that has been parsed."""

import tracemalloc
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from joblib import cpu_count

from benchmarks.measuring import Figure, medians, timed

_LIMIT = 0.3  # seconds


def filters(corpus: Path, scratch: Path) -> Iterator[Figure]:
    from segcl_core.config import Config
    from segcl_core.corpus import read_corpus
    from segcl_core.search.store import store_events
    from segcl_core.search.table import EventTable, Query
    from segcl_core.support.progress_bars import ProgressBars

    read = read_corpus(corpus)
    stored = store_events(read.texts, Config(), ProgressBars())
    table, opening = timed(lambda: EventTable(stored, read.documents, {}))
    name, verb = table.name_counts.index[0], table.events["lemma"].mode().iloc[0]
    queries = {
        "a name as actor": Query(actor=name),
        "a word as actor": Query(actor="people"),
        "the commonest action": Query(action=verb),
        "all four roles": Query(name, "said", "people", name),
        "skeleton and label": Query(skeleton_only=True, labels=(read.documents[0].label,)),
        "none": Query(),
    }
    seconds = medians([partial(table.search, query) for query in queries.values()])
    yield Figure(f"Opening a table of {len(table.events):,} events", opening, "a filter's limit", _LIMIT)
    for title, each in zip(queries, seconds, strict=True):
        yield Figure(f"Filter: {title}", each, "the limit", _LIMIT, 1)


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
