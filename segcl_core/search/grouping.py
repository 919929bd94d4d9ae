"""Group the texts that report one real happening.

Two texts are compared in five ways: by their words, their phrases, their openings, the names and
places in those, and their figures. Groups then merge for as long as their texts are alike on average.
"""

import heapq
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction import FeatureHasher
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from segcl_core.parsing.languages import HAN
from segcl_core.pipeline.dates import first_day

ALIKE = 0.097  # the mean similarity of two groups that merge
_FAINT = ALIKE / 5  # a pair that is no more alike than this is not kept
_SHARES = (1 / 7, 3 / 7, 1 / 7, 1 / 7, 1 / 7)  # of the five ways
_OPENING = 450  # characters in English. Chinese needs fewer
_LONGEST = 20_000  # characters that are read of a text
_UNSEEN = 40  # added to a squared length, so that one shared figure does not make two short texts alike
_FEWEST_TEXTS = 300  # a word's rarity is judged as in a corpus of at least this size
_NEIGHBOURS, _AT_ONCE = 60, 256  # texts
_COMMON = 500  # texts; a term in more of them says little, and would make the work grow with the corpus's square
_DAYS, _LATER = 60, 0.5  # the similarity of texts that are dated further apart counts half
_CHINESE = 0.8  # of a similarity; Chinese reports of different happenings share more set phrases
_SHORT, _MANY_SHORT = 800, 500  # bytes and texts; among many short texts, some are alike by chance
_NAMED_DAYS = 10  # between the first days that two texts without a date name
STOP_WORDS = ENGLISH_STOP_WORDS - {"fire", "mill", "bill", "system", "interest", "found", "front", "amount", "detail"}
_WORD = re.compile(r"[^\W\d_\u4e00-\u9fff]{2,}|(?=([\u4e00-\u9fff]{2}))")
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")

_Discount = Callable[[int, NDArray[np.intp]], NDArray[np.float64]]  # of a text's similarity to others


