"""Parse many texts and run a later stage on each parse. Shards of texts run in parallel, and are cached as they end."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from segcl_core.config import Config
from segcl_core.errors import SEGCLError
from segcl_core.parsing.document import Parse
from segcl_core.parsing.languages import Language, other_language
from segcl_core.parsing.models import current_spacy
from segcl_core.parsing.parser import Parser
from segcl_core.parsing.vectors import WordVectors, vector_model
from segcl_core.pipeline.packing import pack_parse, unpack_sentences
from segcl_core.support.cache import Cache
from segcl_core.support.chunks import by_size
from segcl_core.support.parallel import as_finished
from segcl_core.support.progress import Progress
from segcl_core.translation import N_

PARSING_CODE = ("pipeline/packing", "parsing")
_SHARD = 40_000  # characters: a few seconds of work

Stage = Callable[[Parse, WordVectors], bytes]
"""What is made of a parse. It is sent to other processes, so it must be a module's function or a `partial` of one."""


@dataclass(frozen=True)
class Shard:
    """Some texts, with everything that another process needs to work on them."""

    language: Language
    parser: str
    vectors: str
    description: str
    stage: Stage
    parses: dict[str, bytes | None]  # for each text, its cached parse if there is one


class Results:
    """A stage's result for any text, by way of a cache. If that is on disk, it keeps the parses too."""

    def __init__(
        self, stage: Stage, code: Sequence[str], settings: Sequence[Any], parser: Parser, cached: bool
    ) -> None:
        self._stage, self._parser = stage, parser
        vectors = current_spacy(vector_model(parser.language, parser.vector_choice))
        self._cache = Cache(code, [*parser.identity, vectors, *settings], cached)
        self.scope = self._cache.scope

    def compute(self, texts: Sequence[str], config: Config, progress: Progress) -> Self:
        """Fill the cache with the results that it lacks."""
        distinct, parses = dict.fromkeys(texts), self._parses()
        parts = list(_split(self._cache.missing(distinct)))
        done = len(distinct) - sum(map(len, parts))
        progress(N_("Parsing"), done, len(distinct))
        if self._parser.name == "accurate":  # it takes gigabytes, and uses all cores in one process
            config = replace(config, workers=config.workers or 1)
        for results in as_finished(process_shard, (self._shard(part, parses) for part in parts), len(parts), config):
            parses.put((text, parse) for text, parse, _ in results if parse)
            self._cache.put((text, result) for text, _, result in results)
            progress(N_("Parsing"), done := done + len(results), len(distinct))
        return self

    def of(self, texts: Sequence[str]) -> Iterator[bytes]:
        """In order. A result that the cache has dropped since `compute` is made again."""
        for part in _split(texts):
            found = self._cache.get(part)
            dropped = [text for text, result in zip(part, found, strict=True) if result is None]
            again = process_shard(self._shard(dropped, self._parses())) if dropped else []
            made = {text: result for text, _, result in again}
            yield from (made[text] if result is None else result for text, result in zip(part, found, strict=True))

    def _parses(self) -> Cache:
        return Cache(PARSING_CODE, self._parser.identity, self._cache.on_disk)

    def _shard(self, texts: Sequence[str], parses: Cache) -> Shard:
        """A third language is not parsed. It is recognised here, so that no worker loads the large identifier."""
        parser, known = self._parser, dict(zip(texts, parses.get(texts), strict=True))
        empty = pack_parse(Parse("", parser.language, parser.description, ()))
        known |= {text: empty for text, parse in known.items() if not parse and other_language(text)}
        return Shard(parser.language, parser.name, parser.vector_choice, parser.description, self._stage, known)


def process_shard(shard: Shard) -> list[tuple[str, bytes | None, bytes]]:
    """Each text with its packed parse, if that is new, and the stage's result."""
    parser = Parser(shard.language, shard.parser, vectors=shard.vectors)
    if parser.description != shard.description:
        message = N_("The work began with {first}, but a worker now has {second}. Use one model, and start again.")
        raise SEGCLError(message.format(first=shard.description, second=parser.description))
    fresh = parser.parse_all([text for text, old in shard.parses.items() if not old])
    results = []
    for text, packed in shard.parses.items():
        sentences = unpack_sentences(packed) if packed else next(fresh).sentences
        parse = Parse(text, parser.language, parser.description, sentences)
        results.append((text, None if packed else pack_parse(parse), shard.stage(parse, parser.vectors)))
    return results


def _split(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    return by_size(texts, len, _SHARD)
