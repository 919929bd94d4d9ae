"""Cut the tokens in which spaCy has joined a noun to 遭, 所, 于, 从 or a date: 遭球员, 为/黑客所, 渔民于, 民兵月/底."""

import re
from itertools import accumulate

from msgspec.structs import replace

from segcl_core.events.blocks import Element, EventBlock, Stretch
from segcl_core.events.chinese.lexicon import LEARNING
from segcl_core.events.chinese.times import starts_with_time
from segcl_core.parsing.document import Sentence, Span, Token

_ELEMENTS = ("subject", "predicate", "object", "verb", "doer", "time", "place", "claimed_by")
_MARKER_FIRST = re.compile(r"遭[^到受遇殃罪难逢致袭劫拒窃]")  # 遭到 and 遭袭 are words
_MARKER_TAGS = {"遭": "VV", "受": "VV", "被": "LB", "把": "BA", "在": "P"}
_OFFICES = ("派出所", "研究所", "交易所", "事务所", "看守所", "托儿所")
_NOUN_WITH_DATE = re.compile(r".*[^\d〇零一二三四五六七八九十个半今去明前后本上下当每次同该翌全财学正腊][年月]")
_NOUN_WITH_YU = re.compile(r".+[^位由对关属处至终等低高多少早晚始死用鉴基定限源]于")


def with_cut_tokens(sentence: Sentence) -> Sentence:
    """The sentence with each such token cut in two. Both halves keep the offsets of the whole token."""
    halves = [_halves(token, sentence) for token in sentence.tokens]
    first = list(accumulate(map(len, halves), initial=0))
    if first[-1] == len(sentence.tokens):
        return sentence
    tokens = [
        replace(half, index=first[half.index] + offset, head=first[half.head])
        for parts in halves
        for offset, half in enumerate(parts)
    ]
    entities = tuple(Span(first[span.start], first[span.stop], span.label) for span in sentence.entities)
    return replace(sentence, tokens=tuple(tokens), entities=entities)


def with_whole_tokens(block: EventBlock, sentence: Sentence) -> EventBlock:
    """Make a block of the cut sentence point to the tokens of the original `sentence`."""
    whole = {token.start: token for token in sentence.tokens}

    def restored(element: Element) -> Element:
        tokens = tuple(dict.fromkeys(whole[token.start] for token in element.tokens))
        return replace(element, tokens=tokens, head=whole[element.head.start])

    elements = {name: restored(part) for name in _ELEMENTS if (part := getattr(block, name))}
    first, last, flaw = block.stretch
    return replace(block, stretch=Stretch(whole[first.start], whole[last.start], flaw), **elements)


def _halves(token: Token, sentence: Sentence) -> list[Token]:
    word = token.lemma
    has_marker = not _MARKER_TAGS.keys().isdisjoint(word) or word[0] == "从" or word.endswith(("于", "所", "年", "月"))
    if len(word) < 2 or len(word) != len(token.text) or not has_marker:
        return [token]
    following = "".join(other.lemma for other in sentence.tokens[token.index + 1 : token.index + 4])
    if _MARKER_FIRST.match(word) and following[:1].isalpha():
        return _cut(token, 1, "VV", "NN", "dobj")
    if word.endswith("所") and token.relation == "nmod:prep" and token.head == token.index + 1 and len(word) > 2:
        is_passive = sentence.tokens[token.index - 1].lemma == "为" and not word.endswith(_OFFICES)
        return _cut(token, len(word) - 1, token.tag, "MSP", "dep") if is_passive else [token]
    if _NOUN_WITH_DATE.fullmatch(word) and following[:1] in ("初", "底", "末") and token.tag in ("NN", "NR"):
        noun, date = _cut(token, len(word) - 1, token.tag, "NT", "dep")
        return [replace(noun, relation="nsubj") if token.relation == "advmod:loc" else noun, date]
    if word[0] == "从" and token.tag in ("NN", "NR") and any(other.lemma in LEARNING for other in sentence.tokens):
        preposition, noun = _cut(token, 1, "P", token.tag, token.relation)  # 记者/从市/消防局/获悉
        return [preposition, replace(noun, head=token.head)]
    if word[1:] in _MARKER_TAGS and token.index and starts_with_time(sentence.tokens[token.index - 1].lemma + word[0]):
        return _cut(token, 1, "NT", _MARKER_TAGS[word[1:]], "dep")  # the end of a date, and the marker after it
    if token.tag in ("NN", "NR") and _NOUN_WITH_YU.fullmatch(word) and starts_with_time(following):
        noun, preposition = _cut(token, len(word) - 1, token.tag, "P", "case")
        return [noun, replace(preposition, head=token.index + 1)]
    return [token]


def _cut(token: Token, length: int, first_tag: str, second_tag: str, relation: str) -> list[Token]:
    """The first half takes the token's place in the tree, and the second half depends on it."""
    first = replace(token, text=token.text[:length], lemma=token.lemma[:length], tag=first_tag, pos="X", space=False)
    second = replace(token, text=token.text[length:], lemma=token.lemma[length:], tag=second_tag, pos="X")
    return [first, replace(second, head=token.index, relation=relation)]
