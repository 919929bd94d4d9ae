"""Noun phrases: what belongs to one, and how a list is taken apart."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from segcl_core.events.blocks import Element
from segcl_core.events.chinese.lexicon import BRACKETS, COMMAS
from segcl_core.events.chinese.words import Word, in_order, length
from segcl_core.events.tree import element

LONGEST_PHRASE = 24  # characters; a longer phrase loses its outer modifiers
LONGEST_LIST = 12  # items; the rest of a list makes no blocks
OUTSIDE_PHRASE = frozenset({"punct", "parataxis:prnmod", "etc"})
DESCRIPTIONS = frozenset({"acl", "nmod:assmod", "nmod", "amod", "nummod", "det", "dep", "nmod:prep"})
_OPENERS = {closer: opener for opener, closer in BRACKETS.items()}
_GLUE = re.compile(r"[a-z0-9]\0[-./]?[a-z0-9]|[a-z0-9][-./]\0[a-z0-9]|\d\0[,:]\d|\d[,:]\0\d|\d\0[%％]|\$\0\d")


@dataclass(frozen=True, slots=True)
class Phrase:
    head: Word
    words: tuple[Word, ...]
    key: str | None = None

    def element(self) -> Element:
        return element(self.head.token, (word.token for word in self.words), self.key)


def noun_phrases(head: Word) -> list[Phrase]:
    """The phrase that `head` heads, or one for each item if it is a list: 警察、消防员和医生."""
    items = head.subtree(lambda word: word.relation == "conj" and _is_item(word, head))
    first, last = _own_words(items[0], items)[0], _own_words(items[-1], items)[-1]
    # A modifier or preposition of the head that lies beyond the other items belongs to them all.
    own = _own_words(head, items)
    shared = [word for word in own if word.index < first.index and head is not items[0]]
    shared += [word for word in own if word.index > last.index or _is_marker(word, head)]
    return [
        found
        for item in items[:LONGEST_LIST]
        if (found := phrase(item, _shortened(item, in_order([*shared, *_own_words(item, items)]))))
    ]


def whole_phrase(head: Word) -> Phrase | None:
    """The phrase that `head` heads, a list left whole."""
    return phrase(head, _shortened(head, head.subtree(lambda word: word.relation != "parataxis:prnmod")))


def bare(full: Phrase) -> tuple[Word, ...]:
    """A phrase without its 的-modifiers, to stand inside a predicate."""
    ends = [word.index for word in full.words if word.lemma == "的" and word.index < full.head.index]
    return _tidy(full.head, [word for word in full.words if word.index > max(ends, default=-1)])


def phrase(head: Word, words: Iterable[Word], key: str | None = None) -> Phrase | None:
    """The words as a phrase with tidy ends; nothing if its head is a punctuation mark."""
    return None if head.is_punctuation else Phrase(head, _tidy(head, in_order([head, *words])), key)


def _is_item(word: Word, head: Word) -> bool:
    return word.is_verb == head.is_verb and not word.children("nsubj", "cop") and not _is_amount(word)


def _is_amount(word: Word) -> bool:
    """A score such as 三比二 is no list."""
    return word.tag == "CD"


def _is_marker(word: Word, head: Word) -> bool:
    return word.head is head and word.relation == "case" and word.lemma != "的"


def _own_words(item: Word, items: list[Word]) -> list[Word]:
    def keep(word: Word) -> bool:
        if word.relation in OUTSIDE_PHRASE or word in items:
            return False
        if word.head is item and word.relation == "cc":
            return len(items) == 1
        return not (word.head is item and word.relation == "conj" and word.stretch != item.stretch)

    return item.subtree(keep)


def _shortened(head: Word, words: list[Word]) -> list[Word]:
    """Drop what lies beyond a comma, then the outer modifiers of a phrase that is too long to read."""
    markers = [word for word in words if _is_marker(word, head)]
    words = [word for word in words if word.stretch == head.stretch]
    for cut in [word for word in words if word.lemma in ("的", "、") and word.index < head.index]:
        if length(words) > LONGEST_PHRASE:
            words = [word for word in words if word.index > cut.index or word in markers]
    return [word for word in words if abs(word.index - head.index) <= LONGEST_PHRASE]


def _tidy(head: Word, words: list[Word]) -> tuple[Word, ...]:
    """Restore the marks inside a phrase, complete numbers and brackets, and trim the ends."""
    sentence = head.sentence
    chosen = set(words)
    for left, right in zip(words, words[1:], strict=False):
        gap = sentence[left.index + 1 : right.index]
        if all(word.is_punctuation and word.lemma not in COMMAS for word in gap) or _are_glued(left):
            chosen.update(word for word in gap if word.is_punctuation)
    words = in_order(chosen)
    while words[0].is_punctuation or (words[0] is not head and words[0].tag in ("CC", "DEG", "DEC", "AS")):
        words.pop(0)
    while words[-1].is_punctuation:
        words.pop()
    while (previous := words[0].neighbour(-1)) and _are_glued(previous):
        words.insert(0, previous)
    while _are_glued(words[-1]):
        words.append(sentence[words[-1].index + 1])
    return _balanced(words)


def _are_glued(left: Word) -> bool:
    """Whether the tokeniser cut a number or a Latin word in two after `left`: 9 . 8亿."""
    right = left.neighbour(1)
    if right is None or left.token.space:
        return False
    outer_left, outer_right = left.neighbour(-1), right.neighbour(1)
    ahead = right.lemma + (outer_right.lemma if outer_right and not right.token.space else "")
    behind = (outer_left.lemma if outer_left else "") + left.lemma
    return bool(_GLUE.search(f"{behind[-2:]}\0{ahead[:2]}"))


def _balanced(words: list[Word]) -> tuple[Word, ...]:
    """Take in the partner of a bracket where it lies just outside the phrase, and drop a bracket without one."""
    opened: list[Word] = []
    stray = []
    for word in words:
        if opened and BRACKETS[opened[-1].lemma] == word.lemma:
            opened.pop()
        elif word.lemma in BRACKETS:
            opened.append(word)
        elif word.lemma in _OPENERS:
            stray.append(word)
    for word in reversed(opened):
        after = words[-1].neighbour(1)
        before = words[0].neighbour(-1)
        if after and after.lemma == BRACKETS[word.lemma]:
            words.append(after)
        elif before and before.lemma == word.lemma == '"':
            words.insert(0, before)
        else:
            words.remove(word)
    for word in stray:
        before = words[0].neighbour(-1)
        if before and before.lemma == _OPENERS[word.lemma]:
            words.insert(0, before)
        else:
            words.remove(word)
    before, after = words[0].neighbour(-1), words[-1].neighbour(1)
    if before and after and BRACKETS.get(before.lemma) == after.lemma and before.lemma in "《“「":
        return (before, *words, after)
    return tuple(words)
