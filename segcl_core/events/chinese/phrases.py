"""Noun phrases: find their words, and split a list into its items."""

from collections.abc import Iterable

from msgspec import Struct

from segcl_core.events.blocks import Element
from segcl_core.events.chinese.boundaries import clean_ends, spell_words
from segcl_core.events.chinese.words import Word, in_order, length

LONGEST_PHRASE = 24  # characters; a longer phrase loses its outer modifiers
LONGEST_LIST = 12  # items; the rest of a list makes no blocks
OUTSIDE_PHRASE = frozenset({"punct", "parataxis:prnmod"})


class Phrase(Struct, frozen=True):
    head: Word
    words: tuple[Word, ...]  # in the order in which they are shown
    key: str | None = None

    def element(self) -> Element:
        tokens = tuple(word.token for word in in_order(self.words))
        return Element(spell_words(self.words), tokens, self.head.token, self.key or self.head.lemma)

    def without(self, *dropped: Word) -> "Phrase":
        return Phrase(
            self.head, clean_ends(self.head, [w for w in self.words if w not in dropped or w is self.head]), self.key
        )

    def core(self) -> tuple[Word, ...]:
        """The words without the 的-modifiers. This shorter form is used inside a predicate."""
        ends = [word.index for word in self.words if word.lemma == "的" and word.index < self.head.index]
        return clean_ends(self.head, [word for word in self.words if word.index > max(ends, default=-1)])


def phrase(head: Word, words: Iterable[Word], key: str | None = None) -> Phrase:
    return Phrase(head, clean_ends(head, in_order([head, *words])), key)


def noun_phrases(*heads: Word) -> list[Phrase]:
    """The phrase of each head, or one for each item where it heads a list: 警察、消防员和医生."""
    return [found for head in heads for found in _items(head) if not found.head.is_punctuation][:LONGEST_LIST]


def whole_phrase(head: Word) -> Phrase:
    """The phrase under `head`. A list is not split."""
    return phrase(head, shortened(head, head.subtree(lambda word: word.relation not in OUTSIDE_PHRASE)))


def _items(head: Word) -> list[Phrase]:
    items = head.subtree(lambda word: word.relation == "conj" and _is_item(word))
    if len(items) == 1:
        return [phrase(head, shortened(head, _item_words(head, items)))]
    own = {item: _item_words(item, items) for item in items[:LONGEST_LIST]}
    # Words before the first item belong to it, whatever their head. Words up to a 的 belong to every item.
    start = own[items[0]][0].index
    leading = {word for item in {*own, head} for word in _item_words(item, items) if word.index < start}
    last_de = max((word.index for word in leading if word.lemma == "的"), default=-1)
    shared = [word for word in leading if word.index <= last_de]
    shared += [word for word in _markers(head) if not items[0].index < word.index < items[-1].index]
    own = {item: [word for word in words if word not in leading] for item, words in own.items()}
    own[items[0]] += leading
    return [phrase(item, shortened(item, in_order([*shared, *words]))) for item, words in own.items()]


def _is_item(word: Word) -> bool:
    """Whether a conjunct is a list item. A clause, a number in a score (三比二) and a noun after a clause are not."""
    other = word.head or word
    if word.is_verb != other.is_verb or word.children("nsubj", "cop") or word.tag == "CD":
        return False
    start, stop = sorted((word.index, other.index))
    return word.section == other.section or not any(between.is_verb for between in word.sentence[start:stop])


def _markers(head: Word) -> list[Word]:
    """The preposition and the localiser around a phrase: 在 and 上."""
    return [word for word in head.children("case") if word.tag in ("P", "LC")]


def _item_words(item: Word, items: list[Word]) -> list[Word]:
    def keep(word: Word) -> bool:
        if word.relation in OUTSIDE_PHRASE or word in items:
            return False
        if word.head is item and word.relation == "etc":
            return False
        if word.head is item and word.relation == "cc":
            return len(items) == 1
        return not (word.head is item and word.relation == "conj" and word.section != item.section)

    return item.subtree(keep)


def shortened(head: Word, words: list[Word]) -> list[Word]:
    """Drop what lies beyond a comma, then the outer modifiers of a phrase that is too long to read."""
    markers = _markers(head)
    words = [word for word in words if word.section == head.section]
    for cut in head.sentence[words[0].index : head.index] if words else []:
        if cut.lemma in ("的", "、") and length(words) > LONGEST_PHRASE:
            words = [word for word in words if word.index > cut.index or word in markers]
    return [word for word in words if abs(word.index - head.index) <= LONGEST_PHRASE]
