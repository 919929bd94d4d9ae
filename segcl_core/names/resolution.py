"""Read a text from start to end, and resolve each pronoun and description from what came before it."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence

from segcl_core.events.extraction import Extraction, extract_events
from segcl_core.events.mentions import Entity, Mention
from segcl_core.events.tree import Tree
from segcl_core.names.descriptions import Descriptions
from segcl_core.names.noun_phrases import NounPhrase, noun_phrases
from segcl_core.names.pronouns import is_possessive, person_meant, thing_meant
from segcl_core.names.proper_names import find_mentions
from segcl_core.names.quotations import quotation_numbers
from segcl_core.names.speakers import quotation_speakers, speaker_meant, with_speakers
from segcl_core.parsing.document import Parse

_MEMORY = 80  # noun phrases; this limit keeps the time linear in the length of the text


def extract(parse: Parse) -> Extraction:
    """A text's event blocks, and who is meant in them."""
    blocks = [(i, block) for i, sentence in enumerate(parse.sentences) for block in extract_events(sentence)]
    mentions, quotations, speakers = _resolve(parse)
    return Extraction(parse, tuple(with_speakers(blocks, quotations, speakers, mentions)), mentions)


def _resolve(parse: Parse) -> tuple[tuple[Mention, ...], list[list[int]], dict[int, Entity | None]]:
    """Every mention of an entity, in reading order; each token's quotation; and each quotation's speaker."""
    names = find_mentions(parse.sentences)
    quotations = quotation_numbers(parse)
    names_by_sentence = defaultdict(list)
    for name in names:
        names_by_sentence[name.sentence].append(name)
    phrases = [noun_phrases(i, Tree(sentence), names_by_sentence[i]) for i, sentence in enumerate(parse.sentences)]
    in_order = [phrase for in_sentence in phrases for phrase in in_sentence]
    for phrase in in_order:
        phrase.quotation = quotations[phrase.sentence][phrase.head.index]
    resolved = list(_third_person(in_order))
    speakers = quotation_speakers(parse, quotations, phrases)  # a speaker may be a pronoun: "I won," she said
    mentions = list(names)
    for mention in resolved:
        speaker = speakers.get(quotations[mention.sentence][mention.tokens[0].index])
        if mention.entity != speaker or mention.entity.type != "PERSON":  # a speaker does not call herself "she"
            mentions.append(mention)
    for phrase in in_order:
        if phrase.category in ("speaker", "speakers") and (
            entity := speaker_meant(phrase, speakers.get(phrase.quotation))
        ):
            mentions.append(_pronoun_mention(phrase, entity))
    return (
        tuple(sorted(mentions, key=lambda mention: (mention.sentence, mention.tokens[0].index))),
        quotations,
        speakers,
    )


def _third_person(phrases: Sequence[NounPhrase]) -> Iterator[Mention]:
    """The resolved pronouns and descriptions. Each resolved phrase also gets its entity, for later phrases to use."""
    earlier: deque[NounPhrase] = deque(maxlen=_MEMORY)
    descriptions = Descriptions()
    genders: dict[Entity, str] = {}
    for phrase in phrases:
        if phrase.form == "pronoun" and phrase.category == "person":
            phrase.entity = person_meant(phrase, list(earlier), genders)
        elif phrase.form == "pronoun" and phrase.category in ("thing", "plural"):
            phrase.entity = thing_meant(phrase, list(earlier))
        elif phrase.form == "noun" and (found := descriptions.resolve(phrase, earlier)):
            entity, tokens = found
            if not any(p.sentence == phrase.sentence and p.entity and p.tokens[-1] in tokens for p in earlier):
                phrase.entity = entity
                yield Mention(phrase.sentence, tokens, entity, "description")
        if phrase.entity and phrase.form == "pronoun":
            yield _pronoun_mention(phrase, phrase.entity)
        if phrase.entity and phrase.gender:
            genders.setdefault(phrase.entity, phrase.gender)
        descriptions.remember(phrase)
        earlier.append(phrase)


def _pronoun_mention(pronoun: NounPhrase, entity: Entity) -> Mention:
    return Mention(pronoun.sentence, pronoun.tokens, entity, "possessive" if is_possessive(pronoun) else "pronoun")
