"""A corpus's events in a Parquet file of the cache."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from segcl_core.config import Config
from segcl_core.events.event import COLUMNS, Event, Party
from segcl_core.parsing.choice import language_of, parser_for
from segcl_core.parsing.parser import parser_identity
from segcl_core.pipeline.dates import is_ahead, moment_of
from segcl_core.pipeline.readings import READING_CODE, Reading, read_texts
from segcl_core.runs.reading import reading_run
from segcl_core.runs.run import built_in_run
from segcl_core.skeleton.scripts import news_scripts
from segcl_core.support.cache import digest, scope
from segcl_core.support.corpus_cache import corpus_folder, filled
from segcl_core.support.progress import Progress

_TYPES = {bool: pa.bool_(), int: pa.int32(), str: pa.string()}
_SCHEMA = pa.schema(
    [
        ("row", pa.int32()),  # the text's
        ("script", pa.string()),  # the name of the text's script
        ("moment", pa.string()),  # with the next, what `when` needs beside the text's date
        ("is_ahead", pa.bool_()),  # the other columns are fields of `Event`
        ("parties", pa.list_(pa.struct([(name, pa.string()) for name in Party._fields]))),
        ("pieces", pa.list_(pa.struct([("length", pa.int32()), ("mark", pa.string()), ("name", pa.string())]))),
        ("blocks", pa.list_(pa.int32())),
        *((name, _TYPES[type(getattr(Event(), name))]) for name in COLUMNS),
    ]
)
_FILE = "events.parquet"


def events_file(texts: Sequence[str], config: Config) -> Path:
    """Where `store_events` puts the events of these texts."""
    language = language_of(texts, config.language)
    settings = [
        [*map(digest, texts)],
        parser_identity(language, config.parser),
        config.vectors,
        built_in_run(language).manifest.created,
        news_scripts(language),
    ]
    return corpus_folder(scope([*READING_CODE, "search/store"], settings)) / _FILE


def store_events(texts: Sequence[str], config: Config, progress: Progress) -> pa.Table:
    """Of `config`, only the language, parser, vectors and workers count. Skeletons are the built-in run's."""
    run, usual = reading_run(
        texts, {name: getattr(config, name) for name in ("language", "parser", "vectors", "workers")}
    )
    parser_for(texts, usual, progress)  # this fetches a missing model, whose name is in that of the file

    def write(folder: Path) -> None:
        table = table_of(read_texts(texts, run.library, usual, progress))
        pq.write_table(table, folder / _FILE, write_page_checksum=True)

    return _read(filled(events_file(texts, config).parent, texts, write) / _FILE)


def table_of(readings: Iterable[Reading]) -> pa.Table:
    batches = [_batch(row, reading) for row, reading in enumerate(readings) if reading.events]
    return pa.Table.from_batches(batches, _SCHEMA).combine_chunks()


def read_events(file: Path) -> pa.Table | None:
    """None if the file is missing or damaged, so that it is made again."""
    try:
        return _read(file)
    except (OSError, ValueError, pa.ArrowException):
        return None


def _extras(row: int, script: str, event: Event) -> tuple[object, ...]:
    return row, script, moment_of(event.time), is_ahead(event), event.parties, event.pieces, event.blocks


def _batch(row: int, reading: Reading) -> pa.RecordBatch:
    script = reading.script["name"] if reading.script else ""
    rows = [(*_extras(row, script, e), *(getattr(e, name) for name in COLUMNS)) for e in reading.events]
    return pa.RecordBatch.from_struct_array(pa.array(rows, pa.struct(_SCHEMA)))


def _read(file: Path) -> pa.Table:
    return pq.read_table(file, page_checksum_verification=True).cast(_SCHEMA).combine_chunks()
