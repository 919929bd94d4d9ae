"""Whatever the text, the pipeline gives a result."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from segcl_core.export.article_view.content import explorer_content
from segcl_core.export.article_view.view import View
from segcl_core.export.printing import as_json, as_text
from segcl_core.pipeline.article import inspect
from segcl_core.runs.run import built_in_run

PIECES = [
    *["Obama", "Mr", "EU", "he", "it", "said", "not", "bought", "was", "by", "the", "and", "'s", "to", "which"],
    *["公司", "把", "被", "的", "没有", "收购", "他", "说", "北京", "，", "。", "、"],
    *[" ", " ", " ", "\n", ".", ",", "-", '"', "(", ")", "&amp;", "&#0;", "\u3000", "\x85", "İ", "ß", "e\u0301", "😀"],
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).flatmap(
    lambda pieces: st.sampled_from(["".join(pieces), " ".join(pieces)])
)
RUNS = {language: built_in_run(language) for language in ("en", "zh")}


@pytest.mark.parametrize("language", RUNS)
@settings(max_examples=150)
@given(text=TEXTS)
@pytest.mark.slow
def test_every_word_is_in_the_graph_and_the_text_is_shown_unchanged(extraction_of, language, text):
    extraction = extraction_of(text, language)
    inspection = inspect(extraction, RUNS[language].library, RUNS[language].manifest.config)

    words = [token.lemma for sentence in extraction.parse.sentences for token in sentence.tokens if token.is_content]
    assert sorted(word for node in inspection.graph.nodes for word in node.words) == sorted(words)
    content = json.loads(json.dumps(explorer_content(View(inspection, with_context=True)), allow_nan=False))
    assert "".join(piece[0] for piece in content["pieces"]) == text
    assert len(as_json(inspection, True)["events"]) == len(content["blocks"]) <= as_text(inspection).count("\n")
