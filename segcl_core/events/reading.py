"""All that the rules find in one text."""

from dataclasses import dataclass

from segcl_core.events.blocks import EventBlock
from segcl_core.events.extraction import extract_events
from segcl_core.events.names import Mention, find_mentions
from segcl_core.events.pronouns import resolve_pronouns
from segcl_core.parsing.document import Parse


@dataclass(frozen=True, slots=True)
class Reading:
    parse: Parse
    events: tuple[tuple[int, EventBlock], ...]  # each block with its sentence's number, in reading order
    mentions: tuple[Mention, ...]


def read(parse: Parse) -> Reading:
    events = [extract_events(sentence) for sentence in parse.sentences]
    names = find_mentions(parse.sentences)
    return Reading(
        parse,
        tuple((i, block) for i, blocks in enumerate(events) for block in blocks),
        (*names, *resolve_pronouns(parse.sentences, events, names)),
    )
