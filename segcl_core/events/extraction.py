"""Run the rules that fit a sentence's parser."""

from collections.abc import Callable, Iterable

from segcl_core.events import chinese, english
from segcl_core.events.blocks import EventBlock
from segcl_core.parsing.document import Scheme, Sentence

_RULES: dict[Scheme, Callable[[Sentence], Iterable[EventBlock]]] = {
    "spacy-en": english.extract,
    "spacy-zh": chinese.extract,
    "ltp": chinese.extract,
}


def extract_events(sentence: Sentence) -> tuple[EventBlock, ...]:
    """The sentence's event blocks in reading order, each wording once."""
    if sentence.part == "byline":
        return ()
    blocks: dict[tuple[str, str, str], EventBlock] = {}
    for block in _RULES[sentence.scheme](sentence):
        blocks.setdefault(block.phrases, block)
    return tuple(sorted(blocks.values(), key=lambda block: block.predicate.head.index))


def why_no_event(sentence: Sentence) -> str:
    """What to tell a reader about a sentence that gave no block."""
    if sentence.part == "byline":
        return "It is a byline or dateline, not part of the story."
    if not any(token.pos in ("VERB", "AUX") for token in sentence.tokens):
        return "The parser found no verb in it."
    return "The parser found a verb in it, but no subject or object for that verb."
