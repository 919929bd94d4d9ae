"""Run spaCy's `md` models on many sentences at once, with NumPy. The parses are spaCy's own, in half the time.

spaCy computes each word's input again wherever it occurs, and decides for one sentence after another. Here, a word
is looked up once, and all sentences take each step together. The weights are read from the loaded pipeline.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc

from segcl_core.parsing.batched.entities import EntityFinder
from segcl_core.parsing.batched.networks import TokenEncoder
from segcl_core.parsing.batched.trees import TreeFinder
from segcl_core.parsing.batched.word_rules import WordRules


class BatchedPipeline:
    def __init__(self, nlp: Any) -> None:
        tagger, parser, ner = map(nlp.get_pipe, ("tagger", "parser", "ner"))
        self._encoders = TokenEncoder(nlp.get_pipe("tok2vec").model), TokenEncoder(ner.model.layers[0].layers[0])
        self._tagger = tagger.model.get_ref("softmax")
        self._tags = np.array([nlp.vocab.strings.add(label) for label in tagger.labels], np.uint64)
        self._trees, self._entities, self._rules = TreeFinder(parser), EntityFinder(ner), WordRules(nlp)
        self._restore_crossing_arcs = parser.postprocesses[0]

    def __call__(self, docs: Sequence[Doc]) -> Sequence[Doc]:
        """Add tags, trees, parts of speech, lemmas and entities to tokenised texts, in place."""
        if not (lengths := np.array([*map(len, docs)])).any():
            return docs
        words, word_of_token = _distinct_words(docs)
        shared, for_entities = (encoder(words, word_of_token, lengths) for encoder in self._encoders)
        scores = self._tagger.predict(shared)
        tags = self._tags[scores.argmax(axis=1)]
        if docs[0].lang_ == "zh":
            chances = 1 / np.exp(scores - scores.max(axis=1, keepdims=True)).sum(axis=1)
            for doc, own in zip(docs, np.split(chances, lengths.cumsum()), strict=False):
                doc.user_data["confidence"] = [round(chance, 2) for chance in own.tolist()]
        heads, relations = self._trees(shared, lengths, _read(docs, "SENT_START")[:, 0].view(np.int64))
        _write(docs, TAG=tags, HEAD=heads.view(np.uint64), DEP=relations)
        for doc in docs:
            self._restore_crossing_arcs(doc)
        self._rules(docs)
        starts, is_space = (_read(docs, "SENT_START", "IS_SPACE") == 1).T
        marks, labels = self._entities(for_entities, lengths, starts, is_space)
        _write(docs, ENT_IOB=marks, ENT_TYPE=labels)
        return docs


def _distinct_words(docs: Sequence[Doc]) -> tuple[Doc, np.ndarray]:
    """Each word once, and each token's place among them. The networks tell words apart by norm and space too."""
    places: dict[tuple[int, ...], int] = {}
    tokens = [places.setdefault(tuple(key), len(places)) for key in _read(docs, "ORTH", "NORM", "SPACY").tolist()]
    spellings, norms, spaces = zip(*places, strict=True)
    vocab = docs[0].vocab
    words = Doc(vocab, [vocab.strings[spelling] for spelling in spellings], [*map(bool, spaces)])
    return words.from_array(["NORM"], np.array(norms, np.uint64)), np.array(tokens)  # type: ignore[arg-type]


def _read(docs: Sequence[Doc], *attributes: str) -> np.ndarray:
    return np.concatenate([doc.to_array([*attributes]).reshape(-1, len(attributes)) for doc in docs])


def _write(docs: Sequence[Doc], **columns: np.ndarray) -> None:
    rows, start = np.stack([*columns.values()], axis=1), 0
    for doc in docs:
        doc.from_array([*columns], rows[start : (start := start + len(doc))])  # type: ignore[arg-type]
