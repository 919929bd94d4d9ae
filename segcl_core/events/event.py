"""An event: one verb, with who does it to whom, when, where, and whether."""

from dataclasses import dataclass, field
from html import unescape
from typing import Literal, NamedTuple

from segcl_core.events.blocks import Flaw
from segcl_core.events.role import Role

COLUMNS = (
    *("quote", "actor", "lemma", "target", "other", "time", "when", "place", "denied", "planned", "uncertain"),
    *("stance", "claimed_by", "in_skeleton", "action", "sentence_number", "sentence", "start", "end"),
)
"""The fields of an event that a table shows. docs/reading.md describes them."""


class Party(NamedTuple):
    role: Role
    text: str  # an entity's name, or else the phrase
    type: str = ""  # of the entity; "" for a phrase that is no name
    spelling: str = ""  # of the name at this place: "Mrs Quill"; "" for a pronoun or a phrase


class Piece(NamedTuple):
    """A part of a quote."""

    length: int  # in characters
    mark: Literal["", "actor", "action", "target", "time", "place", "source"]
    name: str = ""  # of the entity that its last words stand for


class Slots(NamedTuple):
    """The parts of a quote; "" where it has none."""

    subject: str
    predicate: str
    object: str  # all that follows the predicate in its clause
    time: str
    place: str


class Statement(NamedTuple):
    """What the story needs of a quote. That may hold several events: "ran into trouble after borrowing"."""

    shown: Slots  # with the name of each entity that is mentioned
    written: Slots  # as the text has them
    blocks: tuple[int, ...]  # of all its events; the main block first
    flaw: Flaw


@dataclass(frozen=True, slots=True)
class Event:
    actor: str = ""  # several are separated by ";"
    lemma: str = ""  # without a negation: "arrest"
    target: str = ""
    other: str = ""
    time: str = ""
    place: str = ""
    denied: bool = False
    planned: bool = False
    claimed_by: str = ""
    in_skeleton: bool = False
    action: str = ""  # as written: "were arrested by"
    sentence_number: int = 0  # from 1
    sentence: str = ""
    uncertain: bool = False
    stance: str = ""  # why it is denied, planned or uncertain; see `Stance`
    when: str = ""  # YYYY, YYYY-MM or YYYY-MM-DD; it needs the text's date, so it is filled in last
    quote: str = ""  # the text from `start` to `end`
    start: int = 0
    end: int = 0
    pieces: tuple[Piece, ...] = field(default=(), repr=False)  # of the quote, in order
    parties: tuple[Party, ...] = field(default=(), repr=False)
    blocks: tuple[int, ...] = field(default=(), repr=False)  # positions in `Extraction.blocks`; the main block first
    statement: Statement | None = field(default=None, repr=False)  # only the main event of a quote has one

    def names(self, role: Role) -> list[str]:
        return [party.text for party in self.parties if party.role == role]

    @property
    def told(self) -> Statement:
        if self.statement is None:
            raise ValueError(self)
        return self.statement

    @property
    def parts(self) -> list[tuple[str, str, str]]:
        """The quote's pieces, each as its words, its mark and its name. An HTML entity is shown as its character."""
        parts, start = [], 0
        for length, mark, name in self.pieces:
            parts.append((unescape(self.quote[start : (start := start + length)]), str(mark), name))
        return parts

    @property
    def line(self) -> str:
        """The quote on one line: "She [Ada Quill] closed the factory, the union said"."""
        return " ".join("".join(words + f" [{name}]" * bool(name) for words, _, name in self.parts).split())
