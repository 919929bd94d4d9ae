"""Parts of speech and lemmas. spaCy's rules give them, once for each word with a given tag and relation."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.matcher import Matcher
from spacy.tokens import Doc

_READ: list[int | str] = ["ORTH", "TAG", "DEP"]
_WRITTEN: list[int | str] = ["TAG", "DEP", "POS", "LEMMA"]
_MOST_KEPT = 100_000


class WordRules:
    def __init__(self, nlp: Any) -> None:
        self._vocab = nlp.vocab
        self._components = [nlp.get_pipe(name) for name in ("attribute_ruler", "lemmatizer") if nlp.has_pipe(name)]
        if nlp.has_pipe("lemmatizer"):  # it searches these lists for each form that it tries
            index = nlp.get_pipe("lemmatizer").lookups.get_table("lemma_index")
            index.update({kind: frozenset(words) for kind, words in index.items()})
        patterns = [pattern for rule in self._components[0].patterns for pattern in rule["patterns"]]
        self._phrase_starts = Matcher(nlp.vocab)  # of the rules for several words, such as "gon na" and "there is"
        self._phrase_starts.add("start", [pattern[:1] for pattern in patterns if len(pattern) > 1])
        self._results: dict[tuple[int, ...], list[int] | None] = {}  # None for a word that may start such a phrase

    def __call__(self, docs: Sequence[Doc]) -> None:
        if len(self._results) > _MOST_KEPT:
            self._results.clear()
        keys = [[*map(tuple, doc.to_array(_READ).tolist())] for doc in docs]
        self._learn([*{key for of_doc in keys for key in of_doc if key not in self._results}])
        for doc, of_doc in zip(docs, keys, strict=True):
            results = [self._results[key] for key in of_doc]
            if None in results:
                self._run(doc)
            elif results:
                doc.from_array(_WRITTEN, np.array(results, np.uint64))  # type: ignore[arg-type]

    def _learn(self, keys: list[tuple[int, ...]]) -> None:
        if keys and len(self._phrase_starts):
            self._results |= {keys[start]: None for _, start, _ in self._phrase_starts(self._doc(keys))}
        if keys := [key for key in keys if key not in self._results]:
            self._results.update(zip(keys, self._run(self._doc(keys)).to_array(_WRITTEN).tolist(), strict=True))

    def _doc(self, keys: list[tuple[int, ...]]) -> Doc:
        doc = Doc(self._vocab, [self._vocab.strings[key[0]] for key in keys])
        return doc.from_array(_READ[1:], np.array(keys, np.uint64)[:, 1:])  # type: ignore[arg-type]

    def _run(self, doc: Doc) -> Doc:
        for component in self._components:
            doc = component(doc)
        return doc
