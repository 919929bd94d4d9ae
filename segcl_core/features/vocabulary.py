"""From a graph's words to rows of the input table. The vocabulary is fitted on training texts only."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Self, cast
from zlib import crc32

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from segcl_core.config import Config
from segcl_core.errors import SEGCLError
from segcl_core.features.batches import TextGraph
from segcl_core.features.roles import RELATIONS, directed
from segcl_core.graph.structure import Graph
from segcl_core.parsing.languages import Language
from segcl_core.parsing.vectors import load_vectors
from segcl_core.translation import N_

PIECE = "#"  # marks a piece of a word in the vocabulary
UNKNOWN = "?#"  # marks a hash bucket, which stands for words that are not in the vocabulary
_PIECES = re.compile(r"([\u4e00-\u9fff])|([^\W\d_\u4e00-\u9fff]{2,5})[^\W\d_\u4e00-\u9fff]*")
_BUCKET_WEIGHT = 0.3  # in place of an IDF: enough to tell two unknown parties apart, too little to blur the topic
_PIECE_WEIGHT = 0.7  # against 1 for a whole word
_BUCKETS, _MOST_TERMS = 256, 150_000


@dataclass(frozen=True)
class Vocabulary:
    idf: dict[str, float] = field(hash=False)  # of words and their pieces, in the order of the rows of the input table

    @cached_property
    def rows(self) -> dict[str, int]:
        return {term: row for row, term in enumerate(self.idf)}

    @cached_property
    def buckets(self) -> list[str]:
        return [term for term in self.idf if term.startswith(UNKNOWN)]

    def node_terms(self, graph: Graph, config: Config) -> dict[int, list[str]]:
        """The nodes that the model reads, with their terms. A text without a known term borrows the nearest words.

        If the vocabulary has buckets, they stand in for unknown words and stop words. Every node and edge is then kept.
        """
        terms = [[term for word in node.words for term in terms_of(word) if term in self.idf] for node in graph.nodes]
        if not any(terms) and any(node.words for node in graph.nodes):
            terms = self._nearest_words(graph, cast(Language, config.language), config.vectors)
        if self.buckets and any(terms):
            for node, found in zip(graph.nodes, terms, strict=True):
                unknown = [word for word in node.words if word not in self.idf] if node.words else [node.term]
                found += [self.buckets[crc32(word.encode(errors="replace")) % len(self.buckets)] for word in unknown]
        return {node: found for node, found in enumerate(terms) if found}

    def _nearest_words(self, graph: Graph, language: Language, choice: str) -> list[list[str]]:
        """For each node, the known words whose pretrained vectors are nearest to its own words'."""
        vectors, (words, table) = load_vectors(language, choice), _word_table(self, language, choice)
        cosines = (vectors.lookup(node.words) @ table.T for node in graph.nodes)
        return [[words[row.argmax()] for row in rows if row.any()] for rows in cosines]


@lru_cache(maxsize=2)
def _word_table(vocabulary: Vocabulary, language: Language, choice: str) -> tuple[list[str], NDArray[np.float32]]:
    words = [term for term in vocabulary.idf if not term.startswith((PIECE, UNKNOWN))]
    table = load_vectors(language, choice).lookup(words)
    return words, table / np.linalg.norm(table, axis=1, keepdims=True).clip(min=1e-9)


@lru_cache(maxsize=100_000)
def terms_of(word: str) -> tuple[str, ...]:
    """A word and its pieces: each Chinese character, and the first five letters of each run of letters.

    The pieces relate "economy" to "economist", and give a new or wrongly cut word a meaning.
    """
    return (word, *(PIECE + character + letters for character, letters in _PIECES.findall(word)))


def tfidf_weights(nodes: Sequence[Sequence[str]], idf: dict[str, float]) -> list[list[float]]:
    """A term weighs IDF × (1 + log mentions) in its text. Its mentions share that weight."""
    mentions = Counter(term for terms in nodes for term in terms)
    weights = {term: idf[term] * (1 + math.log(count)) / count for term, count in mentions.items()}
    return [[weights[term] for term in terms] for terms in nodes]


