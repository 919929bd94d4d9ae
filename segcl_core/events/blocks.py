"""Event blocks, which are the paper's triples, and their elements (section 3.1). An `Event` has one or more."""

from typing import Literal, NamedTuple

from msgspec import Struct

from segcl_core.events.role import Role
from segcl_core.events.stance import Stance
from segcl_core.parsing.document import Token

Flaw = Literal["", "pronoun", "not asserted", "empty", "fragment"]
"""Why a quote cannot be in the story, from no flaw to the worst one."""


class Element(Struct, frozen=True):
    """One slot of an event block. Its tokens all lie in the block's sentence."""

    text: str  # the whole phrase: "did not sell its stake to"
    tokens: tuple[Token, ...]  # none for an implied predicate, such as the "is" of an apposition
    head: Token  # the main word; for an implied predicate, the word that implies it
    key: str  # the short form that patterns are made of: "not sell", "take over", "stake"


class Stretch(NamedTuple):
    """The first and last token of an event's quote."""

    first: Token
    last: Token
    flaw: Flaw = ""


class EventBlock(Struct, frozen=True):
    """Subject, predicate and object. One of subject and object may be missing, never both.

    A predicate may have several verbs: (Ann, wants Bob to sell, the ship). All other fields are about the last one.
    """

    subject: Element | None
    predicate: Element
    object: Element | None
    rule: str  # the name of the rule that made this block
    verb: Element  # "to sell"
    doer: Element | None  # the subject of that verb: "Bob"
    stretch: Stretch
    doer_role: Role = "actor"
    object_role: Role = "other"  # "time" or "place" if the object only says when or where
    time: Element | None = None
    place: Element | None = None
    has_negation: bool = False  # among its words: "did not sell"
    stance: Stance = ""
    claimed_by: Element | None = None  # who says that it happened

    @property
    def subject_role(self) -> Role:
        return self.doer_role if self.doer == self.subject else "other"

    @property
    def negated(self) -> bool:
        return self.has_negation or self.stance == "denied"

    @property
    def phrases(self) -> tuple[str, str, str]:
        return (self.subject.text if self.subject else "", self.predicate.text, self.object.text if self.object else "")

    @property
    def elements(self) -> list[Element]:
        """Those that are nodes of the graph."""
        return [element for element in (self.doer, self.verb, self.object) if element]
