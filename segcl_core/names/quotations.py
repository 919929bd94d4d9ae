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
    count, is_open = 0, False
    for i, sentence in enumerate(parse.sentences):
        is_open = is_open and not starts_paragraph(parse, i)
        numbers.append([])
        for token in sentence.tokens:
            if _CLOSING.search(token.text):
                is_open = False
            if _OPENING.search(token.text):
                count, is_open = count + 1, True
            elif '"' in token.text:
                is_open = not is_open and not _follows_word(sentence.tokens, token, sentence.scheme == "spacy-en")
                count += is_open
            numbers[-1].append(count if is_open else 0)
    return numbers


def _follows_word(tokens: Sequence[Token], mark: Token, has_spaces: bool) -> bool:
    """Whether a straight quotation mark touches the word before it and not the next one, as a closing mark does."""
    is_last = mark.index == len(tokens) - 1
    return has_spaces and mark.index > 0 and not tokens[mark.index - 1].space and (mark.space or is_last)
