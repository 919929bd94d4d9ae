"""The words or patterns ("terms") that are more common in a group of texts than in the whole corpus."""

import math
import re
from collections import Counter
from collections.abc import Callable, Collection, Container, Iterator
from dataclasses import dataclass
from functools import cache

from segcl_core.maps.neighbours import Rows
from segcl_core.support.sampling import sample_rows

_MOST_COUNTED = 2000  # texts of a group, or of the corpus
_WORD = re.compile(r"([\u4e00-\u9fff]+)|[^\W\d_\u4e00-\u9fff]{2,}")
_LONGEST_CHINESE_WORD = 6
_ENDINGS = (("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("d", ""), ("ed", ""), ("ing", "e"), ("ing", ""))


@dataclass(frozen=True)
class TypicalTerm:
    name: str
    in_group: float  # the share of the group's texts that contain the term
    in_corpus: float


class TermCounts:
    """Counts the texts that contain each term. Large groups and corpora are sampled."""

    def __init__(self, terms_of_row: Callable[[int], Collection[str]], texts: int) -> None:
        self._terms_of_row = cache(terms_of_row)
        self._texts = texts
        rows = sample_rows(texts, _MOST_COUNTED)
        self._in_corpus = {name: count / len(rows) for name, count in self._count(rows).items()}

    def share(self, name: str) -> float:
        """The share of the texts that contain a term. A term that the sample missed counts as being in one text."""
        return self._in_corpus.get(name, 1 / self._texts)

    def typical(self, rows: Rows, most: int) -> list[TypicalTerm]:
        """Terms that are common in the group and rare outside it, ranked by in_group × log(in_group / in_corpus)."""
        counted, terms = rows[sample_rows(len(rows), _MOST_COUNTED)], []
        for name, count in self._count(counted).items():
            in_group = count / len(counted)
            in_corpus = max(self._in_corpus.get(name, 0), in_group * len(rows) / self._texts)  # if the sample missed it
            if count >= min(2, len(rows)) and in_group > in_corpus * 1.2:
                terms.append(TypicalTerm(name, in_group, in_corpus))
        return sorted(terms, key=lambda t: (-t.in_group * math.log(t.in_group / t.in_corpus), t.name))[:most]

    def _count(self, rows: Rows) -> Counter[str]:
        return Counter(name for row in rows.tolist() for name in self._terms_of_row(row))


def known_words(text: str, vocabulary: Container[str]) -> set[str]:
    """A text's words that are in a run's vocabulary, found without a parser. The vocabulary has no stop words."""
    words: set[str] = set()
    for word, is_chinese in {match[0]: match[1] for match in _WORD.finditer(text.lower())}.items():
        if is_chinese:
            words.update(_longest_matches(word, vocabulary))
        else:
            stems = (word.removesuffix(end) + stem for end, stem in _ENDINGS if word.endswith(end))
            words.add(next((stem for stem in stems if len(stem) > 1 and stem in vocabulary), ""))
    return words - {""}


def _longest_matches(characters: str, vocabulary: Container[str]) -> Iterator[str]:
    start = 0
    while start < len(characters):
        pieces = (characters[start : start + length] for length in range(_LONGEST_CHINESE_WORD, 1, -1))
        word = next((piece for piece in pieces if len(piece) > 1 and piece in vocabulary), "")
        yield word
        start += len(word) or 1
