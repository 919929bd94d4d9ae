"""Clean the start and end of a phrase: complete its numbers, pair its brackets, and drop extra punctuation."""

import re
from collections.abc import Sequence
from itertools import pairwise

from segcl_core.events.chinese.lexicon import BRACKETS
from segcl_core.events.chinese.words import Word, in_order

LONGEST_CUT_WORD = 12  # tokens of one number or Latin name
NEVER_FIRST = frozenset({"CC", "DEG", "DEC", "AS"})
_OPENERS = {closer: opener for opener, closer in BRACKETS.items()}
_UNCLOSED_ASIDE = re.compile(r"(?<=.)[(（][^)）]*$")
_STRAY_MARKS = "，,、；;：:。！!？?"
# What may stand on either side of a token boundary, written |, inside one number or foreign name.
_CUT_WORD = re.compile(r"[a-z\d](\|[-./]?|[-./]\|)[a-z\d]|\d(\|[,:]|[,:]\|)\d|\d\|[%％]|\$\|\d|\w(\|[-·•]|[-·•]\|)\w")


def clean_ends(head: Word, words: Sequence[Word]) -> tuple[Word, ...]:
    """Restore the punctuation inside a phrase, trim its ends, and complete its numbers and brackets."""
    sentence = head.sentence
    marks = []
    for left, right in pairwise(words):
        gap = sentence[left.index + 1 : right.index]
        if left.section == right.section and all(word.is_punctuation for word in gap):
            marks += gap
    kept = in_order([*words, *marks])
    while kept[0] is not head and (kept[0].is_punctuation or kept[0].tag in NEVER_FIRST):
        kept.pop(0)
    while kept[-1] is not head and (kept[-1].is_punctuation or kept[-1].tag == "CC"):
        kept.pop()
    for _ in range(LONGEST_CUT_WORD):
        if (previous := kept[0].previous) and _is_cut_after(previous):
            kept.insert(0, previous)
        elif _is_cut_after(kept[-1]):
            kept.append(sentence[kept[-1].index + 1])
        else:
            break
    return tuple(_paired(kept) or [head])


def spell_words(words: Sequence[Word]) -> str:
    """Words as a phrase. A space is kept between neighbours, and keeps Latin words apart."""
    text = words[0].token.text
    for left, right in pairwise(words):
        is_latin = left.lemma[-1].isascii() and right.lemma[0].isascii()
        text += " " * (left.token.space if right.index == left.index + 1 else is_latin) + right.token.text
    if text.isalnum():
        return text
    # The tokeniser sometimes leaves punctuation inside a token.
    text = _UNCLOSED_ASIDE.sub("", text)
    unpaired = "".join(pair for pair in map("".join, BRACKETS.items()) if text.count(pair[0]) != text.count(pair[1]))
    unpaired += '"' * (text.count('"') % 2)
    return text.strip(f"{_STRAY_MARKS}{unpaired} ") or text


def _is_cut_after(left: Word) -> bool:
    """Whether the tokeniser has cut a number or a foreign name after `left`: 9 . 8亿."""
    right = left.next
    if right is None or left.token.space:
        return False
    earlier, later = left.previous, right.next
    behind = (earlier.lemma if earlier and not earlier.token.space else "") + left.lemma
    ahead = right.lemma + (later.lemma if later and not right.token.space else "")
    return bool(_CUT_WORD.search(f"{behind[-2:]}|{ahead[:2]}"))


def _paired(words: list[Word]) -> list[Word]:
    """Add a matching bracket that lies just outside the phrase, and drop a bracket that has no match."""
    unclosed: list[Word] = []
    unopened = []
    for word in words:
        if unclosed and BRACKETS[unclosed[-1].lemma] == word.lemma:
            unclosed.pop()
        elif word.lemma in BRACKETS:
            unclosed.append(word)
        elif word.lemma in _OPENERS:
            unopened.append(word)
    first, last = words[0], words[-1]
    for bracket in [*reversed(unclosed), *unopened]:
        before, after = first.previous, last.next
        if after and after.lemma == BRACKETS.get(bracket.lemma):
            words, last = [*words, after], after
        elif before and before.lemma == _OPENERS.get(bracket.lemma):
            words, first = [before, *words], before
        else:
            words = [word for word in words if word is not bracket]
    before, after = first.previous, last.next
    if before and after and before.lemma in ("《", "“", "「") and BRACKETS[before.lemma] == after.lemma:
        return [before, *words, after]
    return words
