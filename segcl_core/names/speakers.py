"""Find who "I" and "we" are inside a quotation."""

from collections.abc import Sequence

from segcl_core.events.mentions import Entity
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


def speaker_meant(pronoun: NounPhrase, speaker: Entity | None) -> Entity | None:
    """ "I" is the person who speaks, and "we" the organisation that speaks. A person's "we" could be any group."""
    following = pronoun.tree.tokens[pronoun.head.index + 1 : pronoun.head.index + 2]
    if not speaker or any(token.text.istitle() for token in following):  # a title, such as "I Will Survive"
        return None
    return speaker if speaker.type == ("PERSON" if pronoun.category == "speaker" else "ORG") else None
