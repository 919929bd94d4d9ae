"""Pretrained word vectors, which always come from one of spaCy's models, even when LTP is the parser."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from msgspec import msgpack
from numpy.typing import NDArray

from segcl_core.errors import SEGCLError
from segcl_core.parsing.languages import Language
from segcl_core.parsing.models import Model, describe_spacy, ensure_model, find_model, is_chosen, is_usual
from segcl_core.support.progress import Progress, silent
from segcl_core.translation import N_


class WordVectors:
    """The table is mapped, so that processes share it. What has been read counts as a process's memory for as long as
    this object lives, and joblib replaces a worker that has grown. So it is made for each piece of work, and not kept.
    """

    def __init__(self, model: Path, description: str) -> None:
        from spacy.strings import StringStore  # imported here, so that the app's first screen does not wait for spaCy

        self._table = np.load(model / "vocab" / "vectors", mmap_mode="r")
        self._rows = _rows_by_key(model, description)
        self._keys = StringStore()
        if not self._table.size:
            raise SEGCLError(
                N_("The spaCy model in {model} has no word vectors. Use an md or lg model.").format(model=model)
            )

    def lookup(self, words: Sequence[str]) -> NDArray[np.float32]:
        """A vector for each lower-case word, or zeros if it is unknown. Names are also looked up with capitals."""
        rows = np.array([*map(self._row, words)], int)
        matrix = np.asarray(self._table)[rows]
        matrix[rows < 0] = 0
        return matrix

    def _row(self, word: str) -> int:
        if (row := self._rows.get(self._keys[word])) is None:
            row = self._rows.get(self._keys[word.title()])
        return self._rows.get(self._keys[word.upper()], -1) if row is None else row

    def is_broken_word(self, left: str, right: str) -> bool:
        """Whether the two parts are known only without a hyphen: true for govern-ment, and false for long-term."""
        joined, hyphenated = self.lookup([f"{left}{right}".lower(), f"{left}-{right}".lower()])
        return bool(joined.any() and not hyphenated.any())


def vector_model(language: Language, choice: str) -> Model:
    """The fast English model gives many words the same vector, "failed" and "led" among them. So it is not the source.

    A model that the user has named is, unless it is that same model and the full vectors are at hand.
    """
    if language != "en" or choice != "full":
        return language
    folder = find_model("en")
    is_own = folder and (not is_usual(folder) or (is_chosen("en") and not find_model("vectors")))
    return language if is_own else "vectors"


def load_vectors(language: Language, choice: str, progress: Progress = silent) -> WordVectors:
    """`choice` is the setting `vectors`."""
    model = vector_model(language, choice)
    return WordVectors(folder := ensure_model(model, progress), describe_spacy(model, folder))


@lru_cache(maxsize=4)
def _rows_by_key(model: Path, description: str) -> dict[int, int]:
    """A model that has changed in place has another description, and is read again."""
    return msgpack.decode((model / "vocab" / "key2row").read_bytes(), type=dict[int, int])
