"""Join a text's event blocks into events.

The blocks (Ann, sold, the ship), (Ann, sold the ship to, Acme) and (Ann, sold the ship on, Monday) are one event.
"""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from segcl_core.events.blocks import Element, Role
from segcl_core.events.chinese import statements as chinese
from segcl_core.events.draft import Draft, Numbered, by_verb, indices, time_and_place
from segcl_core.events.english import statements as english
from segcl_core.events.event import Event, Party, Slots, Wording
from segcl_core.events.extraction import Extraction
from segcl_core.events.mentions import Entity, Mention
from segcl_core.events.resolved_text import mentions_in, resolved_text

_NEGATION = re.compile(r"\b(?:not|never) |^(?:不|没有?|未)(?=.)")


def find_events(extraction: Extraction, kept: Container[int]) -> Iterator[Event]:
    """The events of the `kept` blocks, clause by clause. Each of these blocks belongs to exactly one."""
    mentions = {i: list(group) for i, group in groupby(extraction.mentions, key=lambda mention: mention.sentence)}
    for i, numbered in groupby(enumerate(extraction.blocks), key=lambda item: item[1][0]):
        sentence, here = extraction.parse.sentences[i], mentions.get(i, [])
        blocks = [(number, block) for number, (_, block) in numbered]
        resolved = {token.index for mention in here for token in mention.tokens}
        text = " ".join(extraction.parse.text[sentence.tokens[0].start : sentence.tokens[-1].end].split())
        for draft in (english if sentence.scheme == "spacy-en" else chinese).drafts(sentence, blocks, resolved):
            own = [(number, block) for number, block in draft.blocks if number in kept]
            for place, of_verb in enumerate(by_verb(own)):
                event = _event(of_verb, i, text, here, is_first=of_verb[0][0] == own[0][0])
                yield event if place else replace(event, wording=_wording(draft, i, tuple(dict(own)), here))


def _event(blocks: list[Numbered], sentence: int, text: str, mentions: Sequence[Mention], is_first: bool) -> Event:
    mention_at = {token.index: mention for mention in mentions for token in mention.tokens}

    def shown(element: Element | None) -> str:
        return resolved_text(mentions, sentence, element) if element else ""

    def party(role: Role, element: Element) -> Party:
        """Only the main word counts: "Quill's aide" is not Quill."""
        if mention := mention_at.get(element.head.index):
            return Party(role, mention.entity.name, mention.entity.type)
        if all(token.pos == "PROPN" for token in element.tokens):  # a name that the parser does not know
            return Party(role, element.text, "NAME")
        return Party(role, shown(element))

    slots = (slot for _, b in blocks for slot in ((b.subject_role, b.subject), (b.object_role, b.object)))
    parties = tuple(dict.fromkeys(party(role, part) for role, part in slots if part and role not in ("time", "place")))
    actor, target, other = ("; ".join(p.text for p in parties if p.role == r) for r in ("actor", "target", "other"))
    main, (time, place) = blocks[0][1], time_and_place(blocks)
    verb = main.predicate
    return Event(
        actor=actor,
        lemma=(_NEGATION.sub("", verb.key) if main.negated else verb.key).removeprefix("to "),
        target=target,
        other=other,
        time=shown(time),
        place=shown(place),
        denied=main.negated,
        planned=main.planned,
        claimed_by=shown(main.claimed_by),
        action=verb.text if is_first else verb.text[max(0, verb.text.rfind(verb.head.text)) :],
        sentence_number=sentence + 1,
        sentence=text,
        stance=verb.stance,
        parties=parties,
        blocks=tuple(number for number, _ in blocks),
    )


def _wording(draft: Draft, sentence: int, blocks: tuple[int, ...], mentions: Sequence[Mention]) -> Wording:
    main = draft.blocks[0][1]
    elements = (draft.subject, draft.predicate, draft.object, draft.time, draft.place)
    named: set[Entity] = set()

    def shown(element: Element | None) -> str:
        """An entity is named once in a statement: "Ada Quill thanked her aide"."""
        if element is None:
            return ""
        new = [mention for mention in mentions_in(mentions, sentence, element) if mention.entity not in named]
        named.update(mention.entity for mention in new)
        return resolved_text(new, sentence, element) if new else element.text

    source = None if main.claimed_by and main.claimed_by.head.index in indices(draft.subject) else main.claimed_by
    has_root = any(word.head == word.index for part in elements[1:3] if part for word in part.tokens)
    slots, written = Slots(*map(shown, elements)), Slots(*(element.text if element else "" for element in elements))
    if written.subject.lower() in ("i", "we") and slots.subject != written.subject:
        slots = slots._replace(predicate=english.in_third_person(draft.predicate))
    return Wording(
        slots,
        written,
        resolved_text(mentions, sentence, source) if source else "",
        blocks,
        draft.flaw,
        "apposition" if not main.predicate.tokens else "main" if has_root else "other",
    )
