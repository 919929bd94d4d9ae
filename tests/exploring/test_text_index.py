"""The index of tokens finds what a search through each whole text finds."""

import pandas as pd
import pytest

from segcl_core.corpus.samples import demo_corpus
from segcl_core.exploring import text_index
from segcl_core.exploring.text_index import TextIndex
from segcl_core.exploring.whole_words import has_words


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
def test_whole_words_are_found_between_any_spaces_and_marks(query, rows, monkeypatch):
    monkeypatch.setattr(text_index, "_TEXTS_AT_ONCE", 2)
    texts = ["US-led\ttalks, talks", " under us ", "", "两国会谈结束", "café\u00a02024-02-01", "\ud800\n(US)"]
    assert TextIndex(texts).search(query).tolist() == rows


@pytest.mark.parametrize(("language", "word"), [("en", "said"), ("en", "market"), ("zh", "公司")])
def test_a_corpus_in_many_parts_gives_the_texts_of_a_plain_search(language, word, monkeypatch):
    monkeypatch.setattr(text_index, "_TEXTS_AT_ONCE", 7)
    texts = demo_corpus(language).texts
    expected = has_words(pd.Series(texts), word).nonzero()[0].tolist()
    assert 0 < len(expected) < len(texts)
    assert TextIndex(texts).search(word).tolist() == expected
