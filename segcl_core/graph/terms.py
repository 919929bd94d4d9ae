"""The terms of a text's statements, each with the features from which the skeleton's ranking predicts its importance.

A term is the first five letters of an English word, a number, or one Chinese character. So "resigned" and
"resignation" are one term, and 死亡 shares a term with 死者.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from segcl_core.events.event import Event
from segcl_core.events.extraction import Extraction
from segcl_core.graph.similarity import Vectors
from segcl_core.graph.structure import Node, Terms
from segcl_core.parsing.document import Token
from segcl_core.parsing.languages import HAN

_TERM = re.compile(rf"{HAN.pattern}|\d+|(?:(?!{HAN.pattern})[^\W\d_]){{2,}}")
_PARTICLES = frozenset("的了在和与是有一")
_WORD_CLASSES = {
    **{"PERSON": "person", "ORG": "organisation", "GPE": "place", "LOC": "place", "FAC": "place"},
    **{"DATE": "date", "TIME": "date", "NUM": "number", "PROPN": "proper noun", "NOUN": "noun", "VERB": "verb"},
    **{"ADJ": "adjective", "ADV": "adverb"},
}
_SHARES = (*dict.fromkeys(_WORD_CLASSES.values()), "stop word", "quoted")
_SLOTS = ("subject", "predicate", "object", "time", "place")
FEATURES = (
    *("sentences", "share of sentences", "occurrences", "early sentences", "first sentence", "first position"),
    *("relative position", "in the first sentence", "text length", "centrality", "word length"),
    *(f"is {name}" for name in _SHARES),
    *(f"in {slot}" for slot in _SLOTS),
    *("neighbours", "rest of the statement", "shortness of the statement"),
)
"""Each lies between 0 and 1. docs/method.md describes them."""


@lru_cache(maxsize=50_000)
def terms_of(text: str) -> tuple[str, ...]:
    return tuple(term[:5] for term in _TERM.findall(normalize("NFKC", text).lower()) if term not in _PARTICLES)


def find_terms(extraction: Extraction, statements: Sequence[Event], nodes: Sequence[Node], vectors: Vectors) -> Terms:
    """`nodes` are the graph's event nodes."""
    tokens = [(i, token) for i, sentence in enumerate(extraction.parse.sentences) for token in sentence.tokens]
    positions: dict[str, list[int]] = defaultdict(list)
    for position, (_, token) in enumerate(tokens):
        if not (token.is_stop and token.text[-1].isascii()):  # Chinese stop words share characters with other words
            for term in terms_of(token.text):
                positions[term].append(position)

    ids: dict[str, int] = {}
    in_slot: Counter[tuple[str, str]] = Counter()
    of_statements = []
    for statement in statements:
        by_slot = [[term for term in terms_of(text) if term in positions] for text in statement.told.shown]
        in_slot.update((term, slot) for slot, terms in zip(_SLOTS, by_slot, strict=True) for term in terms)
        quoted = [term for term in terms_of(statement.quote) if term in positions and not HAN.match(term)]
        own = [term for terms in (*by_slot, quoted) for term in terms]
        of_statements.append(tuple(dict.fromkeys(ids.setdefault(term, len(ids)) for term in own)))
    of_nodes = tuple(tuple({ids[term]: 0 for term in terms_of(node.text) if term in ids}) for node in nodes)

    classes = _word_classes(extraction)
    centrality = _centrality([token for _, token in tokens], vectors)
    count, first_sentence = len(extraction.parse.sentences), min((s.sentence_number - 1 for s in statements), default=0)
    rows = []
    for term in ids:
        at = positions[term]
        sentences = {max(0, tokens[position][0] - first_sentence) for position in at}
        names = [name for position in at for name in classes[position]]
        rows.append(
            [
                _scaled(len(sentences), 50),
                len(sentences) / count,
                _scaled(len(at), 100),
                sum(1 / (2 + sentence) for sentence in sentences) / 3,
                _scaled(min(sentences), 100),
                _scaled(at[0], 3000),
                at[0] / len(tokens),
                0 in sentences,
                _scaled(len(tokens), 5000),
                max(centrality[position] for position in at),
                len(tokens[at[0]][1].text) / 12,
                *[names.count(name) / len(at) for name in _SHARES],
                *[_scaled(in_slot.get((term, slot), 0), 20) for slot in _SLOTS],
            ]
        )
    table = np.array(rows, dtype=float).reshape(len(ids), len(FEATURES) - 3)
    prominence = table[:, FEATURES.index("sentences")] + 0.3 * table[:, FEATURES.index("in the first sentence")]
    features = np.hstack([table, _surroundings(prominence, of_statements)])
    return Terms(
        tuple(ids), (features.clip(0, 1) * 255).round().astype(np.uint8).tobytes(), tuple(of_statements), of_nodes
    )


def _surroundings(prominence: NDArray[np.float64], statements: Iterable[Sequence[int]]) -> NDArray[np.float64]:
    """The last three features, averaged over each term's statements."""
    values = prominence.tolist()
    positions: list[int] = []
    rows = []
    for terms in statements:
        own = [values[term] for term in terms]
        total, others = sum(own), max(1, len(own) - 1)
        positions += terms
        for i, value in enumerate(own):
            beside = own[max(0, i - 1) : i] + own[i + 1 : i + 2]
            rows.append((sum(beside) / max(1, len(beside)), (total - value) / others, 1 / len(own)))
    sums = np.zeros((len(values), 3))
    np.add.at(sums, positions, np.reshape(rows, (-1, 3)))
    return sums / np.bincount(np.array(positions, dtype=int))[:, None]


@lru_cache(maxsize=10_000)
def _scaled(value: int, largest: int) -> float:
    return math.log1p(value) / math.log1p(largest)


def _word_classes(extraction: Extraction) -> list[list[str]]:
    """For each token of the text, the names in `_SHARES` that apply to it."""
    classes = []
    for sentence in extraction.parse.sentences:
        types = {index: span.label for span in sentence.entities for index in range(span.start, span.stop)}
        is_quoted = False
        for token in sentence.tokens:
            is_quoted ^= token.text in '"“”'
            names = [_WORD_CLASSES.get(token.pos), _WORD_CLASSES.get(types.get(token.index, ""))]
            classes.append([name for name in (*names, "stop word" * token.is_stop, "quoted" * is_quoted) if name])
    return classes


def _centrality(tokens: Iterable[Token], vectors: Vectors) -> list[float]:
    """For each token, the cosine between its vector and the mean vector of the text's content words."""
    lemmas = [token.lemma if token.is_content else "" for token in tokens]
    counts = Counter(filter(None, lemmas))
    rows = vectors.lookup(list(counts)) if counts else np.zeros((0, 1))
    rows = rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1e-9)
    mean = np.fromiter(counts.values(), float) @ rows
    cosines = dict(zip(counts, (rows @ mean / max(float(np.linalg.norm(mean)), 1e-9)).tolist(), strict=True))
    return [cosines.get(lemma, 0.0) for lemma in lemmas]
