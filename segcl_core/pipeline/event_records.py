"""One record for each event of an article: who did what to whom, when and where."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from segcl_core.events.blocks import Element, Role
from segcl_core.events.names import resolved_text
from segcl_core.graph.statements.draft import by_verb, time_and_place
from segcl_core.graph.structure import Statement
from segcl_core.pipeline.article import Inspection

_NEGATION = re.compile(r"\b(?:not|never) |^(?:不|没有?|未)(?=.)")


class Party(NamedTuple):
    role: Role  # "actor", "target" or "other"
    text: str  # an entity's name, or else the phrase
    type: str  # of the entity; "" for a phrase that is no name


class EventRecord(NamedTuple):
    parties: list[Party]
    action: str  # as written: "were arrested by"
    lemma: str  # without a negation: "arrest"
    time: str
    place: str
    denied: bool
    planned: bool
    claimed_by: str
    in_skeleton: bool
    sentence_number: int  # from 1
    sentence: str
    blocks: tuple[int, ...]  # positions in `Graph.triples`


def event_records(inspection: Inspection) -> list[EventRecord]:
    """A record for each verb that has an actor or a target. So "Ann is a pilot" is no event."""
    extraction, graph = inspection.extraction, inspection.graph
    mention_at = {(m.sentence, token.index): m for m in extraction.mentions for token in m.tokens}
    in_story = {ranked.event.statement.blocks for ranked in inspection.skeleton.events}

    def shown(sentence: int, element: Element | None) -> str:
        return resolved_text(extraction.mentions, sentence, element) if element else ""

    def party(sentence: int, role: Role, element: Element) -> Party:
        """Only the main word counts: "Quill's aide" is not Quill."""
        if mention := mention_at.get((sentence, element.head.index)):
            return Party(role, mention.entity.name, mention.entity.type)
        if all(token.pos == "PROPN" for token in element.tokens):  # a name that the parser does not know
            return Party(role, element.text, "NAME")
        return Party(role, shown(sentence, element), "")

    def records(statement: Statement) -> Iterator[EventRecord]:
        """A statement may have several verbs: "Acme ran into trouble after borrowing"."""
        at = statement.sentence
        start, end = graph.sentence_offsets[2 * at : 2 * at + 2]
        for blocks in by_verb((number, extraction.events[number][1]) for number in statement.blocks):
            slots = (s for _, b in blocks for s in ((b.subject_role, b.subject), (b.object_role, b.object)))
            parties = [party(at, role, part) for role, part in slots if part and role not in ("time", "place")]
            if any(party.role != "other" for party in parties):
                first, main = blocks[0]
                verb, (time, place) = main.predicate, time_and_place(blocks)
                own_start = 0 if first == statement.blocks[0] else max(0, verb.text.rfind(verb.head.text))
                yield EventRecord(
                    list(dict.fromkeys(parties)),
                    verb.text[own_start:],
                    (_NEGATION.sub("", verb.key) if main.negated else verb.key).removeprefix("to "),
                    shown(at, time),
                    shown(at, place),
                    main.negated,
                    main.planned,
                    shown(at, main.claimed_by),
                    statement.blocks in in_story,
                    at + 1,
                    " ".join(graph.text[start:end].split()),
                    tuple(number for number, _ in blocks),
                )

    return sorted((record for statement in graph.statements for record in records(statement)), key=_position)


def _position(record: EventRecord) -> int:
    return min(record.blocks)
