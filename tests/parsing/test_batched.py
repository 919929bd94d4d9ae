"""The batched pipeline gives what spaCy's own gives."""

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from segcl_core.corpus.samples import demo_corpus, sample_articles
from segcl_core.parsing import spacy_backend
from segcl_core.parsing.batched import BatchedPipeline, word_rules
from segcl_core.parsing.batched.segmenter import Segmenter
from segcl_core.parsing.languages import HAN
from segcl_core.parsing.models import ensure_model
from segcl_core.parsing.segments import split_segments

ODD = {
    "en": ["", "Go", "There is no way. I'm gonna go, ain't I? Let's see.", "a  b\n\nNew  York", "Paris, " * 200],
    "zh": ["", "好", " 2024年１月ＧＤＰ增长5.2%， 即**三万亿-元。 ", "iPhone 15 Pro发布😀。他来了。", "北京、" * 200],
}


@pytest.fixture(scope="module")
def models():
    return {language: spacy.load(ensure_model(language)) for language in ODD}


def texts_in(language):
    samples = [text for text in sample_articles().values() if bool(HAN.search(text)) == (language == "zh")]
    return [*ODD[language], *samples, *demo_corpus(language).texts[:40]]


def annotations(docs):
    return [
        [(t.text, t.tag_, t.pos_, t.lemma_, t.head.i, t.dep_, t.is_sent_start, t.ent_iob_, t.ent_type_) for t in doc]
        for doc in docs
    ]


@pytest.mark.parametrize("language", ODD)
@pytest.mark.slow
def test_tags_trees_lemmas_and_entities_are_spacys(models, language, monkeypatch):
    nlp, texts = models[language], texts_in(language)
    expected, pipeline = annotations(nlp.pipe(texts)), BatchedPipeline(nlp)
    assert annotations(pipeline([*map(nlp.make_doc, texts)])) == expected
    monkeypatch.setattr(word_rules, "_MOST_KEPT", 50)
    assert [annotations(pipeline([nlp.make_doc(text)]))[0] for text in texts[:8]] == expected[:8]


def words(docs):
    return [[token.text_with_ws for token in doc] for doc in docs]


def test_chinese_is_cut_as_pkuseg_cuts_it(models):
    nlp, segmenter = models["zh"], Segmenter(models["zh"])
    assert words(segmenter(texts_in("zh"))) == words(map(nlp.make_doc, texts_in("zh")))

    @given(st.lists(st.text("中国人民银行一二十万0９Ａａb*&.-，。 \n\u3000😀", max_size=20), max_size=4))
    def check(texts):
        assert words(segmenter(texts)) == words(map(nlp.make_doc, texts))

    check()


@pytest.mark.parametrize("language", ODD)
@pytest.mark.slow
def test_another_model_is_run_by_spacy_with_the_same_result(language, monkeypatch):
    assert spacy_backend.is_usual(ensure_model(language))
    segments = [segment for text in texts_in(language) for segment in split_segments(text, lambda *_: False)]
    batched = spacy_backend.load_spacy(language, ensure_model(language)).parse(segments)
    monkeypatch.setattr(spacy_backend, "is_usual", lambda _: False)
    monkeypatch.setattr(spacy_backend, "BatchedPipeline", None)
    own = spacy_backend.SpacyBackend(language, ensure_model(language)).parse(segments)
    for theirs, ours in zip(own, batched, strict=True):  # spaCy gives no confidence
        assert theirs == [replace(s, tokens=tuple(replace(t, confidence=1) for t in s.tokens)) for s in ours]
