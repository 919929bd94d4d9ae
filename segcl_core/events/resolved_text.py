"""Show a phrase with the names of the entities that it mentions."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import attrgetter

from segcl_core.events.blocks import Element
from segcl_core.events.chinese.lexicon import JOB_TITLES
from segcl_core.events.mentions import Entity, Mention
from segcl_core.parsing.document import Token, spell
from segcl_core.parsing.languages import HAN

_CONTRACTION = re.compile(r"['’](?:m|ve|re)\b")


def mentions_in(mentions: Sequence[Mention], sentence: int, element: Element) -> list[Mention]:
    """The mentions that lie wholly inside an element. `mentions` are in reading order, as `Extraction` has them."""
    number = attrgetter("sentence")
    in_sentence = mentions[bisect_left(mentions, sentence, key=number) : bisect_right(mentions, sentence, key=number)]
    indices = {token.index for token in element.tokens}
    return [mention for mention in in_sentence if all(token.index in indices for token in mention.tokens)]


def resolved_text(mentions: Sequence[Mention], sentence: int, element: Element) -> str:
    """The element's phrase with each mention replaced by its entity's name: "her plan" becomes "Ada Quill's plan".

    An entity is named once in a phrase, so "Quill and her aide" becomes "Ada Quill and her aide".
    """
    inside = mentions_in(mentions, sentence, element)
    offsets = _offsets(element) if inside else {}
    named: set[Entity] = set()
    text, copied = "", 0
    for mention in inside:
        first, last = mention.tokens[0], mention.tokens[-1]
        if mention.entity in named or offsets.get(first, -1) < copied or offsets.get(last, -1) < offsets[first]:
            continue
        if not _can_be_replaced(
            mention, element.text[: offsets[first]], element.text[offsets[last] + len(last.text) :]
        ):
            continue
        named.add(mention.entity)
        text += element.text[copied : offsets[first]] + _replacement(mention)
        copied = offsets[last] + len(last.text)
    return text + element.text[copied:]


def _offsets(element: Element) -> dict[Token, int]:
    """Where each token starts in the element's text. A token that the text omits or moves forward is left out."""
    offsets, searched = {}, 0
    for token in element.tokens:
        if (start := element.text.find(token.text, searched)) >= 0:
            offsets[token] = start
            searched = start + len(token.text)
    return offsets


def _can_be_replaced(mention: Mention, before: str, after: str) -> bool:
    """Whether the name would fit between the text before the mention and the text after it."""
    written, name = spell(mention.tokens), mention.entity.name
    if mention.kind != "name":
        return mention.kind != "pronoun" or not _CONTRACTION.match(after)  # "I'm" would become "Quill'm"
    if before.endswith("我国"):  # "our country's 教育部" would become 我国中国教育部
        return False
    if HAN.search(written):  # the token 王健说 holds another word, which must not be lost
        return written[-1] in name or written[1:] in JOB_TITLES
    # The parser may have found only a part of the name: the "Graaf" of "de Graaf".
    neighbours = [f"{word} {written}" for word in before.split()[-1:]] + [
        f"{written} {word}" for word in after.split()[:1]
    ]
    return not any(words in name for words in neighbours)


def _replacement(mention: Mention) -> str:
    name = mention.entity.name
    if mention.kind != "name" and mention.entity.has_article:
        name = f"the {name}"
    if mention.kind != "possessive":
        return name
    return f"{name}的" if HAN.match(mention.tokens[0].text) else f"{name}'s"
