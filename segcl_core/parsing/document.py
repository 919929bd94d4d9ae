"""The parse of a text. Every parser returns these classes, and the event rules read nothing else."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from segcl_core.parsing.languages import Language

Part = Literal["headline", "byline", "body"]
Scheme = Literal["spacy-en", "spacy-zh", "ltp"]
"""The label set of `Token.tag` and `Token.relation`. It decides which event rules apply."""
_CLITICS = ("n't", "'s", "'re", "'ve", "'ll", "'d", "'m")  # tokenised data sets have a space before these


class Token(Struct, frozen=True, array_like=True, gc=False):
    index: int  # within its sentence
    text: str  # as a reader sees it: HTML entities decoded, a word split over two lines joined
    start: int  # `start` and `end` are character offsets into the text as it was given
    end: int
    space: bool  # whether a space follows
    lemma: str  # lower case; simplified characters in Chinese
    pos: str  # Universal Dependencies part of speech
    tag: str  # the parser's more detailed part of speech
    head: int  # index of the token that this token depends on; the root points to itself
    relation: str  # the parser's dependency label
    is_stop: bool
    confidence: float = 1  # of the tag; only the fast Chinese parser gives it

    @property
    def is_content(self) -> bool:
        """Whether this is a word that carries meaning: it has a letter and is not a stop word."""
        return not self.is_stop and (self.text.isalpha() or any(map(str.isalpha, self.text)))

    def __hash__(self) -> int:
        """The rules put tokens in sets very often, and a hash of all fields is slow."""
        return self.start


class Span(Struct, frozen=True, array_like=True):
    """The tokens `start` to `stop` (exclusive) of a sentence, with an entity type or a semantic role."""

    start: int
    stop: int
    label: str


class Frame(Struct, frozen=True, array_like=True):
    """A predicate token and its semantic roles (A0, A1, ARGM-TMP, ...). Only LTP gives these."""

    predicate: int
    roles: tuple[Span, ...]


class Sentence(Struct, frozen=True, array_like=True):
    tokens: tuple[Token, ...]  # never empty, and never white space
    scheme: Scheme
    entities: tuple[Span, ...] = ()  # labelled with OntoNotes types: PERSON, ORG, GPE, DATE, ...
    frames: tuple[Frame, ...] = ()
    part: Part = "body"

    @property
    def text(self) -> str:
        return spell(self.tokens)


@dataclass(frozen=True, slots=True)
class Parse:
    text: str
    language: Language
    parser: str
    sentences: tuple[Sentence, ...]


def spell(tokens: Iterable[Token]) -> str:
    """Join tokens into a phrase. Where tokens are left out between two Latin words, a space separates the words."""
    text = ""
    previous = None
    for token in tokens:
        if previous is not None and not (token.text in _CLITICS and token.index == previous.index + 1):
            skipped = token.index != previous.index + 1
            if previous.space or (skipped and text[-1].isascii() and token.text[0].isascii()):
                text += " "
        text += token.text
        previous = token
    return text
