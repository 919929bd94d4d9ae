"""Search for whole words: "UN" is not in "under". Chinese has no spaces, so there any part of a text matches."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

_LETTERS = r"\p{Latin}\p{Greek}\p{Cyrillic}\p{Nd}"  # RE2's \b knows only ASCII
_SPACED = re.compile(r"[^\W_\u2e80-\U0010ffff]")


def has_words(cells: pd.Series, words: str, ignore_case: bool = True) -> NDArray[np.bool_]:
    """For each cell, whether it holds these words in this order."""
    words = " ".join(words.encode(errors="replace").decode().split())
    spelt = "".join(r"\s+" if letter == " " else rf"\x{{{ord(letter):x}}}" for letter in words)
    before = f"(?:^|[^{_LETTERS}])" * bool(_SPACED.match(words[:1]))
    after = f"(?:$|[^{_LETTERS}])" * bool(_SPACED.match(words[-1:]))
    found = pc.match_substring_regex(
        pa.array(cells, pa.large_string()), before + spelt + after, ignore_case=ignore_case
    )
    return found.to_numpy(zero_copy_only=False)
