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
from segcl_core.pipeline.shards import PARSING_CODE, Results
from segcl_core.skeleton.patterns import PatternLibrary
from segcl_core.support.cache import pack, unpack
from segcl_core.support.progress import Progress

READING_CODE = (
    *(*GRAPH_CODE, "skeleton"),
    *(f"pipeline/{name}" for name in ("article", "event_records", "printing", "readings", "story")),
)
_SETTINGS = ("preset", "y", "min_support", "sentence_support", "max_edges", "skeleton_share")


def parses_of(
    texts: Sequence[str], parser: Parser, config: Config, progress: Progress, cached: bool
) -> Callable[[str], Parse]:
    """Parse the texts now. The result gives the parse of any of them."""
    parses = Results(_packed, PARSING_CODE, [], parser, cached).compute(texts, config, progress)
    return lambda text: Parse(text, parser.language, parser.description, unpack_sentences(next(parses.of([text]))))


def event_blocks(texts: Sequence[str], parser: Parser, config: Config, progress: Progress) -> Iterator[Any]:
    """For each text, its event blocks as JSON."""
    return map(
        unpack, Results(_blocks, READING_CODE, ["blocks"], parser, True).compute(texts, config, progress).of(texts)
    )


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
    return map(
        unpack, Results(stage, READING_CODE, settings, parser, cached).compute(texts, config, progress).of(texts)
    )


def _packed(parse: Parse, vectors: WordVectors) -> bytes:
    return pack_parse(parse)


def _blocks(parse: Parse, vectors: WordVectors) -> bytes:
    return pack(events_as_json(extract(parse)))


def _inspected(
    parse: Parse, vectors: WordVectors, reading: Callable[[Inspection], Any], library: PatternLibrary, config: Config
) -> bytes:
    return pack(reading(inspect(extract(parse), library, config)))
