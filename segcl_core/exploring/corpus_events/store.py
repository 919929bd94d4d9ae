"""A corpus's events in a Parquet file of the cache."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from segcl_core.config import Config
from segcl_core.parsing.choice import language_of, parser_for
from segcl_core.parsing.parser import Parser, parser_identity
from segcl_core.pipeline.event_records import event_records
from segcl_core.pipeline.readings import READING_CODE, inspected
from segcl_core.runs.run import built_in_run
from segcl_core.skeleton.patterns import PatternLibrary
from segcl_core.support.cache import digest, scope
from segcl_core.support.corpus_cache import corpus_folder, filled
from segcl_core.support.progress import Progress

_PARTY = pa.struct([(name, pa.string()) for name in ("role", "text", "type")])
_SCHEMA = pa.schema(
    [
        ("row", pa.int32()),  # the text's; the other columns are the fields of `EventRecord`
        ("parties", pa.list_(_PARTY)),
        *((name, pa.string()) for name in ("action", "lemma", "time", "place")),
        *(("denied", pa.bool_()), ("planned", pa.bool_()), ("claimed_by", pa.string()), ("in_skeleton", pa.bool_())),
        *(("sentence_number", pa.int32()), ("sentence", pa.string()), ("blocks", pa.list_(pa.int32()))),
    ]
)
_FILE = "events.parquet"


def events_file(texts: Sequence[str], config: Config) -> Path:
    """Where `store_events` puts the events of these texts."""
    language = language_of(texts, config.language)
    settings = [
        [*map(digest, texts)],
        parser_identity(language, config.parser),
        built_in_run(language).manifest.created,
    ]
    return corpus_folder(scope([*READING_CODE, "exploring/corpus_events/store"], settings)) / _FILE


def store_events(texts: Sequence[str], config: Config, progress: Progress) -> pa.Table:
    """Of `config`, only the language, parser and workers count. Skeletons come from the built-in run's patterns."""
    parser = parser_for(texts, config, progress)

    def write(folder: Path) -> None:
        run = built_in_run(parser.language)
        table = find_events(texts, parser, run.library, replace(run.manifest.config, workers=config.workers), progress)
        pq.write_table(table, folder / _FILE, write_page_checksum=True)

    return _read(filled(events_file(texts, config).parent, texts, write) / _FILE)


def find_events(
    texts: Sequence[str],
    parser: Parser,
    library: PatternLibrary,
    config: Config,
    progress: Progress,
    cached: bool = True,
) -> pa.Table:
    found = inspected(event_records, texts, parser, library, config, progress, cached)
    batches = [_batch(row, records) for row, records in enumerate(found) if records]
    return pa.Table.from_batches(batches, _SCHEMA).combine_chunks()


def read_events(file: Path) -> pa.Table | None:
    """None if the file is missing or damaged, so that it is made again."""
    try:
        return _read(file)
    except (OSError, ValueError, pa.ArrowException):
        return None


def _batch(row: int, records: list[list[Any]]) -> pa.RecordBatch:
    rows = [(row, [*map(tuple, parties)], *rest) for parties, *rest in records]
    return pa.RecordBatch.from_struct_array(pa.array(rows, pa.struct(_SCHEMA)))


def _read(file: Path) -> pa.Table:
    return pq.read_table(file, page_checksum_verification=True).cast(_SCHEMA).combine_chunks()
