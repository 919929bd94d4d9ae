"""Noun phrases: find their words, and split a list into its members."""

from collections.abc import Iterable
from itertools import pairwise

from segcl_core.events.blocks import Element
from segcl_core.events.english import lexicon
from segcl_core.events.tree import Tree, element
from segcl_core.parsing.document import Sentence, Span, Token

LONGEST_PHRASE = 16  # tokens
_SYMBOLS = frozenset("$£€¥%#")
_QUOTES = frozenset(['"', "'", "“", "”", "‘", "’"])
_TYPEWRITER_QUOTES = frozenset(["`", "``", "''"])
_BRACKETS = frozenset("()[]{}")


class EnglishTree(Tree):
    """A tree that also knows which named entity a word lies in."""

    def __init__(self, sentence: Sentence) -> None:
        super().__init__(sentence)
        self._entities = {index: span for span in sentence.entities for index in range(span.start, span.stop)}

    def entity(self, token: Token) -> Span | None:
        return self._entities.get(token.index)

    def is_a(self, token: Token, types: Iterable[str]) -> bool:
        span = self.entity(token)
        return span is not None and span.label in types

    def joins_name(self, token: Token) -> bool:
        """Whether `token` and its governor lie in one entity, as "of" and "Bank" do in "Bank of England"."""
        return self.entity(token) is not None and self.entity(token) == self.entity(self.head(token))

    def text_at(self, index: int) -> str:
        return self.tokens[index].text.lower() if 0 <= index < len(self.tokens) else ""

    def is_hyphen(self, index: int) -> bool:
        """Whether the token at `index` is a hyphen that joins two others without spaces."""
        is_inside = 0 < index < len(self.tokens) - 1 and self.tokens[index].text in "-–/"
        return is_inside and not self.tokens[index - 1].space and not self.tokens[index].space

    def is_joined(self, index: int) -> bool:
        """Whether the token at `index` and the next one are parts of one name, number or hyphenated word."""
        if not 0 <= index < len(self.tokens) - 1:
            return False
        left, right = self.tokens[index : index + 2]
        in_name = self.is_a(left, (*lexicon.NAMES, *lexicon.AMOUNTS)) and self.entity(left) == self.entity(right)
        return in_name or self.is_hyphen(index) or self.is_hyphen(index + 1)

    def start(self, token: Token) -> int:
        """The index of the first word in the branch under `token`."""
        while left := [word for word in self.children(token) if word.index < token.index and not is_punct(word)]:
            token = left[0]
        return token.index

    def is_set_off(self, token: Token) -> bool:
        """Whether a comma, dash or bracket opens the branch under `token`."""
        return self.text_at(self.start(token) - 1) in (",", ";", ":", "(", "[", "--", "—", "–")

    def top_down(self) -> list[Token]:
        """Every token, each after its governor."""
        found = [token for token in self.tokens if token.head == token.index]
        for token in found:
            found.extend(self.children(token))
        return found


def is_punct(token: Token) -> bool:
    """Whether `token` is punctuation. Currency and percent signs count as words."""
    return not (token.text.isalnum() or any(character.isalnum() or character in _SYMBOLS for character in token.text))


def phrase(tree: EnglishTree, head: Token, words: Iterable[Token], key: str | None = None) -> Element:
    """Make an element of `words`. Punctuation is kept between neighbouring words, and dropped at both ends."""
    kept = sorted({word for word in words if not is_punct(word)}, key=lambda word: word.index) or [head]
    gaps = (tree.tokens[left.index + 1 : right.index] for left, right in pairwise(kept))
    marks = [mark for gap in gaps if all(map(is_punct, gap)) for mark in gap if mark.text not in _TYPEWRITER_QUOTES]
    for pair in (_QUOTES, _BRACKETS):
        paired = [mark for mark in marks if mark.text in pair and mark.relation != "case"]
        if len(paired) % 2 or (paired and paired[0].tag in ("''", "-RRB-")):
            marks = [mark for mark in marks if mark not in paired]
    return element(head, kept + marks, key)


def members(tree: EnglishTree, first: Token) -> list[Token]:
    """The heads of the list that starts at `first`: "Ann, Bob and Eve". Of "tea, not coffee", only "tea"."""
    found = [first]
    for member in found:
        found.extend(child for child in tree.children(member) if is_next_member(tree, child))
    if len(found) == 1:
        return found
    kept = [member for member in found if not is_punct(member) and not _is_denied(tree, member)]
    if first in kept:
        kept = [member for member in kept if member is first or not is_contrast(tree, member)]
    return sorted(kept or [first], key=lambda member: member.index)


