"""Find the speaker of each quotation, who is its "I" and the source of its events."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from segcl_core.events.blocks import Element, EventBlock
from segcl_core.events.mentions import Entity, Mention
from segcl_core.events.resolved_text import resolved_text
from segcl_core.names.noun_phrases import NounPhrase
from segcl_core.names.quotations import starts_paragraph
from segcl_core.parsing.document import Parse


def quotation_speakers(
    parse: Parse, quotations: Sequence[Sequence[int]], phrases: Sequence[Sequence[NounPhrase]]
) -> dict[int, Entity | None]:
    """The speaker of each quotation, by the quotation's number. `quotations` and `phrases` have an item per sentence.

    The speaker is the subject of the only verb of speech that stands outside the quotation marks in the same sentence.
    A quotation that fills its sentence continues the one before it in the same paragraph.
    """
    speakers: dict[int, Entity | None] = {}
    for i, numbers in enumerate(quotations):
        speaking = {p.entity for p in phrases[i] if p.is_speaking and not p.quotation}
        is_all_quoted = all(phrase.quotation for phrase in phrases[i])
        for number in sorted(set(numbers) - {0}):
            if speaking and not speakers.get(number):
                speakers[number] = next(iter(speaking)) if len(speaking) == 1 else None
            elif is_all_quoted and not starts_paragraph(parse, i) and number - 1 in quotations[i - 1]:
                speakers.setdefault(number, speakers.get(number - 1))
    return speakers


def with_speakers(
    blocks: Sequence[tuple[int, EventBlock]],
    quotations: Sequence[Sequence[int]],
    speakers: Mapping[int, Entity | None],
    mentions: Sequence[Mention],
) -> Iterator[tuple[int, EventBlock]]:
    """A quoted clause is its speaker's claim, wherever the speaker is named. Without one, it is unconfirmed.

    A text that is one quoted sentence has no other voice.
    """
    numbers = [quotations[i][block.verb.head.index] for i, block in blocks]
    sources = {
        number: resolved_text(mentions, i, block.claimed_by)
        for number, (i, block) in zip(numbers, blocks, strict=True)
        if block.claimed_by and quotations[i][block.claimed_by.head.index] != number  # not one whom the speaker cites
    } | {number: speaker.name for number, speaker in speakers.items() if speaker}
    for number, (i, block) in zip(numbers, blocks, strict=True):
        is_clause = number and block.subject and quotations[i][block.subject.head.index] == number
        if is_clause and not block.claimed_by and number in sources:
            block = replace(block, claimed_by=Element(sources[number], (), block.verb.head, ""))
        elif is_clause and not block.claimed_by and len(quotations) > 1:
            block = replace(block, stance=block.stance or "unconfirmed")
        yield i, block


def speaker_meant(pronoun: NounPhrase, speaker: Entity | None) -> Entity | None:
    """ "I" is the person who speaks, and "we" the organisation that speaks. A person's "we" could be any group."""
    following = pronoun.tree.tokens[pronoun.head.index + 1 : pronoun.head.index + 2]
    if not speaker or any(token.text.istitle() for token in following):  # a title, such as "I Will Survive"
        return None
    return speaker if speaker.type == ("PERSON" if pronoun.category == "speaker" else "ORG") else None
