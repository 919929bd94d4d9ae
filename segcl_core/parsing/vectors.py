"""Pretrained word vectors, which always come from spaCy's model, even when LTP is the parser."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from segcl_core.errors import SEGCLError
from segcl_core.support.checksums import model_checksum
from segcl_core.translation import N_


class WordVectors:
    def __init__(self, model: Path) -> None:
        from spacy.strings import StringStore  # imported here, so that the app's first screen does not wait for spaCy
        from spacy.vectors import Vectors

        self._table = Vectors().from_disk(model / "vocab", exclude=["strings"])
        self._keys = StringStore()
        if not self._table.size:
            raise SEGCLError(
                N_("The spaCy model in {model} has no word vectors. Use an md or lg model.").format(model=model)
            )

    def lookup(self, words: Sequence[str]) -> NDArray[np.float32]:
        """A vector for each lower-case word, or zeros if it is unknown. Names are also looked up with capitals."""
        rows = np.array([*map(self._row, words)], int)
        matrix = np.asarray(self._table.data)[rows]
        matrix[rows < 0] = 0
        return matrix

    def _row(self, word: str) -> int:
        if (row := self._table.key2row.get(self._keys[word])) is None:
            row = self._table.key2row.get(self._keys[word.title()])
        return self._table.key2row.get(self._keys[word.upper()], -1) if row is None else row

    def is_broken_word(self, left: str, right: str) -> bool:
        """Whether the two parts are known only without a hyphen: true for govern-ment, and false for long-term."""
        joined, hyphenated = self.lookup([f"{left}{right}".lower(), f"{left}-{right}".lower()])
        return bool(joined.any() and not hyphenated.any())


def load_vectors(model: Path) -> WordVectors:
    return _loaded(model, model_checksum(model))


@lru_cache(maxsize=4)
def _loaded(model: Path, checksum: str) -> WordVectors:
    return WordVectors(model)
