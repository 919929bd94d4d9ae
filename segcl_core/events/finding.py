"""Join a text's event blocks into events.

The blocks (Ann, sold, the ship), (Ann, sold the ship to, Acme) and (Ann, sold the ship on, Monday) are one event.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import groupby
from typing import get_args

from segcl_core.events.blocks import Element, EventBlock, Flaw
from segcl_core.events.chinese.lexicon import PERSON_TITLES
from segcl_core.events.event import Event, Party, Statement
from segcl_core.events.extraction import Extraction
from segcl_core.events.mentions import Mention
from segcl_core.events.quoting import pieces
from segcl_core.events.resolved_text import resolved_text
from segcl_core.events.role import Role
from segcl_core.events.slots import statement
from segcl_core.events.stance import is_uncertain
from segcl_core.parsing.document import spell

Numbered = list[tuple[int, EventBlock]]
"""Blocks, with their positions in `Extraction.blocks`."""

_NEGATION = re.compile(r"\b(?:not|never) |^(?:不|没有?|未)(?=.)")


def find_events(extraction: Extraction, kept: Container[int]) -> Iterator[Event]:
    """The events of the `kept` blocks, quote by quote. Each of these blocks belongs to exactly one."""
    text = extraction.parse.text.encode(errors="replace").decode()  # half a surrogate pair could not be stored
    mentions = {i: list(group) for i, group in groupby(extraction.mentions, key=lambda mention: mention.sentence)}
    for i, numbered in groupby(enumerate(extraction.blocks), key=lambda item: item[1][0]):
        sentence, here = extraction.parse.sentences[i], mentions.get(i, [])
        quoted: dict[tuple[int, int, bool], dict[tuple[int, str], Numbered]] = defaultdict(lambda: defaultdict(list))
        for number, (_, block) in (item for item in numbered if item[0] in kept):
            first, last, flaw = block.stretch  # "police said" is no part of what they said
            quoted[first.start, last.end, flaw == "empty"][block.verb.head.index, block.verb.key].append(
                (number, block)
            )
        whole = " ".join(text[sentence.tokens[0].start : sentence.tokens[-1].end].split())
        for by_verb in quoted.values():
            verbs = _main_first([sorted(own, key=_plainest) for own in by_verb.values()])
            for own in verbs:
                blocks, numbers = [block for _, block in own], tuple(number for each in verbs for number, _ in each)
                told = statement(blocks, numbers, sentence, i, here) if own is verbs[0] else None
                yield _event(own, i, here, text, whole, told)


def _plainest(item: tuple[int, EventBlock]) -> tuple[bool, int]:
    return item[1].object_role in ("time", "place"), len(item[1].predicate.tokens)


def _main_first(verbs: list[Numbered]) -> list[Numbered]:
    """A quote is about its first whole clause, or the verb that this leads to: "plans *to cut*", but "*refused* to"."""
    main = min(verbs, key=lambda own: get_args(Flaw).index(own[0][1].stretch.flaw))
    for later in verbs:
        first, block = main[0][1], later[0][1]
        is_bare = not first.object or first.object_role in ("time", "place")
        leads_on = is_bare and first.verb.head in block.predicate.tokens and block.stretch.flaw == first.stretch.flaw
        main = later if leads_on and block.stance in ("", "planned", "urged") else main
    return [main, *(own for own in verbs if own is not main)]


def _event(
    blocks: Numbered, sentence: int, mentions: Sequence[Mention], text: str, whole: str, told: Statement | None
) -> Event:
    """`whole` is the sentence as written."""
    mention_at = {token.index: mention for mention in mentions for token in mention.tokens}

    for mention in (mention for mention in mentions if mention.kind == "name" and mention.entity.type == "PERSON"):
        last = mention.tokens[-1]  # the party is Lee in "a commander, Idris Lee", and 周明远 in 周明远主席
        if last.relation == "appos":
            mention_at.setdefault(last.head, mention)
        for word in (word for _, block in blocks for part in block.elements for word in part.tokens):
            if word.index == last.index + 1 and word.lemma in PERSON_TITLES:
                mention_at.setdefault(word.index, mention)

    def shown(*elements: Element | None) -> str:
        return next((resolved_text(mentions, sentence, element) for element in elements if element), "")

    def party(role: Role, element: Element) -> Party:
        """Only the main word counts: "Quill's aide" is not Quill."""
        if mention := mention_at.get(element.head.index):
            return Party(
                role, mention.entity.name, mention.entity.type, spell(mention.tokens) * (mention.kind == "name")
            )
        if all(token.pos == "PROPN" for token in element.tokens):  # a name that the parser does not know
            return Party(role, element.text, "NAME")
        return Party(role, shown(element))

    slots = (slot for _, b in blocks for slot in ((b.doer_role, b.doer), (b.object_role, b.object)))
    parties = tuple(dict.fromkeys(party(role, part) for role, part in slots if part and role not in ("time", "place")))
    actor, target, other = (
        "; ".join({p.text: 0 for p in parties if p.role == r}) for r in ("actor", "target", "other")
    )
    main = blocks[0][1]
    start, end = main.stretch.first.start, main.stretch.last.end
    return Event(
        actor=actor,
        lemma=_NEGATION.sub("", main.verb.key) if main.has_negation else main.verb.key,
        target=target,
        other=other,
        time=shown(*(block.time for _, block in blocks)),
        place=shown(*(block.place for _, block in blocks)),
        denied=main.negated,
        planned=main.stance == "planned",
        uncertain=is_uncertain(main.stance),
        stance=main.stance,
        claimed_by=shown(main.claimed_by),
        action=main.predicate.text if main.predicate.tokens[:1] == main.verb.tokens[:1] else main.verb.text,
        sentence_number=sentence + 1,
        sentence=whole,
        quote=text[start:end],
        start=start,
        end=end,
        pieces=pieces([block for _, block in blocks], mentions, text),
        parties=parties,
        blocks=tuple(number for number, _ in blocks),
        statement=told,
    )