def is_next_member(tree: EnglishTree, token: Token) -> bool:
    """Whether `token` continues its governor's list. Parsers often label a list's second member an apposition."""
    if tree.joins_name(token):
        return False
    if token.relation == "appos":
        following = tree.child(token, "conj")
        return (
            following is not None
            and tree.text_at(tree.start(token) - 1) == ","
            and (token.pos == "PROPN") == (tree.head(token).pos == "PROPN") == (following.pos == "PROPN")
        )
    return token.relation == "conj" and (token.pos in lexicon.VERBS) <= (tree.head(token).pos not in lexicon.NOUNS)


def _is_denied(tree: EnglishTree, member: Token) -> bool:
    """Whether the list leaves this member out: "not coffee", "rather than coffee"."""
    start = tree.start(member)
    if tree.text_at(start) == "not":
        return tree.text_at(start + 1) not in lexicon.FOCUS_WORDS
    return member.relation == "conj" and tree.text_at(start - 1) in lexicon.EXCLUDING_CONJUNCTIONS


def is_contrast(tree: EnglishTree, member: Token) -> bool:
    """Whether this is the "but tea" of "did not buy coffee but tea", for which the negated predicate does not hold."""
    start = tree.start(member)
    return tree.text_at(start - 1) == "but" and any(
        word.relation == "neg" and tree.text_at(word.index + 1) not in lexicon.FOCUS_WORDS
        for word in tree.tokens[:start]
    )


def noun_phrase(tree: EnglishTree, head: Token, without: Iterable[Token] = (), whole_list: bool = False) -> Element:
    """The phrase around `head`, without its clauses, appositions, asides and the branches in `without`."""
    left_out = {*without, *([] if whole_list else neither(tree, head))}

    def belongs(word: Token) -> bool:
        if word in left_out:
            return False
        if tree.text_at(word.index - 1) == "(" and word.index > word.head:
            return False
        if tree.joins_name(word) or (word.relation == "cc" and _joins_inside_name(tree, word)):
            return True
        if word.head == head.index and not whole_list and word.relation in lexicon.COORDINATION:
            return False
        if word.relation == "xcomp":
            return True
        if word.relation in lexicon.SIDE_CLAUSES:
            return False
        if word.relation == "npadvmod" and word.head == head.index < word.index and tree.is_a(word, lexicon.TIMES):
            return False
        if word.index < word.head or word.relation in lexicon.COORDINATION or is_punct(word):
            return True
        return not tree.is_set_off(word) and tree.text_at(tree.start(word) - 1) != "not"

    words = _shortened(tree, head, tree.subtree(head, belongs))
    while words[-1] is not head and (is_punct(words[-1]) or words[-1].relation in ("cc", "det", "prep")):
        words.pop()
    return phrase(tree, head, _with_whole_compounds(tree, words))


def _with_whole_compounds(tree: EnglishTree, words: list[Token]) -> list[Token]:
    """Add the other half of a hyphenated word at either end, wherever the parser attached it: "62-36", "Ki-moon"."""
    while tree.is_hyphen(words[0].index - 1):
        words = [tree.tokens[words[0].index - 2], *words]
    while tree.is_hyphen(words[-1].index + 1):
        words = [*words, tree.tokens[words[-1].index + 2]]
    return words


def _joins_inside_name(tree: EnglishTree, conjunction: Token) -> bool:
    return any(tree.joins_name(member) for member in tree.children(tree.head(conjunction), "conj"))


def _shortened(tree: EnglishTree, head: Token, words: list[Token]) -> list[Token]:
    """Cut an overlong phrase before a preposition or a list member, or else at the length limit."""
    if len(words) <= LONGEST_PHRASE:
        return words
    words = words[max(0, words.index(head) + 1 - LONGEST_PHRASE) :]
    cuts = [
        position
        for position, word in enumerate(words[: LONGEST_PHRASE + 1])
        if word.index > head.index and (word.relation in ("prep", "cc") or word.text == ",")
    ]
    return words[: max(cuts, default=LONGEST_PHRASE)]


def is_negative(tree: EnglishTree, noun: Token) -> bool:
    """Whether the phrase negates its clause: "no ship", "nobody", "neither Ann nor Bob"."""
    words = [noun, *tree.children(noun, "det", "preconj")]
    words = [word for word in words if not (word.text == "No" and tree.text_at(word.index + 1) == ".")]  # No. 1
    is_no_one = tree.text_at(noun.index - 1) == "no" and noun.lemma == "one"
    is_not_one = [tree.text_at(tree.start(noun) + step) for step in (0, 1)] in (["not", "a"], ["not", "one"])
    return is_no_one or is_not_one or any(word.text.lower() in lexicon.NEGATIVE_NOUN_WORDS for word in words)


def neither(tree: EnglishTree, first: Token) -> list[Token]:
    """The "neither" of "neither Ann nor Bob". It moves to the predicate, because each member gets a separate block."""
    if tree.child(first, "conj") is None:
        return []
    return [word for word in tree.children(first, "preconj", "det") if word.text.lower() == "neither"]
