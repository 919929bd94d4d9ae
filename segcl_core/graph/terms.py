"""The terms of a text's statements, each with the features from which the skeleton's ranking predicts its importance.

A term is the first five letters of an English word, a number, or one Chinese character. So "resigned" and
"resignation" are one term, and 死亡 shares a term with 死者.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain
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
    in_slot: Counter[tuple[str, int]] = Counter()
    of_statements = []
    for statement in statements:
        by_slot = [[term for term in terms_of(text) if term in positions] for text in statement.told.shown]
        in_slot.update((term, slot) for slot, terms in enumerate(by_slot) for term in terms)
        quoted = [term for term in terms_of(statement.quote) if term in positions and not HAN.match(term)]
        own = [term for terms in (*by_slot, quoted) for term in terms]
        of_statements.append(tuple(dict.fromkeys(ids.setdefault(term, len(ids)) for term in own)))
    of_nodes = tuple(tuple({ids[term]: 0 for term in terms_of(node.text) if term in ids}) for node in nodes)

    centrality = _centrality([token for _, token in tokens], vectors)
    count, first_sentence = len(extraction.parse.sentences), min((s.sentence_number - 1 for s in statements), default=0)
    rows, places = [], [positions[term] for term in ids]
    for at in places:
        sentences = {max(0, tokens[position][0] - first_sentence) for position in at}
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
                max(map(centrality.__getitem__, at)),
                len(tokens[at[0]][1].text) / 12,
            ]
        )
    shares = _means(_word_classes(extraction)[[*chain(*places)]], np.arange(len(ids)).repeat([*map(len, places)]))
    slots = np.zeros((len(ids), len(_SLOTS)))
    for (term, slot), times in in_slot.items():
        slots[ids[term], slot] = _scaled(times, 20)
    table = np.hstack([np.reshape(rows, (-1, FEATURES.index("word length") + 1)), shares, slots])
    prominence = table[:, FEATURES.index("sentences")] + 0.3 * table[:, FEATURES.index("in the first sentence")]
    features = np.hstack([table, _surroundings(prominence, of_statements)])
    return Terms(
        tuple(ids), (features.clip(0, 1) * 255).round().astype(np.uint8).tobytes(), tuple(of_statements), of_nodes
    )


def _surroundings(prominence: NDArray[np.float64], statements: Sequence[Sequence[int]]) -> NDArray[np.float64]:
    """The last three features, averaged over each term's statements."""
    terms = np.fromiter(chain(*statements), int)
    statement = np.array([number for number, own in enumerate(statements) for _ in own], int)
    own, sizes = prominence[terms], np.bincount(statement)[statement]
    has_left, has_right = np.diff(statement, prepend=-1) == 0, np.diff(statement, append=-1) == 0
    beside = (np.roll(own, 1) * has_left + np.roll(own, -1) * has_right) / (1 + (has_left & has_right))
    rest = (np.bincount(statement, own)[statement] - own) / (sizes - 1).clip(min=1)
    return _means(np.stack([beside, rest, 1 / sizes], axis=1), terms)


def _means(rows: NDArray[np.float64], terms: NDArray[np.int_]) -> NDArray[np.float64]:
    """The mean of each term's rows."""
    return np.stack([np.bincount(terms, column) / np.bincount(terms) for column in rows.T], axis=1)


@lru_cache(maxsize=10_000)
def _scaled(value: int, largest: int) -> float:
    return math.log1p(value) / math.log1p(largest)


def _word_classes(extraction: Extraction) -> NDArray[np.float64]:
    """(tokens of the text, `_SHARES`): how often each name applies."""
    rows = []
    for sentence in extraction.parse.sentences:
        types = {index: span.label for span in sentence.entities for index in range(span.start, span.stop)}
        is_quoted = False
        for token in sentence.tokens:
            is_quoted ^= token.text in '"“”'
            rows.append(_classes(token.pos, types.get(token.index, ""), token.is_stop, is_quoted))
    return np.reshape(rows, (-1, len(_SHARES)))


@cache
def _classes(pos: str, entity: str, is_stop: bool, is_quoted: bool) -> NDArray[np.float64]:
    names = [_WORD_CLASSES.get(pos), _WORD_CLASSES.get(entity), "stop word" * is_stop, "quoted" * is_quoted]
    return np.array([*map(names.count, _SHARES)], float)


def _centrality(tokens: Iterable[Token], vectors: Vectors) -> list[float]:
    """For each token, the cosine between its vector and the mean vector of the text's content words."""
    lemmas = [token.lemma if token.is_content else "" for token in tokens]
    counts = Counter(filter(None, lemmas))
    rows = vectors.lookup(list(counts)) if counts else np.zeros((0, 1))
    rows = rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1e-9)
    mean = np.fromiter(counts.values(), float) @ rows
    cosines = dict(zip(counts, (rows @ mean / max(float(np.linalg.norm(mean)), 1e-9)).tolist(), strict=True))
    return [cosines.get(lemma, 0.0) for lemma in lemmas]
