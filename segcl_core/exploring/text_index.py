"""Search many texts for whole words. Each distinct token, which is what stands between spaces, is tested only once."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from segcl_core.exploring.neighbours import Rows
from segcl_core.exploring.whole_words import has_words

_LONGEST_ACRONYM = 3  # letters; "US" is not "us"
_TEXTS_AT_ONCE = 2000  # bounds the memory for splitting them


class TextIndex:
    def __init__(self, texts: Sequence[str]) -> None:
        parts = (texts[start : start + _TEXTS_AT_ONCE] for start in range(0, len(texts), _TEXTS_AT_ONCE))
        counts, encoded = zip(*map(_tokens_of, parts), strict=True)
        tokens, starts = pa.concat_arrays(encoded), np.concatenate([[0], *counts]).cumsum()
        self._tokens = tokens.dictionary.to_pandas()
        self._folded = pa.array([_as_bytes(t.casefold()) for t in tokens.dictionary.to_pylist()], pa.large_binary())
        entries = (np.ones(len(tokens), bool), tokens.indices.to_numpy(), starts)
        self._texts_by_token = csr_array(entries, shape=(len(texts), len(self._tokens))).T.tocsr()

    def search(self, query: str) -> Rows:
        """The texts that have every word of the query as a whole word. A short one in capitals keeps them."""
        has_all = np.ones(self._texts_by_token.shape[1], bool)
        for word in query.split():
            folded, ignore_case = _as_bytes(word.casefold()), not word.isupper() or len(word) > _LONGEST_ACRONYM
            found = np.flatnonzero(pc.match_substring(self._folded, folded))  # much faster than the exact test
            found = found[has_words(self._tokens.take(found), word, ignore_case)]
            has_all &= np.bincount(self._texts_by_token[found].indices, minlength=len(has_all)) > 0
        return np.flatnonzero(has_all)


def _tokens_of(texts: Sequence[str]) -> tuple[Rows, pa.DictionaryArray]:
    """How many tokens each text has, and the tokens of all texts."""
    by_text = pc.ascii_split_whitespace(pa.array([*map(_as_bytes, texts)], pa.large_string()))
    return by_text.value_lengths().to_numpy(), by_text.flatten().dictionary_encode()


def _as_bytes(text: str) -> bytes:
    return text.encode(errors="replace")
