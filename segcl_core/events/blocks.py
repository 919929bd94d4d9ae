"""Event blocks, which are the paper's triples, and their elements (section 3.1). An `Event` has one or more."""

from dataclasses import dataclass
from typing import Literal

from segcl_core.parsing.document import Token

Role = Literal["actor", "target", "time", "place", "other"]
"""The actor does the event, and the target is who or what it is done to, in active and passive sentences alike."""


def marked(stance: str, words: str) -> str:
    """For a reader or a label: "(if) sells". The result is never taken apart again."""
    return f"({stance}) {words}" if stance else words


@dataclass(frozen=True, slots=True)
class Element:
    """One slot of an event block. Its tokens all lie in the block's sentence."""

    text: str  # the whole phrase: "did not sell its stake to"
    tokens: tuple[Token, ...]  # none for an implied predicate, such as the "is" of an apposition
    head: Token  # the main word; for an implied predicate, the word that implies it
    key: str  # the short form that patterns are made of: "not sell", "take over", "stake"
    stance: str = ""  # of a predicate that the text does not assert: "if", "asked", "hoped", "denied"


@dataclass(frozen=True, slots=True)
class EventBlock:
    """Subject, predicate and object. One of subject and object may be missing, never both."""

    subject: Element | None
    predicate: Element
    object: Element | None
    rule: str  # the name of the rule that made this block
    subject_role: Role = "actor"
    object_role: Role = "other"  # "time" or "place" if the object only says when or where
    time: Element | None = None
    place: Element | None = None
    negated: bool = False
    planned: bool = False  # true if the event is still to come
    claimed_by: Element | None = None  # who says that it happened

    @property
    def phrases(self) -> tuple[str, str, str]:
        return (self.subject.text if self.subject else "", self.predicate.text, self.object.text if self.object else "")

    @property
    def shown(self) -> tuple[str, str, str]:
        subject, predicate, target = self.phrases
        return subject, marked(self.predicate.stance, predicate), target

    @property
    def elements(self) -> list[Element]:
        return [element for element in (self.subject, self.predicate, self.object) if element]
