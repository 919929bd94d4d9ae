"""Extract the event blocks of a parsed text."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from segcl_core.events import chinese, english
from segcl_core.events.blocks import EventBlock
from segcl_core.events.mentions import Mention
from segcl_core.parsing.document import Parse, Scheme, Sentence
from segcl_core.translation import N_

_RULES: dict[Scheme, Callable[[Sentence], Iterable[EventBlock]]] = {
    "spacy-en": english.extract,
    "spacy-zh": chinese.extract,
    "ltp": chinese.extract,
}


def extract_events(sentence: Sentence) -> tuple[EventBlock, ...]:
    """The sentence's event blocks in reading order, without duplicates."""
    if sentence.part == "byline":
        return ()
    blocks: dict[tuple[str, ...], EventBlock] = {}
    for block in _RULES[sentence.scheme](sentence):
        blocks.setdefault((*block.phrases, block.stance), block)
    return tuple(sorted(blocks.values(), key=lambda block: block.predicate.head.index))


def why_no_event(sentence: Sentence) -> str:
    """Explain to the reader why a sentence gave no event block."""
    if sentence.part == "byline":
        return N_("It is a byline or dateline, not part of the story.")
    if not any(token.pos in ("VERB", "AUX") for token in sentence.tokens):
        return N_("The parser found no verb in it.")
    return N_("The parser found a verb in it, but no subject or object for that verb.")


@dataclass(frozen=True, slots=True)
class Extraction:
    parse: Parse
    blocks: tuple[tuple[int, EventBlock], ...]  # each block with its sentence's number, in reading order
    mentions: tuple[Mention, ...]  # in reading order
