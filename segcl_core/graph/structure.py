"""The nodes and edges of an intra-relation graph."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from msgspec import Struct

from segcl_core.events.event import Event
from segcl_core.events.role import Role
from segcl_core.events.stance import marked
from segcl_core.translation import N_

Kind = Literal["entity", "predicate", "argument"]
Reason = Literal["subject", "object", "names", "same sentence", "similar", "context"]

REASONS: dict[Reason, str] = {
    "subject": N_("subject of the predicate, in one event block"),
    "object": N_("object of the predicate, in one event block"),
    "names": N_("the phrase names the entity"),
    "same sentence": N_("entities in one sentence"),
    "similar": N_("elements more similar than y"),
    "context": N_("other words of the sentence"),
}


class Node(Struct, frozen=True, array_like=True, gc=False):
    text: str
    kind: Kind
    key: str  # an entity's name, or else the main word's lemma
    label: str  # used in pattern mining: PERSON, ORG, DATE and the like, or the key; "" for a bare pronoun
    sentences: tuple[int, ...]  # the sentences that mention the node
    words: tuple[str, ...]  # content words; each one in the text is counted at exactly one node
    is_context: bool  # true if the node is in no event block
    stance: str = ""  # of a predicate

    @property
    def wording(self) -> str:
        """The words after the stance. "(denied) was unable to sell" would deny twice."""
        return self.key if self.stance == "denied" else self.text

    @property
    def shown(self) -> str:
        return marked(self.stance, self.wording)

    @property
    def term(self) -> str:
        """The key as the model and the patterns know it. To them, a supposed sale is not a sale."""
        return marked(self.stance.removeprefix("claimed"), self.key)


class Edge(Struct, frozen=True, array_like=True, gc=False):
    source: int
    target: int
    reason: Reason
    sentences: tuple[int, ...]  # the sentences that give the edge; none for "similar"
    similarity: float | None = None
    role: Role | None = None  # on a subject or object edge: the role of the end that is not the predicate


class Triple(NamedTuple):
    """An event block's nodes."""

    subject: int | None
    predicate: int
    object: int | None

    @property
    def nodes(self) -> list[int]:
        return [node for node in self if node is not None]


class Terms(NamedTuple):
    """The word stems or Chinese characters of the statements. `graph/terms.py` describes them."""

    texts: tuple[str, ...]
    features: bytes  # (terms, features), from 0 to 255
    of_statements: tuple[tuple[int, ...], ...]  # positions in `texts`
    of_nodes: tuple[tuple[int, ...], ...]  # the same for each event node


@dataclass(frozen=True, slots=True)
class Graph:
    """Undirected, with at most one edge between two nodes. Event nodes come before context nodes."""

    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    triples: tuple[Triple | None, ...]  # one for each event block of the text; None where it was filtered out
    text: str
    word_offsets: Sequence[int]  # start, end, start, end, ... in the text, for the nodes' words in order
    sentence_offsets: Sequence[int]  # the same for the sentences
    events: tuple[Event, ...]
    terms: Terms

    @property
    def statements(self) -> list[Event]:
        """The events that the story can tell: the main one of each quote."""
        return [event for event in self.events if event.statement]

    @property
    def event_nodes(self) -> range:
        return range(sum(not node.is_context for node in self.nodes))
