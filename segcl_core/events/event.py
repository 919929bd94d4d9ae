"""An event: one verb, with who does it to whom, when, where, and whether."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from segcl_core.events.blocks import Role, marked
from segcl_core.parsing.languages import HAN

COLUMNS = (
    *("actor", "lemma", "target", "other", "time", "place", "denied", "planned", "claimed_by", "in_skeleton"),
    *("action", "sentence_number", "sentence", "stance"),
)
"""The fields of an event that a table shows. docs/reading.md describes them."""

Flaw = Literal["", "pronoun", "not asserted", "fragment"]
"""Why a statement cannot stand alone, from no flaw to the worst one."""


Clause = Literal["main", "other", "apposition"]
"""Where in its sentence a statement comes from. An apposition has no verb: "Ann Lee, the mayor,"."""


class Party(NamedTuple):
    role: Role
    text: str  # an entity's name, or else the phrase
    type: str = ""  # of the entity; "" for a phrase that is no name


class Slots(NamedTuple):
    """The phrases of a statement; "" where it has none."""

    subject: str
    predicate: str
    object: str
    time: str
    place: str


class Wording(NamedTuple):
    """How the story tells a clause. That may have more verbs than its first: "ran into trouble after borrowing"."""

    shown: Slots  # with the name of each entity that is mentioned
    written: Slots  # as the text has them
    source: str  # who says so, unless the subject does
    blocks: tuple[int, ...]  # of all its verbs; the main block first
    flaw: Flaw
    clause: Clause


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
    stance: str = ""  # why the text does not assert it: "if", "asked", "hoped", "denied"; "" if it does
    parties: tuple[Party, ...] = field(default=(), repr=False)
    blocks: tuple[int, ...] = field(default=(), repr=False)  # positions in `Extraction.blocks`; the main block first
    wording: Wording | None = field(default=None, repr=False)  # only the first event of a clause has one

    def names(self, role: Role) -> list[str]:
        return [party.text for party in self.parties if party.role == role]

    @property
    def shown_action(self) -> str:
        return marked(self.stance, self.action)

    @property
    def told(self) -> Wording:
        if self.wording is None:
            raise ValueError(self)
        return self.wording

    @property
    def shown(self) -> Slots:
        """Its wording, with the stance before the predicate."""
        return self.told.shown._replace(predicate=marked(self.stance, self.told.shown.predicate))

    @property
    def line(self) -> str:
        """For example, "Acme | cut | 200 jobs (Monday; Leeds; according to the union)"."""
        core, source = self.shown[:3], self.told.source
        details = [phrase for phrase in self.shown[3:] if phrase not in " ".join(core)]
        details += [f"据{source}" if HAN.search(core[1]) else f"according to {source}"] * bool(source)
        return " | ".join(filter(None, core)) + f" ({'; '.join(details)})" * bool(details)
