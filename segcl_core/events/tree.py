"""Walk a sentence's dependency tree."""

from collections.abc import Callable, Iterable
from operator import attrgetter

from segcl_core.events.blocks import Element
from segcl_core.parsing.document import Sentence, Token, spell

_INDEX = attrgetter("index")


class Tree:
    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.tokens = sentence.tokens
        self._children: list[list[Token]] = [[] for _ in self.tokens]
        for token in self.tokens:
            if token.head != token.index:
                self._children[token.head].append(token)

    def head(self, token: Token) -> Token:
        return self.tokens[token.head]

    def path_to_root(self, token: Token) -> list[Token]:
        """`token`, its governor, that word's governor, and so on."""
        path = [token]
        while token.head != token.index:
            token = self.tokens[token.head]
            path.append(token)
        return path

    def children(self, token: Token, *relations: str) -> list[Token]:
        """Dependents in reading order: those with one of `relations`, or all if none is given."""
        children = self._children[token.index]
        return [child for child in children if child.relation in relations] if children and relations else [*children]

    def child(self, token: Token, *relations: str) -> Token | None:
        for child in self._children[token.index]:
            if not relations or child.relation in relations:
                return child
        return None

    def subtree(self, token: Token, keep: Callable[[Token], bool] = lambda _: True) -> list[Token]:
        """`token` and its descendants in reading order, without the branches for which `keep` is false."""
        found = [token]
        for parent in found:
            found += filter(keep, self._children[parent.index])
        return sorted(found, key=_INDEX)


def with_paired_marks(tokens: tuple[Token, ...], first: int, last: int) -> tuple[Token, ...]:
    """The tokens from `first` to `last`, and a quotation mark or bracket beside them whose partner is among them."""
    text = "".join(token.text for token in tokens[first : last + 1])
    for opener, closer in ("“”", "()", "[]", "（）", "《》", "‘’", '""'):
        surplus = text.count(opener) - text.count(closer) if opener != closer else text.count(opener) % 2
        if not surplus:
            continue
        after = [token.index for token in tokens[last + 1 : last + 3] if not token.text.isalnum()]
        ends = [i for i in after if tokens[i].text == closer and after[0] == last + 1]
        if surplus > 0 and ends:
            last = ends[0]
        elif first and tokens[first - 1].text == opener:
            first -= 1
        text = "".join(token.text for token in tokens[first : last + 1])
    return tokens[first : last + 1]


def word_set(words: str) -> frozenset[str]:
    """An underscore stands for a space."""
    return frozenset(word.replace("_", " ") for word in words.split())


def by_gender(he: str, she: str, either: str = "") -> dict[str, str]:
    """Each word's gender: "he", "she", or "" if the word fits both."""
    return {word: gender for gender, words in (("he", he), ("she", she), ("", either)) for word in words.split()}


def element(head: Token, tokens: Iterable[Token], key: str | None = None) -> Element:
    """Make an element of `tokens`, in reading order. The default key is the head's lemma."""
    ordered = tuple(sorted(set(tokens), key=_INDEX))
    return Element(spell(ordered), ordered, head, key or head.lemma)
