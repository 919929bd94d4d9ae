"""spaCy's analysis of English or Chinese, in the neutral form."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from threading import Lock

import spacy
from spacy.tokens import Doc
from spacy.tokens import Span as SpacySpan

from segcl_core.parsing.document import Language, Sentence, Span, Token
from segcl_core.parsing.segments import Segment


class SpacyBackend:
    def __init__(self, language: Language, model: Path) -> None:
        self._language = language
        self._nlp = spacy.load(model)
        self._lock = Lock()  # the app's visitors share one pipeline
        self.description = f"spaCy {language}_{self._nlp.meta['name']} {self._nlp.meta['version']}"

    def parse(self, segments: Sequence[Segment]) -> list[list[Sentence]]:
        """The sentences of each segment."""
        with self._lock:
            docs = self._nlp.pipe(map(self._tokenise, segments), batch_size=128)
            return [
                [self._convert(sentence, segment) for sentence in doc.sents]
                for doc, segment in zip(docs, segments, strict=True)
            ]

    def _tokenise(self, segment: Segment) -> Doc:
        """Left alone, the parsers also end sentences at commas and colons; allow it only after a full stop."""
        doc = self._nlp.make_doc(segment.as_english() if self._language == "en" else segment.as_chinese())
        for token in doc[1:]:
            if self._language == "zh" or not doc[token.i - 1].text.endswith((".", "!", "?", '"')):
                token.is_sent_start = False
        return doc

    def _convert(self, sentence: SpacySpan, segment: Segment) -> Sentence:
        first = sentence.start
        tokens = tuple(
            Token(
                index=token.i - first,
                text=segment.text[token.idx : token.idx + len(token)],
                start=segment.spans[token.idx][0],
                end=segment.spans[token.idx + len(token) - 1][1],
                space=bool(token.whitespace_),
                lemma=(token.lemma_ or token.text).lower(),
                pos=token.pos_,
                tag=token.tag_,
                head=token.head.i - first,
                relation=token.dep_,
                is_stop=token.is_stop,
            )
            for token in sentence
        )
        entities = tuple(Span(entity.start - first, entity.end - first, entity.label_) for entity in sentence.ents)
        return Sentence(tokens, "spacy-en" if self._language == "en" else "spacy-zh", entities, part=segment.part)


@cache
def load_spacy(language: Language, model: Path) -> SpacyBackend:
    return SpacyBackend(language, model)
