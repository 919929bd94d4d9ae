"""What is read off each text of a corpus without any training: its events, their blocks, and its story."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import msgspec

from segcl_core.config import Config
from segcl_core.events.event import Event
from segcl_core.events.extraction import Extraction
from segcl_core.events.stance import is_uncertain
from segcl_core.names.resolution import extract
from segcl_core.parsing.choice import parser_for
from segcl_core.parsing.document import Parse
from segcl_core.parsing.parser import Parser
from segcl_core.parsing.vectors import WordVectors
from segcl_core.pipeline.article import Inspection, inspect
from segcl_core.pipeline.dates import event_date, is_ahead, moment_of
from segcl_core.pipeline.graphs import GRAPH_CODE
from segcl_core.pipeline.packing import pack_parse, unpack_sentences
from segcl_core.pipeline.shards import PARSING_CODE, Results
from segcl_core.skeleton.patterns import Pattern, PatternLibrary, describe
from segcl_core.support.cache import pack, unpack
from segcl_core.support.progress import Progress

READING_CODE = (*GRAPH_CODE, "skeleton", "pipeline/article", "pipeline/readings", "pipeline/dates")
STORY_FIELDS = ("quote", "start", "end", "denied", "planned", "uncertain", "stance")
_SETTINGS = ("preset", "y", "min_support", "sentence_support", "max_edges", "skeleton_share")


class Reading(NamedTuple):
    events: list[Event]
    blocks: list[dict[str, Any]]
    story: list[dict[str, Any]]
    moments: list[tuple[str, bool]]  # for each event of the story, the arguments of `when` beside the text's date
    script: dict[str, Any] | None
    notes: list[str]


def read_texts(
    texts: Sequence[str], library: PatternLibrary, config: Config, progress: Progress, cached: bool = True
) -> Iterator[Reading]:
    """Every command, page and table gets the events of many texts from here."""
    settings = [library.to_json(), library.scripts, *(getattr(config, name) for name in _SETTINGS)]
    stage = partial(_reading, library=library, config=config)
    results = Results(stage, READING_CODE, settings, parser_for(texts, config, progress), cached)
    return (msgspec.convert(unpack(each), Reading) for each in results.compute(texts, config, progress).of(texts))


def parses_of(
    texts: Sequence[str], parser: Parser, config: Config, progress: Progress, cached: bool
) -> Callable[[str], Parse]:
    """Parse the texts now. The result gives the parse of any of them."""
    parses = Results(_packed, PARSING_CODE, [], parser, cached).compute(texts, config, progress)
    return lambda text: Parse(text, parser.language, parser.description, unpack_sentences(next(parses.of([text]))))


def blocks_as_json(extraction: Extraction) -> list[dict[str, Any]]:
    events = []
    for sentence, block in extraction.blocks:
        slots = dict(zip(("subject", "predicate", "object"), block.phrases, strict=True))
        tokens = [
            token
            for element in filter(None, (block.subject, block.predicate, block.object))
            for token in (element.head, *element.tokens)
        ]
        span = {"start": min(token.start for token in tokens), "end": max(token.end for token in tokens)}
        details = {
            "time": block.time.text if block.time else "",
            "place": block.place.text if block.place else "",
            "subject_role": block.subject_role if block.subject else "",
            "object_role": block.object_role if block.object else "",
            "negated": block.negated,
            "planned": block.stance == "planned",
            "claimed_by": block.claimed_by.text if block.claimed_by else "",
            "sentence_number": sentence + 1,
            "uncertain": is_uncertain(block.stance),
            "stance": block.stance,
        }
        events.append(slots | {"sentence": sentence, **span, "rule": block.rule} | details)
    return events


def story_as_json(inspection: Inspection, date: str = "") -> list[dict[str, Any]]:
    """`date` is the article's."""
    return [
        {
            **match.event.told.shown._asdict(),
            "claimed_by": match.event.claimed_by,
            "sentence": match.event.sentence_number - 1,
            "sentence_number": match.event.sentence_number,
            "score": round(match.score, 4),
            "patterns": [pattern_as_json(pattern) for pattern in match.patterns],
            "when": event_date(match.event, date),
            "written": match.event.told.written._asdict(),
            **{name: getattr(match.event, name) for name in STORY_FIELDS},
        }
        for match in inspection.story
    ]


def script_as_json(inspection: Inspection) -> dict[str, Any] | None:
    """The script that the text follows: the steps that it holds and lacks, and its story's unusual events."""
    if not (fit := inspection.fit):
        return None
    events, script = inspection.graph.events, fit.script

    def quoted(event: Event) -> dict[str, Any]:
        return {name: getattr(event, name) for name in ("action", *STORY_FIELDS)}

    steps = [
        {"action": script.action(step), "support": step.support, "events": [quoted(events[i]) for i in own]}
        for step, own in fit.steps
    ]
    return {
        "name": script.title(),
        "texts": script.texts,
        "steps": [step for step in steps if step["events"]],
        "lacks": [{"action": step["action"], "support": step["support"]} for step in steps if not step["events"]],
        "unusual": [quoted(match.event) for match in inspection.story if inspection.is_unusual(match)],
    }


def pattern_as_json(pattern: Pattern) -> dict[str, Any]:
    return {"pattern": describe(pattern.code), "source": pattern.source, "support": pattern.support}


def _packed(parse: Parse, vectors: WordVectors) -> bytes:
    return pack_parse(parse)


def _reading(parse: Parse, vectors: WordVectors, library: PatternLibrary, config: Config) -> bytes:
    found = inspect(extract(parse), library, config)
    events, blocks = msgspec.to_builtins(found.events), blocks_as_json(found.extraction)
    moments = [(moment_of(match.event.time), is_ahead(match.event)) for match in found.story]
    return pack([events, blocks, story_as_json(found), moments, script_as_json(found), found.notes()])