def group_texts(
    texts: Sequence[str], names: Mapping[int, Iterable[str]], days: NDArray[np.float64] | None
) -> NDArray[np.intp]:
    """For each text, the first text of its group. `names` are the parser's, and `days` number the texts' dates."""
    texts = [text[:_LONGEST] for text in texts]
    openings = [text[: _OPENING if text[:99].isascii() else _OPENING * 2 // 3] for text in texts]
    ways = (
        map(_words, texts),
        ([*map(" ".join, pairwise(_words(text)))] for text in texts),
        map(_words, openings),
        (_names(opening, names.get(row, ())) for row, opening in enumerate(openings)),
        map(_FIGURE.findall, texts),
    )
    vectors = sparse.hstack([_weighted(way) * share**0.5 for way, share in zip(ways, _SHARES, strict=True)], "csr")
    return _merged(len(texts), _similar_pairs(vectors, _discounts(texts, days)))


def _discounts(texts: Sequence[str], days: NDArray[np.float64] | None) -> _Discount:
    """A Chinese report names its day at once, so that stands in for a date. In English, such a day may be any."""
    openings = [text[:_OPENING] for text in texts]
    is_chinese = np.array([bool(HAN.search(opening)) for opening in openings])
    lengths = np.array([len(text.encode(errors="replace")) for text in texts])  # a Chinese character counts as three
    evidence = np.clip(lengths / _SHORT, 0.2, 1) ** (min(1, np.sum(lengths < _SHORT / 2) / _MANY_SHORT) / 2)
    dated = np.full(len(openings), np.nan) if days is None else days
    is_read = is_chinese & np.isnan(dated)
    named = np.array([first_day(text) if read else None for text, read in zip(openings, is_read, strict=True)], float)

    def discount(row: int, others: NDArray[np.intp]) -> NDArray[np.float64]:
        in_the_year = np.abs((named[others] - named[row] + 183) % 366 - 183)
        is_apart = (np.abs(dated[others] - dated[row]) > _DAYS) | (in_the_year > _NAMED_DAYS)
        longer = np.maximum(evidence[row], evidence[others])
        return np.where(is_apart, _LATER, 1) * np.where(is_chinese[others], _CHINESE, 1) * longer

    return discount


def _words(text: str) -> list[str]:
    """Or, in Chinese, each two neighbouring characters."""
    if text.isascii():  # several times as fast
        found = re.findall("[a-z]{2,}", text.lower())
    else:
        found = [match[1] or match[0] for match in _WORD.finditer(text.lower())]
    return [word for word in found if word not in STOP_WORDS]


def _names(opening: str, parsed: Iterable[str]) -> list[str]:
    """A capital shows a name in English. In Chinese, the parser does."""
    chinese = (name for name in parsed if not name.isascii() and name in opening)
    return _words(" ".join([*re.findall(r"\b[A-Z]\w+", opening), *chinese]))


def _weighted(terms: Iterable[list[str]]) -> sparse.csr_array:
    """TF-IDF, with only the terms that can make two texts alike."""
    hasher = FeatureHasher(2**22, input_type="string", alternate_sign=False, dtype=np.float32)
    counts = sparse.csr_array(hasher.transform(terms))
    texts = np.bincount(counts.indices, minlength=counts.shape[1])[counts.indices]
    counts.data = (1 + np.log(counts.data)) * np.log(max(_FEWEST_TEXTS, counts.shape[0]) / texts, dtype=np.float32)
    lengths = np.sqrt(counts.power(2).sum(axis=1) + _UNSEEN)
    counts.data *= ((texts > 1) & (texts <= _COMMON)) / np.repeat(lengths, np.diff(counts.indptr))
    counts.eliminate_zeros()
    return counts


def _similar_pairs(vectors: sparse.csr_array, discount: _Discount) -> Iterator[tuple[int, int, float]]:
    """Each text with its most similar ones."""
    columns = vectors.T.tocsr()
    for start in range(0, vectors.shape[0], _AT_ONCE):
        products = vectors[start : start + _AT_ONCE] @ columns
        products.data[products.data <= _FAINT] = 0  # a discount can only lower them
        products.eliminate_zeros()
        for row, (low, high) in enumerate(pairwise(products.indptr), start):
            others, values = products.indices[low:high], products.data[low:high]
            values = values * discount(row, others)
            near = np.flatnonzero((values > _FAINT) & (others != row))
            for best in near[np.argsort(-values[near], kind="stable")[:_NEIGHBOURS]]:
                yield row, int(others[best]), float(values[best])


def _merged(count: int, pairs: Iterable[tuple[int, int, float]]) -> NDArray[np.intp]:
    """Average linkage, over the pairs that are known. A text knows only `_NEIGHBOURS` of a large group."""
    links: dict[int, dict[int, tuple[float, int]]] = defaultdict(dict)  # the sum and number of two groups' known pairs
    for a, b, value in pairs:
        links[a][b] = links[b][a] = (value, 1)
    members = {row: [row] for row in range(count)}

    def mean(a: int, b: int) -> float:
        (total, known), (small, large) = links[a][b], sorted((len(members[a]), len(members[b])))
        return total / max(known, small * min(large, _NEIGHBOURS // 2))

    heap = sorted((-value, a, b) for a in links for b, (value, _) in links[a].items() if a < b and value >= ALIKE)
    while heap:
        negated, a, b = heapq.heappop(heap)
        if b not in links[a] or mean(a, b) != -negated:  # one of them has merged since
            continue
        members[a] += members.pop(b)
        for other, (total, known) in links.pop(b).items():
            del links[other][b]
            if other != a:
                before = links[a].get(other, (0.0, 0))
                links[a][other] = links[other][a] = (before[0] + total, before[1] + known)
        for other, (total, known) in links[a].items():
            if total / known >= ALIKE and (value := mean(a, other)) >= ALIKE:  # the first is quicker, and never lower
                heapq.heappush(heap, (-value, min(a, other), max(a, other)))
    first = np.arange(count)
    for row, rows in members.items():
        first[rows] = row
    return first
