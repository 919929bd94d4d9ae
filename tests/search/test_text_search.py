"""The map's search finds whole words."""

from types import SimpleNamespace

import pytest

from segcl_core.corpus import Document
from segcl_core.maps.embedded_texts import EmbeddedTexts


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ("us", [0, 1, 5]),
        ("US", [0, 5]),
        ("talks us", [0]),
        ("under", [1]),
        ("UN", []),
        ("会谈", [3]),
        ("CAFÉ", [4]),
        ("2024-02", [4]),
        (".*", []),
        ("", [0, 1, 2, 3, 4, 5]),
    ],
)
def test_whole_words_are_found_between_any_spaces_and_marks(query, rows):
    texts = ["US-led\ttalks, talks", " under us ", "", "两国会谈结束", "café\u00a02024-02-01", "\ufffd\n(US)"]
    run = SimpleNamespace(documents=[Document("", text) for text in texts])
    assert EmbeddedTexts(run).search(query).tolist() == rows