def equal_weights(nodes: Sequence[Sequence[str]], idf: dict[str, float]) -> list[list[float]]:
    """Each node weighs 1. Its words share that weight."""
    return [[1 / len(terms)] * len(terms) for terms in nodes]


@dataclass
class TermCounts:
    mentions: Counter[str] = field(default_factory=Counter)
    in_texts: Counter[str] = field(default_factory=Counter)  # how many texts have each term
    texts: int = 0

    @classmethod
    def of(cls, graphs: Iterable[Graph], config: Config) -> Self:
        counts = cls()
        for graph in graphs:
            terms = [
                term
                for node in graph.nodes
                for word in node.words
                for term in terms_of(word)[: 1 if config.is_paper else None]
            ]
            counts.mentions.update(terms)
            counts.in_texts.update(set(terms))
            counts.texts += 1
        return counts

    def add(self, other: Self) -> None:
        self.mentions.update(other.mentions)
        self.in_texts.update(other.in_texts)
        self.texts += other.texts

    def vocabulary(self, config: Config) -> Vocabulary:
        """Section 4.1 drops words seen fewer than 5 times, which would leave a small corpus with too few words."""
        large, buckets = (1000, 0) if config.is_paper else (10_000, _BUCKETS)
        min_count = config.min_count or (5 if self.texts >= large else 2 if self.texts >= 100 else 1)
        kept = sorted(term for term, count in self.mentions.most_common(_MOST_TERMS) if count >= min_count)
        if sum(not term.startswith(PIECE) for term in kept) < 2:
            raise SEGCLError(
                N_(
                    "The training texts have fewer than two content words that occur {min_count} or more times. Add "
                    "texts, or lower the minimum word count."
                ).format(min_count=min_count)
            )
        idf = {term: math.log((1 + self.texts) / (1 + self.in_texts[term])) + 1 for term in kept}
        idf |= {term: value * _PIECE_WEIGHT for term, value in idf.items() if term.startswith(PIECE)}
        return Vocabulary(idf | {f"{UNKNOWN}{number}": _BUCKET_WEIGHT for number in range(buckets)})


def to_tensors(
    graph: Graph, skeleton: frozenset[int], vocabulary: Vocabulary, config: Config, states: Tensor | None = None
) -> TextGraph:
    """The graph as the model reads it."""
    terms = vocabulary.node_terms(graph, config)
    weights = (equal_weights if config.is_paper else tfidf_weights)(list(terms.values()), vocabulary.idf)
    node_weights = [*map(sum, weights)]
    rows = [vocabulary.rows[term] for known in terms.values() for term in known]
    shares = [weight / total for parts, total in zip(weights, node_weights, strict=True) for weight in parts]
    place = {node: i for i, node in enumerate(terms)}
    typed = [(place[a], place[b], kind) for a, b, kind in map(directed, graph.edges) if a in place and b in place]
    edges, types = _tensor(typed, np.int64).view(-1, 3).T.split(2)
    triples = (graph.triples[block] for event in graph.events if event.denied for block in event.blocks)
    denied = {triple.predicate for triple in triples if triple}
    return TextGraph(
        word=_tensor(rows, np.int64),
        word_share=_tensor(shares, np.float32),
        word_count=_tensor([*map(len, terms.values())], np.int64),
        weight=_tensor(node_weights, np.float32),
        in_skeleton=_tensor([node in skeleton for node in terms], bool),
        edge_index=torch.cat([edges, edges.flip(0)], dim=1),
        edge_type=torch.cat([types[0], types[0] + len(RELATIONS)]),
        is_entity=_tensor([graph.nodes[node].kind == "entity" for node in terms], bool),
        is_denied=_tensor([node in denied for node in terms], bool),
        states=torch.empty(len(terms), 0) if states is None else states[list(terms)],
    )


def _tensor(values: list[Any], dtype: type) -> Tensor:
    return torch.from_numpy(np.array(values, dtype))  # NumPy reads a list several times as fast as torch
