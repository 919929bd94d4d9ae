"""Texts that a Python program hands over."""

from collections.abc import Iterable, Mapping
from typing import Any

from segcl_core.errors import SEGCLError
from segcl_core.support.wording import listed

Texts = Iterable[Any]
"""Strings, or a DataFrame or an array with one column of them."""


def as_texts(given: Texts) -> list[str]:
    """A table or a dict is refused, since iterating over it would give its column names."""
    kind, texts = type(given).__name__, given
    if isinstance(given, str):
        raise SEGCLError("Expected a list of texts, got one string. Put it in a list: [text].")
    if isinstance(given, Mapping):
        raise SEGCLError(f"Expected texts, got a {kind} with the keys {listed(given)}. Pass a list of texts.")
    if not isinstance(given, Iterable) and not hasattr(given, "shape"):
        raise SEGCLError(f"Expected a list of texts, got {kind}: {given!r:.40}.")
    if len(shape := [*getattr(given, "shape", ())]) == 2:
        names = getattr(given, "column_names", getattr(given, "columns", range(shape[1])))
        if shape[1] != 1:
            raise SEGCLError(
                f"Expected one column of texts, got a {kind} with {shape[1]} columns: {listed(names)}. "
                'Pass that column alone, such as table["text"].'
            )
        import numpy as np

        texts = np.asarray(given, dtype=object)[:, 0]
    strings = []
    for position, text in enumerate(texts):
        if not isinstance(text, str):
            raise SEGCLError(f"Text {position} is not a string but {type(text).__name__}: {text!r:.40}.")
        strings.append(str(text))
    return strings
