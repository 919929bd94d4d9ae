"""A dependency tree that can be rearranged, labelled as spaCy's Chinese models label theirs."""

import re
from bisect import insort
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from operator import attrgetter

from segcl_core.events.chinese.lexicon import COMMAS, ORGANISATION_ENDINGS, PARTY_ENDINGS, PERSON_NOUNS
from segcl_core.parsing.document import Sentence, Token
from segcl_core.parsing.languages import HAN

# Tags are those of the Penn Chinese Treebank.
VERB_TAGS = frozenset({"VV", "VA", "VC", "VE"})
NOUN_TAGS = frozenset({"NN", "NR", "NT", "PN", "FW", "URL"})
NOMINAL_TAGS = NOUN_TAGS | {"CD", "OD", "M", "DT"}
SUBJECTS = ("nsubj", "nsubjpass", "nsubj:xsubj")
NOUN_MODIFIERS = ("compound:nn", "appos", "name", "nmod:assmod", "nmod")
# Relations that occur in a clause but not in a noun phrase.
CLAUSE_PARTS = (*SUBJECTS, "dobj", "nmod:prep", "nmod:tmod", "advmod", "neg", "aux:modal", "aux:asp", "auxpass")
_WORD_CHARACTER = re.compile(r"[^\W_]|[%％‰$¥￥€£℃]")
_INDEX, _SECTION = attrgetter("index"), attrgetter("section")


@dataclass(eq=False, repr=False, slots=True)
class Word:
    """A token, with the tag and the place in the tree that it has after the repairs."""

    token: Token
    tag: str
    relation: str
    sentence: list["Word"]
    section: int  # the number of commas and full stops before this word
    head: "Word | None" = None
    dependents: list["Word"] = field(default_factory=list)
    # Fields and not properties, because the rules read them thousands of times in a sentence.
    previous: "Word | None" = None
    next: "Word | None" = None
    is_bracketed: bool = False  # by a round bracket that its clause has opened
    clause: list["Word"] = field(init=False)  # the words of its section
    index: int = field(init=False)
    lemma: str = field(init=False)
    is_punctuation: bool = field(init=False)

    def __post_init__(self) -> None:
        self.index, self.lemma = self.token.index, self.token.lemma
        self.is_punctuation = not _WORD_CHARACTER.search(self.lemma)

    @property
    def is_verb(self) -> bool:
        return self.tag in VERB_TAGS

    @property
    def is_nominal(self) -> bool:
        return self.tag in NOMINAL_TAGS

    @property
    def preposition(self) -> "Word | None":
        """The preposition that introduces this word's phrase."""
        return next((marker for marker in self.before("case") if marker.tag == "P"), None)

    @property
    def earlier(self) -> list["Word"]:
        """The words before this one in its clause."""
        return self.clause[: self.index - self.clause[0].index]

    @property
    def later(self) -> list["Word"]:
        return self.clause[self.index - self.clause[0].index + 1 :]

    @property
    def has_de(self) -> bool:
        return any(child.lemma == "的" for child in self.after())

    @property
    def is_apposed(self) -> bool:
        """Whether a dash joins this word to the object before it: 向它的对手——华纳音乐."""
        dash = self.previous
        if not dash or dash.lemma != "——" or not dash.previous or not dash.previous.is_nominal:
            return False
        return any(word.tag in ("P", "VV", "VC") for word in dash.clause)

    def next_verb(self) -> "Word | None":
        """The first verb after this word and before any comma, auxiliaries aside."""
        return next((word for word in self.later if word.is_verb and word.relation not in ("aux:modal", "xcomp")), None)

    def children(self, *relations: str) -> list["Word"]:
        """Dependents in reading order: those with one of `relations`, or all if none is given."""
        if not (relations and self.dependents):
            return self.dependents.copy()
        return [child for child in self.dependents if child.relation in relations]

    def before(self, *relations: str) -> list["Word"]:
        if not self.dependents or self.dependents[0].index > self.index:
            return []
        return [w for w in self.dependents if w.index < self.index and (not relations or w.relation in relations)]

    def after(self, *relations: str) -> list["Word"]:
        if not self.dependents or self.dependents[-1].index < self.index:
            return []
        return [w for w in self.dependents if w.index > self.index and (not relations or w.relation in relations)]

    def subtree(self, keep: Callable[["Word"], bool] = lambda _: True) -> list["Word"]:
        """This word and its descendants in reading order, without the branches for which `keep` is false."""
        found = [self]
        for parent in found:
            found.extend(filter(keep, parent.dependents))
        return in_order(found)

    def ancestors(self) -> Iterator["Word"]:
        word = self.head
        while word:
            yield word
            word = word.head

    def attach(self, head: "Word | None", relation: str) -> None:
        """Move this word and its branch. A move that would close a cycle is not made."""
        if head and (head is self or self in head.ancestors()):
            return
        if self.head:
            self.head.dependents.remove(self)
        self.head, self.relation = head, relation
        if head:
            insort(head.dependents, self, key=_INDEX)

    def replace(self, governor: "Word", relation: str) -> None:
        """Take the place of `governor`, which becomes this word's `relation`."""
        self.attach(governor.head, governor.relation)
        governor.attach(self, relation)


def read_words(sentence: Sentence) -> list[Word]:
    words: list[Word] = []
    section = depth = 0  # no section ends inside a title or round brackets
    # A space divides a headline as a comma would, unless the whole text has been spaced into words.
    has_few_spaces = 4 * sum(token.space for token in sentence.tokens) < len(sentence.tokens)
    for token in sentence.tokens:
        words.append(Word(token, token.tag, token.relation, words, section))
        if not token.text.isalnum():
            depth = max(0, depth + sum((mark in "《（(") - (mark in "》）)") for mark in token.text))
        section += token.lemma in COMMAS and not depth
        section += has_few_spaces and not depth and _is_before_gap(token, sentence)
    for left, right in pairwise(words):
        left.next, right.previous = right, left
    for clause in [[*group] for _, group in groupby(words, key=_SECTION)]:
        depth = 0
        for word in clause:
            word.clause, word.is_bracketed = clause, depth > 0
            if not word.lemma.isalnum():
                depth += word.lemma.count("(") + word.lemma.count("（")
                word.is_bracketed = depth > 0
                depth -= word.lemma.count(")") + word.lemma.count("）")
            word.attach(words[word.token.head], word.relation)
    return words


def is_party(word: Word) -> bool:
    """Whether a word is a name, or ends as the words for people and organisations do."""
    is_known = word.tag == "NR" or word.lemma in PERSON_NOUNS or word.lemma.endswith(ORGANISATION_ENDINGS)
    return is_known or (len(word.lemma) > 1 and word.lemma[-1] in PARTY_ENDINGS and not word.token.is_stop)


def in_order(words: Iterable[Word]) -> list[Word]:
    return sorted(set(words), key=_INDEX)


def length(words: Iterable[Word]) -> int:
    """In Chinese characters; a number or a Latin word counts for at most two."""
    return sum(min(len(word.lemma), 2) if word.lemma.isascii() else len(word.lemma) for word in words)


def _is_before_gap(token: Token, sentence: Sentence) -> bool:
    following = sentence.tokens[token.index + 1 : token.index + 2]
    is_gap = any(HAN.match(token.lemma[-1]) or other.start > token.end + 1 for other in following)
    return token.space and is_gap and bool(HAN.match(following[0].lemma))
