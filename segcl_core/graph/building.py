"""Build a text's intra-relation graph."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from msgspec.structs import replace

from segcl_core.events.blocks import Element, EventBlock
from segcl_core.events.extraction import Extraction
from segcl_core.events.finding import find_events
from segcl_core.events.mentions import Mention
from segcl_core.events.role import Role
from segcl_core.events.stance import marked
from segcl_core.graph.similarity import Vectors, similar_elements
from segcl_core.graph.structure import Edge, Graph, Kind, Node, Reason, Triple
from segcl_core.graph.terms import find_terms
from segcl_core.parsing.document import Token, spell

VALUE_TYPES = {
    "DATE": "DATE",
    "TIME": "DATE",
    "MONEY": "MONEY",
    "PERCENT": "NUMBER",
    "QUANTITY": "NUMBER",
    "CARDINAL": "NUMBER",
}
_ENTITY_REACH = 4  # an entity is linked to this many later entities, so a long list of names forms no clique
_ARTICLES = {"the", "a", "an", "this", "that", "该", "这", "的"}  # phrases that differ only in these are one node
_LONGEST_CONTEXT = 4  # words


def build_graph(extraction: Extraction, vectors: Vectors, y: float, wide: bool = True) -> Graph:
    """A wide graph holds every block, and the remaining words as context nodes.

    If `wide` is false, the graph follows the paper: only blocks with an entity or a repeated element, and no context.
    """
    builder = _Builder(extraction)
    places = {(e.key, i, e.head.index) for i, block in extraction.blocks for e in block.elements}
    keys = Counter(key for key, *_ in places)
    triples = tuple(
        builder.add_block(i, block)
        if wide or any(keys[e.key] > 1 or builder.entities_in(i, e) for e in block.elements)
        else None
        for i, block in extraction.blocks
    )
    builder.link_entities()
    if wide:
        builder.add_context()
    words = builder.words()
    nodes = builder.finished_nodes(words)
    for edge in similar_elements(nodes, vectors, y):
        builder.edges.setdefault(frozenset((edge.source, edge.target)), edge)
    word_offsets = array("I", [offset for own in words for token in own for offset in (token.start, token.end)])
    bounds = array(
        "I", [offset for s in extraction.parse.sentences for offset in (s.tokens[0].start, s.tokens[-1].end)]
    )
    events = tuple(find_events(extraction, {number for number, triple in enumerate(triples) if triple}))
    statements = [event for event in events if event.statement]
    terms = find_terms(extraction, statements, [node for node in nodes if not node.is_context], vectors)
    edges = tuple(builder.edges.values())
    return Graph(nodes, edges, triples, extraction.parse.text, word_offsets, bounds, events, terms)


@dataclass
class _NodeDraft:
    text: str
    kind: Kind
    key: str
    label: str
    is_context: bool = False
    stance: str = ""
    sentences: set[int] = field(default_factory=set)


class _Builder:
    def __init__(self, extraction: Extraction) -> None:
        self._sentences = extraction.parse.sentences
        self._mentions = extraction.mentions
        self._mention_at = {(m.sentence, token.index): m for m in extraction.mentions for token in m.tokens}
        self._drafts: list[_NodeDraft] = []
        self._ids: dict[Hashable, int] = {}
        self._word_nodes: dict[tuple[int, int], tuple[int, int]] = {}  # (sentence, token) -> (phrase length, node)
        self._first_node: dict[int, int] = {}  # by sentence: the node that its context nodes are linked to
        self.edges: dict[frozenset[int], Edge] = {}

    def add_block(self, sentence: int, block: EventBlock) -> Triple:
        """Blocks of one verb share a predicate node. Two verbs never share one, as that would mix up who did what."""
        verb, stance = block.verb, block.stance or "claimed" * bool(block.claimed_by)
        draft = _NodeDraft(verb.text, "predicate", verb.key, marked(block.stance, verb.key), stance=stance)
        predicate = self._node((sentence, verb.head.index, draft.label), sentence, verb.tokens, draft)
        self._first_node.setdefault(sentence, predicate)
        subject = self._participant(sentence, block.doer) if block.doer else None
        target = self._participant(sentence, block.object) if block.object else None
        self._link(subject, predicate, "subject", sentence, block.doer_role)
        self._link(predicate, target, "object", sentence, block.object_role)
        return Triple(subject, predicate, target)

    def entities_in(self, sentence: int, element: Element) -> list[Mention]:
        """The entities named in a phrase. Nationalities ("the German minister") only describe, so they are left out."""
        found = (self._mention_at.get((sentence, token.index)) for token in element.tokens)
        return [mention for mention in dict.fromkeys(found) if mention and mention.entity.type != "GROUP"]

    def link_entities(self) -> None:
        by_sentence = defaultdict(list)
        for mention in sorted(self._mentions, key=lambda mention: mention.tokens[0].index):
            if mention.entity in self._ids:
                by_sentence[mention.sentence].append(self._entity(mention))
        for sentence, mentioned in by_sentence.items():
            entities = list(dict.fromkeys(mentioned))
            for position, entity in enumerate(entities, start=1):
                for other in entities[position : position + _ENTITY_REACH]:
                    self._link(entity, other, "same sentence", sentence)

    def add_context(self) -> None:
        """Add a node for each run of unused content words, and link it to the sentence's first predicate."""
        for i, sentence in enumerate(self._sentences):
            is_left = [token.is_content and (i, token.index) not in self._word_nodes for token in sentence.tokens]
            runs = [list(run) for left, run in groupby(sentence.tokens, key=lambda t: is_left[t.index]) if left]
            for run in runs:
                for start in range(0, len(run), _LONGEST_CONTEXT):
                    words = run[start : start + _LONGEST_CONTEXT]
                    draft = _NodeDraft(spell(words), "argument", words[-1].lemma, "", is_context=True)
                    node = self._node(tuple(word.lemma for word in words), i, words, draft)
                    self._link(self._first_node.setdefault(i, node), node, "context", i)

    def words(self) -> list[list[Token]]:
        """Each node's content words."""
        words: list[list[Token]] = [[] for _ in self._drafts]
        for (sentence, index), (_, node) in sorted(self._word_nodes.items()):
            if (token := self._sentences[sentence].tokens[index]).is_content:
                words[node].append(token)
        return words

    def finished_nodes(self, words: Sequence[Sequence[Token]]) -> tuple[Node, ...]:
        return tuple(
            Node(
                d.text,
                d.kind,
                d.key,
                d.label,
                tuple(sorted(d.sentences)),
                tuple(token.lemma for token in words[i]),
                d.is_context,
                d.stance,
            )
            for i, d in enumerate(self._drafts)
        )

    def _participant(self, sentence: int, element: Element) -> int:
        """The entity that heads a phrase, or else an argument node, shared by phrases of the same words."""
        head = element.head
        if mention := self._mention_at.get((sentence, head.index)):
            node = self._entity(mention)
            self._assign_words(node, sentence, element.tokens)
        else:
            spans = self._sentences[sentence].entities
            value = next((VALUE_TYPES.get(s.label) for s in spans if s.start <= head.index < s.stop), None)
            is_pronoun = head.pos in ("PRON", "DET")
            words = tuple(t.lemma for t in element.tokens if t.lemma not in _ARTICLES or t == head)
            label = "" if is_pronoun else value or element.key
            draft = _NodeDraft(element.text, "argument", element.key, label)
            node = self._node((sentence, words) if is_pronoun else words, sentence, element.tokens, draft)
        for inner in self.entities_in(sentence, element):
            self._link(node, self._entity(inner), "names", sentence)
        return node

    def _entity(self, mention: Mention) -> int:
        entity = mention.entity
        draft = _NodeDraft(entity.name, "entity", entity.name, entity.type)
        return self._node(entity, mention.sentence, mention.tokens, draft)

    def _node(self, identity: Hashable, sentence: int, tokens: Sequence[Token], draft: _NodeDraft) -> int:
        node = self._ids.setdefault(identity, len(self._drafts))
        if node == len(self._drafts):
            self._drafts.append(draft)
        self._drafts[node].sentences.add(sentence)
        self._assign_words(node, sentence, tokens)
        return node

    def _assign_words(self, node: int, sentence: int, tokens: Sequence[Token]) -> None:
        """Phrases overlap. A word belongs to the shortest phrase, and to a predicate only if no other phrase has it."""
        rank = (len(tokens) + 1000 * (self._drafts[node].kind == "predicate"), node)
        for token in tokens:
            place = (sentence, token.index)
            self._word_nodes[place] = min(self._word_nodes.get(place, rank), rank)

    def _link(
        self, source: int | None, target: int | None, reason: Reason, sentence: int, role: Role | None = None
    ) -> None:
        if source is None or target is None or source == target:
            return
        pair = frozenset((source, target))
        edge = self.edges.setdefault(pair, Edge(source, target, reason, (sentence,), role=role))
        if sentence not in edge.sentences:
            self.edges[pair] = replace(edge, sentences=(*edge.sentences, sentence))
