"""Parse English or Chinese with spaCy, and convert its output into `Sentence` objects."""

import re
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from threading import Lock

import spacy
from spacy.tokens import Doc
from spacy.tokens import Span as SpacySpan
from spacy.tokens import Token as SpacyToken
from thinc.api import use_ops

from segcl_core.parsing.document import Sentence, Span, Token
from segcl_core.parsing.headlines import Dictionary, reread, sentence_case
from segcl_core.parsing.segments import Segment
from segcl_core.support.languages import Language

# The English models were trained with these prefixes attached; the tokeniser would split "re-elected" in three.
_PREFIXED = re.compile(r"(?:re|co|pre|non|anti|un|de|ex|mis|vice|e)-[a-z]+$", re.IGNORECASE)
# The segmenter often gives the first character of these verbs to a name before it: 李红听/说.
_AFTER_NAME = re.compile("听[说到见]|看[到见]|得知|获悉|发现|认为|知道|担心|觉得")


class SpacyBackend:
    def __init__(self, language: Language, model: Path) -> None:
        self._language = language
        with use_ops("numpy", use_blis=False):  # NumPy multiplies matrices up to three times as fast as spaCy's BLIS
            self._nlp = spacy.load(model)
        if language == "en":
            self._nlp.tokenizer.token_match = _PREFIXED.match  # type: ignore[union-attr]
        self._lock = Lock()  # the app's visitors share one pipeline
        self.description = describe_spacy(language, model)

    def parse(self, segments: Sequence[Segment]) -> list[list[Sentence]]:
        """The sentences of each segment."""
        with self._lock:
            docs = self._nlp.pipe(map(self._tokenise, segments), batch_size=256)
            return [
                [self._convert(sentence, segment) for sentence in self._reread(doc, segment).sents]
                for doc, segment in zip(docs, segments, strict=True)
            ]

    def _tokenise(self, segment: Segment) -> Doc:
        """Let a sentence start only after a full stop. By default, spaCy also ends sentences at commas and colons."""
        if self._language == "en":
            doc = self._nlp.make_doc(sentence_case(segment.as_english(), self._dictionary))
        else:
            doc = self._with_whole_verbs(self._nlp.make_doc(segment.as_chinese()))
        for token in doc[1:]:
            if self._language == "zh" or not doc[token.i - 1].text.endswith((".", "!", "?", '"')):
                token.is_sent_start = False
        return doc

    def _reread(self, doc: Doc, segment: Segment) -> Doc:
        is_english_headline = self._language == "en" and segment.part == "headline"
        return reread(doc, self._nlp, self._dictionary) if is_english_headline else doc

    @cached_property
    def _dictionary(self) -> Dictionary:
        return Dictionary.of(self._nlp)

    def _with_whole_verbs(self, doc: Doc) -> Doc:
        words = [token.text for token in doc]
        for token in doc[:-1]:
            verb = token.text[-1] + words[token.i + 1]
            if _AFTER_NAME.fullmatch(verb) and len(words[token.i]) > 1 and token.is_oov and not token.whitespace_:
                words[token.i : token.i + 2] = words[token.i][:-1], verb
        if words == [token.text for token in doc]:
            return doc
        return Doc(doc.vocab, words, [bool(token.whitespace_) for token in doc])

    def _lemma(self, token: SpacyToken) -> str:
        """Correct the lemma of a verb with a prefix. spaCy's dictionary lacks these verbs, so it gives "re-electe"."""
        lemma = (token.lemma_ or token.text).lower()
        if self._language == "en" and lemma.endswith("e") and token.pos_ == "VERB" and _PREFIXED.match(lemma):
            stem = lemma.partition("-")[2]
            return lemma if stem in self._dictionary.common else lemma[:-1]
        return lemma

    def _pos(self, token: SpacyToken) -> str:
        """A Chinese "verb" that has no word vector is nearly always part of a name."""
        return "PROPN" if self._language == "zh" and token.pos_ == "VERB" and token.is_oov else token.pos_

    def _convert(self, sentence: SpacySpan, segment: Segment) -> Sentence:
        first = sentence.start
        tokens = tuple(
            Token(
                index=token.i - first,
                text=segment.text[token.idx : token.idx + len(token)],
                start=segment.spans[token.idx][0],
                end=segment.spans[token.idx + len(token) - 1][1],
                space=bool(token.whitespace_),
                lemma=self._lemma(token),
                pos=self._pos(token),
                tag=token.tag_,
                head=token.head.i - first,
                relation=token.dep_,
                is_stop=token.is_stop,
            )
            for token in sentence
        )
        entities = tuple(Span(entity.start - first, entity.end - first, entity.label_) for entity in sentence.ents)
        return Sentence(tokens, "spacy-en" if self._language == "en" else "spacy-zh", entities, part=segment.part)


def describe_spacy(language: Language, model: Path) -> str:
    meta = spacy.util.load_meta(model / "meta.json")
    return f"spaCy {language}_{meta['name']} {meta['version']}"


load_spacy = cache(SpacyBackend)
