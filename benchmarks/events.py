"""How long a filter of the Events page takes, on a whole corpus that has been parsed."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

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
