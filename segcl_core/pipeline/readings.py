"""What is read off each text of a corpus without any training: its event blocks, its story, or its table of events."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from segcl_core.config import Config
from segcl_core.events.extraction import extract
from segcl_core.parsing.document import Parse
from segcl_core.parsing.parser import Parser
from segcl_core.parsing.vectors import WordVectors
from segcl_core.pipeline.article import Inspection, inspect
from segcl_core.pipeline.graphs import GRAPH_CODE
from segcl_core.pipeline.packing import pack_parse, unpack_sentences
from segcl_core.pipeline.printing import events_as_json
from segcl_core.pipeline.shards import PARSING_CODE, Stage, cached_results, fill_cache, parser_settings
from segcl_core.skeleton.patterns import PatternLibrary
from segcl_core.support.cache import Cache, pack, unpack
from segcl_core.support.progress import Progress

READING_CODE = (
    *(*GRAPH_CODE, "skeleton"),
    *(f"pipeline/{name}" for name in ("article", "event_records", "printing", "readings", "story")),
)
_SETTINGS = ("preset", "model_version", "y", "min_support", "sentence_support", "max_edges", "skeleton_share")


def cached_parses(texts: Sequence[str], parser: Parser, config: Config, progress: Progress) -> Callable[[str], Parse]:
    """Parse the texts that the cache lacks. The result gives the parse of any of the texts."""
    cache = Cache(PARSING_CODE, parser_settings(parser), True)
    fill_cache(cache, _packed, texts, parser, config, progress)

    def parse(text: str) -> Parse:
        return Parse(text, parser.language, parser.description, unpack_sentences(next(cached_results(cache, [text]))))

    return parse


def event_blocks(texts: Sequence[str], parser: Parser, config: Config, progress: Progress) -> Iterator[Any]:
    """For each text, its event blocks as JSON."""
    return _read(_blocks, ["blocks"], texts, parser, config, progress, True)


def inspected(
    reading: Callable[[Inspection], Any],
    texts: Sequence[str],
    parser: Parser,
    library: PatternLibrary,
    config: Config,
    progress: Progress,
    cached: bool = True,
) -> Iterator[Any]:
    """For each text, the JSON that `reading` makes of its inspection. `reading` is a function of `READING_CODE`."""
    settings = [reading.__name__, library.to_json(), *(getattr(config, name) for name in _SETTINGS)]
    stage = partial(_inspected, reading=reading, library=library, config=config)
    return _read(stage, settings, texts, parser, config, progress, cached)


def _read(
    stage: Stage,
    settings: list[Any],
    texts: Sequence[str],
    parser: Parser,
    config: Config,
    progress: Progress,
    cached: bool,
) -> Iterator[Any]:
    cache = Cache(READING_CODE, [*parser_settings(parser), *settings], cached)
    fill_cache(cache, stage, texts, parser, config, progress)
    return map(unpack, cached_results(cache, texts))


def _packed(parse: Parse, vectors: WordVectors) -> bytes:
    return pack_parse(parse)


def _blocks(parse: Parse, vectors: WordVectors) -> bytes:
    return pack(events_as_json(extract(parse)))


def _inspected(
    parse: Parse, vectors: WordVectors, reading: Callable[[Inspection], Any], library: PatternLibrary, config: Config
) -> bytes:
    return pack(reading(inspect(extract(parse), library, config)))
