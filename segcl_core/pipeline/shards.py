"""Parse many texts and run a later stage on each parse. Shards of texts run in parallel, and are cached as they end."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from importlib.metadata import version

from segcl_core.config import Config
from segcl_core.errors import SEGCLError
from segcl_core.parsing.document import Parse
from segcl_core.parsing.models import ensure_model
from segcl_core.parsing.parser import Parser
from segcl_core.parsing.vectors import WordVectors
from segcl_core.pipeline.packing import pack_parse, unpack_sentences
from segcl_core.support.cache import Cache
from segcl_core.support.chunks import by_size
from segcl_core.support.garbage import fewer_collections
from segcl_core.support.languages import Language
from segcl_core.support.parallel import as_finished
from segcl_core.support.progress import Progress
from segcl_core.support.translation import N_

PARSING_CODE = ("pipeline/packing", "support/languages", "support/sentences", "parsing")
_SHARD = 40_000  # characters: a few seconds of work

Stage = Callable[[Parse, WordVectors], bytes]
"""What is made of a parse. It is sent to other processes, so it must be a module's function or a `partial` of one."""


@dataclass(frozen=True)
class Shard:
    """Some texts, with everything that another process needs to work on them."""

    language: Language
    parser: str
    stage: Stage
    parses: dict[str, bytes | None]  # for each text, its cached parse if there is one


def fill_cache(
    cache: Cache, stage: Stage, texts: Sequence[str], parser: Parser, config: Config, progress: Progress
) -> None:
    """Put the stage's result for each text into `cache`. If that is on disk, the parses are kept too."""
    parses, distinct = Cache(PARSING_CODE, parser_settings(parser), cache.on_disk), dict.fromkeys(texts)
    parts = list(_split(cache.missing(distinct)))
    shards = (
        Shard(parser.language, parser.name, stage, dict(zip(part, parses.get(part), strict=True))) for part in parts
    )
    done = len(distinct) - sum(map(len, parts))
    progress(N_("Parsing"), done, len(distinct))
    for results in as_finished(process_shard, shards, len(parts), config):
        if cache.on_disk:
            parses.put((text, parse) for text, parse, _ in results if parse)
        cache.put((text, result) for text, _, result in results)
        progress(N_("Parsing"), done := done + len(results), len(distinct))


def cached_results(cache: Cache, texts: Sequence[str]) -> Iterator[bytes]:
    """What `fill_cache` has stored for each text, in order."""
    for part in _split(texts):
        for result in cache.get(part):
            if result is None:
                raise SEGCLError(N_("The cache was emptied while it was in use. Start again."))
            yield result


def parser_settings(parser: Parser) -> list[str]:
    return [parser.name, parser.description, str(ensure_model(parser.language)), version("spacy")]


@fewer_collections()
def process_shard(shard: Shard) -> list[tuple[str, bytes | None, bytes]]:
    """Each text with its packed parse, if that is new, and the stage's result."""
    parser = Parser(shard.language, shard.parser)
    fresh = parser.parse_all([text for text, packed in shard.parses.items() if packed is None])
    results = []
    for text, packed in shard.parses.items():
        parse = Parse(text, parser.language, parser.description, unpack_sentences(packed)) if packed else next(fresh)
        results.append((text, None if packed else pack_parse(parse), shard.stage(parse, parser.vectors)))
    return results


def _split(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    return by_size(texts, len, _SHARD)
