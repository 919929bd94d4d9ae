"""Parse English or Chinese with spaCy, and convert its output into `Sentence` objects."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from pathlib import Path
from threading import Lock

import numpy as np
import spacy
from spacy.tokens import Doc
from spacy.tokens import Token as SpacyToken
from thinc.api import use_ops
from thinc.compat import has_cupy_gpu, has_torch_mps_gpu

from segcl_core.parsing.batched import BatchedPipeline
from segcl_core.parsing.batched.segmenter import Segmenter
from segcl_core.parsing.document import Scheme, Sentence, Span, Token
from segcl_core.parsing.headlines import Dictionary, reread, sentence_case
from segcl_core.parsing.languages import HAN
from segcl_core.parsing.models import Model, describe_spacy, is_usual
from segcl_core.parsing.segments import Segment
from segcl_core.parsing.transformer import WITHOUT_DROPOUT, annotate_on_cpu, annotate_on_gpu
from segcl_core.support.chunks import by_size

# The English models were trained with these prefixes attached; the tokeniser would split "re-elected" in three.
_PREFIXED = re.compile(r"(?:re|co|pre|non|anti|un|de|ex|mis|vice|e)-[a-z]+$", re.IGNORECASE)
_WORD_END = re.compile(f"(?![上下里后在和及的元]){HAN.pattern}")  # a character that seldom stands alone
_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:[.:]\d+)*[%％]?")
_CHARACTERS_AT_ONCE = 60_000  # bounds the memory
_LOADING = Lock()


class SpacyBackend:
    def __init__(self, model: Model, folder: Path) -> None:
        self._language = language = "zh" if model == "zh" else "en"
        gpu = model == "accurate" and ("cupy" if has_cupy_gpu else "mps" if has_torch_mps_gpu else "")
        # NumPy multiplies matrices up to three times as fast as spaCy's BLIS.
        self._on_device = partial(use_ops, gpu) if gpu else partial(use_ops, "numpy", use_blis=False)
        unread = ["strings", "senter"]  # they load slowly
        with self._on_device():
            self._nlp = spacy.load(folder, exclude=unread, config=WITHOUT_DROPOUT if model == "accurate" else {})
        if language == "en":
            self._nlp.tokenizer.token_match = _PREFIXED.match  # type: ignore[union-attr]
        self._annotate: Callable[[Sequence[Doc]], Iterable[Doc]] = partial(self._nlp.pipe, batch_size=256)
        self._tokenise: Callable[[Sequence[str]], Iterable[Doc]] = partial(map, self._nlp.make_doc)
        if model == "accurate":
            self._annotate = partial(annotate_on_gpu if gpu else annotate_on_cpu, self._nlp)
        elif is_usual(folder):  # another model may have other layers or rules, or a user's dictionary
            self._annotate = BatchedPipeline(self._nlp)
            self._tokenise = Segmenter(self._nlp) if language == "zh" else self._tokenise
        self._lock = Lock()  # the app's visitors share one pipeline
        self.description = describe_spacy(model, folder)

    def parse(self, segments: Sequence[Segment]) -> list[list[Sentence]]:
        """The sentences of each segment."""
        with self._lock, self._on_device():
            return [
                self._convert(self._reread(doc, segment), segment)
                for some in by_size(segments, lambda segment: len(segment.text), _CHARACTERS_AT_ONCE)
                for doc, segment in zip(self._annotate(self._docs(some)), some, strict=True)
            ]

    def _docs(self, segments: Sequence[Segment]) -> list[Doc]:
        """Let a sentence start only after a full stop. By default, spaCy also ends sentences at commas and colons."""
        if self._language == "en":
            docs = [*self._tokenise([sentence_case(segment.as_english(), self._dictionary) for segment in segments])]
        else:
            docs = [*map(self._with_whole_words, self._tokenise([segment.as_chinese() for segment in segments]))]
        for doc in filter(len, docs):
            stops = [self._language == "en" and token.text.endswith((".", "!", "?", '"')) for token in doc[:-1]]
            doc.from_array(["SENT_START"], (np.array([2, *stops]) - 1).view(np.uint64))  # 1 must, 0 may, -1 may not
        return docs

    def _reread(self, doc: Doc, segment: Segment) -> Doc:
        is_english_headline = self._language == "en" and segment.part == "headline"
        return reread(doc, self._nlp, self._dictionary) if is_english_headline else doc

    @cached_property
    def _dictionary(self) -> Dictionary:
        return Dictionary.of(self._nlp)

    def _with_whole_words(self, doc: Doc) -> Doc:
        """Mend the segmenter's cuts inside a number (1/,/200), and inside a word that follows a name (李红听/说)."""
        text, known = doc.text, doc.vocab.has_vector
        cuts = {token.idx for token in doc}
        for token in doc[:-1]:
            after = token.nbor()
            is_unknown = len(token) > 1 and token.is_oov and not token.whitespace_ and not token.text[0].isdigit()
            if is_unknown and _WORD_END.fullmatch(after.text) and known(token.text[-1] + after.text):
                cuts ^= {after.idx - 1, after.idx}
        cuts -= {i for number in _NUMBER.finditer(text) for i in range(number.start() + 1, number.end())}
        if cuts == {token.idx for token in doc}:
            return doc
        pieces = [text[start:stop] for start, stop in pairwise([*sorted(cuts), len(text)])]
        return Doc(
            doc.vocab, [piece.rstrip() or piece for piece in pieces], [piece[1:].endswith(" ") for piece in pieces]
        )

    def _lemma(self, lemma: str, pos: str) -> str:
        """Correct the lemma of a verb with a prefix. spaCy's dictionary lacks these verbs, so it gives "re-electe"."""
        if self._language == "en" and pos == "VERB" and lemma.endswith("e") and _PREFIXED.match(lemma):
            stem = lemma.partition("-")[2]
            return lemma if stem in self._dictionary.common else lemma[:-1]
        return lemma

    def _pos(self, token: SpacyToken) -> str:
        """A Chinese "verb" that has no word vector is nearly always part of a name."""
        pos = token.pos_
        return "PROPN" if self._language == "zh" and pos == "VERB" and token.is_oov else pos

    def _convert(self, doc: Doc, segment: Segment) -> list[Sentence]:
        scheme: Scheme = "spacy-en" if self._language == "en" else "spacy-zh"
        entities, sentences = doc.ents, []
        for sentence in doc.sents:
            first = sentence.start
            inside = (entity for entity in entities if first <= entity.start and entity.end <= sentence.end)
            tokens = tuple(self._token(token, first, segment) for token in sentence)
            spans = tuple(Span(entity.start - first, entity.end - first, entity.label_) for entity in inside)
            sentences.append(Sentence(tokens, scheme, spans, part=segment.part))
        return sentences

    def _token(self, token: SpacyToken, first: int, segment: Segment) -> Token:
        start, stop, pos = token.idx, token.idx + len(token), self._pos(token)
        return Token(
            index=token.i - first,
            text=segment.text[start:stop],
            start=segment.spans[start][0],
            end=segment.spans[stop - 1][1],
            space=bool(token.whitespace_),
            lemma=self._lemma((token.lemma_ or token.text).lower(), pos),
            pos=pos,
            tag=token.tag_,
            head=token.head.i - first,
            relation=token.dep_,
            is_stop=token.is_stop,
            confidence=chances[token.i] if (chances := token.doc.user_data.get("confidence")) else 1,
        )


def load_spacy(model: Model, folder: Path) -> SpacyBackend:
    with _LOADING:  # two visitors must not each load 500 MB
        return _loaded(model, folder, describe_spacy(model, folder))


@lru_cache(maxsize=4)
def _loaded(model: Model, folder: Path, description: str) -> SpacyBackend:
    """A model that has changed in place has another description, and is loaded again."""
    return SpacyBackend(model, folder)
