"""Find which words of a text lie inside quotation marks."""

import re
from collections.abc import Sequence

from segcl_core.parsing.document import Parse, Token

_OPENING = re.compile("[“「]|``")
_CLOSING = re.compile("[”」]|''")


def starts_paragraph(parse: Parse, number: int) -> bool:
    """Whether a line break comes before this sentence."""
    before, sentence = parse.sentences[number - 1], parse.sentences[number]
    return number == 0 or "\n" in parse.text[before.tokens[-1].end : sentence.tokens[0].start]


def quotation_numbers(parse: Parse) -> list[list[int]]:
    """For each token of each sentence, the number of its quotation, counted from 1, or 0 outside quotations.

    A quotation that is never closed ends with its paragraph.
    """
    numbers: list[list[int]] = []
    count, is_open, is_single = 0, False, False
    for i, sentence in enumerate(parse.sentences):
        is_open = is_open and not starts_paragraph(parse, i)
        is_english = sentence.scheme == "spacy-en"
        numbers.append([])
        for token in sentence.tokens:
            is_single = is_single if is_open else is_english and _opens_single(sentence.tokens, token)
            if is_open and is_single:
                is_open = not _closes_single(sentence.tokens, token)
            elif is_single or _OPENING.search(token.text):
                count, is_open = count + 1, True
            elif _CLOSING.search(token.text):
                is_open = False
            elif '"' in token.text:
                is_open = not is_open and not _follows_word(sentence.tokens, token, is_english)
                count += is_open
            numbers[-1].append(count if is_open else 0)
    return numbers


def _opens_single(tokens: Sequence[Token], mark: Token) -> bool:
    """British papers quote in single marks. An apostrophe follows a word, or comes before a number: the '90s."""
    if mark.text not in "'‘" or mark.space:
        return False
    before_word = any(word.text[0].isalpha() for word in tokens[mark.index + 1 :][:1])
    return before_word and (not mark.index or tokens[mark.index - 1].space)


def _closes_single(tokens: Sequence[Token], mark: Token) -> bool:
    """The apostrophe of "the players' union" does not."""
    is_possessive = mark.tag == "POS" and any(word.text[0].isalnum() for word in tokens[mark.index + 1 :][:1])
    return mark.text in "'’" and not is_possessive and not (mark.index and tokens[mark.index - 1].space)


def _follows_word(tokens: Sequence[Token], mark: Token, has_spaces: bool) -> bool:
    """Whether a straight quotation mark touches the word before it and not the next one, as a closing mark does."""
    is_last = mark.index == len(tokens) - 1
    return has_spaces and mark.index > 0 and not tokens[mark.index - 1].space and (mark.space or is_last)
