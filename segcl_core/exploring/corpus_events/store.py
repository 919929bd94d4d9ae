"""A corpus's events in a Parquet file of the cache."""

import io
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from segcl_core.config import Config
from segcl_core.parsing.choice import language_of
from segcl_core.parsing.parser import Parser, resolve_parser
from segcl_core.pipeline.event_records import event_records
from segcl_core.pipeline.readings import READING_CODE, inspected
from segcl_core.runs.run import built_in_run
from segcl_core.skeleton.patterns import PatternLibrary
from segcl_core.support.atomic import write_result
from segcl_core.support.cache import digest, results_folder, scope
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
_MOST_KEPT = 40  # files; the events of each text are cached too, so a file is quickly made again


def texts_key(texts: Sequence[str]) -> str:
    """Identifies a corpus by its texts, whatever their order."""
    return digest("".join(sorted(map(digest, texts))))[:32]


def events_file(texts: Sequence[str], config: Config) -> Path:
    """Where `store_events` puts the events of these texts."""
    language = language_of(texts, config.language)
    settings = [[*map(digest, texts)], language, resolve_parser(language, config.parser)]
    name = scope([*READING_CODE, "exploring/corpus_events/store"], [*settings, built_in_run(language).manifest.created])
    return results_folder() / "events" / f"{name[:32]}.parquet"


def store_events(texts: Sequence[str], config: Config, progress: Progress) -> pa.Table:
    """Of `config`, only the language, parser and workers count. Skeletons come from the built-in run's patterns."""
    file = events_file(texts, config)
    if (table := read_events(file)) is None:
        language = language_of(texts, config.language)
        run, parser = built_in_run(language), Parser(language, config.parser, progress)
        usual = replace(run.manifest.config, workers=config.workers)
        table = find_events(texts, parser, run.library, usual, progress)
        pq.write_table(table, content := io.BytesIO(), write_page_checksum=True)
        write_result(file, content.getvalue())
        for stale in sorted(file.parent.glob("[0-9a-f]" * 32 + ".parquet"), key=_age)[_MOST_KEPT:]:
            stale.unlink(missing_ok=True)
    return table


def find_events(
    texts: Sequence[str], parser: Parser, library: PatternLibrary, config: Config, progress: Progress
) -> pa.Table:
    found = inspected(event_records, texts, parser, library, config, progress)
    batches = [_batch(row, records) for row, records in enumerate(found) if records]
    return pa.Table.from_batches(batches, _SCHEMA).combine_chunks()


def read_events(file: Path) -> pa.Table | None:
    """None if the file is missing or damaged, so that it is made again."""
    try:
        return pq.read_table(file, page_checksum_verification=True).cast(_SCHEMA).combine_chunks()
    except (OSError, ValueError, pa.ArrowException):
        return None


def _batch(row: int, records: list[list[Any]]) -> pa.RecordBatch:
    rows = [(row, [*map(tuple, parties)], *rest) for parties, *rest in records]
    return pa.RecordBatch.from_struct_array(pa.array(rows, pa.struct(_SCHEMA)))


def _age(file: Path) -> int:
    return -file.stat().st_mtime_ns
