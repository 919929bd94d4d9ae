"""Cut Chinese into words with the weights of pkuseg, which spaCy's model uses. It is a CRF that tags characters."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy.util import get_words_and_spaces

_WORD_LENGTHS = range(2, 7)
_CLASSES = {"0": "**Num", "Ａ": "**Letter"}  # one character stands for its class here; the features name the class
_GAP = " "  # between two runs of characters; no feature contains it


class Segmenter:
    def __init__(self, nlp: Any) -> None:
        pkuseg, self._vocab = nlp.tokenizer.pkuseg_seg, nlp.vocab
        extractor, tags = pkuseg.feature_extractor, pkuseg.model.n_tag
        self._features, self._join_known_words = extractor.feature_to_idx, pkuseg.postprocesser
        weights = pkuseg.model.w.reshape(-1, tags)
        self._weights, self._transitions = weights[:-tags], weights[-tags:].T  # the latter is (tag, next tag)
        self._begins_word = np.array(["B" in pkuseg.idx_to_tag[tag] for tag in range(tags)])
        classes = dict.fromkeys(extractor.num, "0") | dict.fromkeys(extractor.letter, "Ａ")
        self._normal = str.maketrans(classes) | extractor.keywords_translate_table
        self._words = ["**noWord", *extractor.unigram]
        self._word_numbers = {
            word.replace(_CLASSES["0"], "0").replace(_CLASSES["Ａ"], "Ａ"): number
            for number, word in enumerate(self._words[1:], start=1)
        }

    def __call__(self, texts: Sequence[str]) -> list[Doc]:
        runs = [text.split() for text in texts]
        lengths = np.array([len(run) for of_text in runs for run in of_text], int)
        joined = _GAP * 2 + "".join(run + _GAP * 2 for of_text in runs for run in of_text)
        starts = (lengths + 2).cumsum() - lengths
        begins = self._begins_word[self._best_tags(self._scores(joined.translate(self._normal)), starts, lengths)]
        begins[starts] = True
        places = zip(starts.tolist(), (starts + lengths).tolist(), strict=True)

        def next_run() -> list[str]:
            start, stop = next(places)
            cuts = [*(begins[start:stop].nonzero()[0] + start).tolist(), stop]
            return self._join_known_words([joined[a:b] for a, b in pairwise(cuts)])

        return [
            Doc(self._vocab, *get_words_and_spaces([word for _ in of_text for word in next_run()], text))
            for text, of_text in zip(texts, runs, strict=True)
        ]

    def _scores(self, text: str) -> np.ndarray:
        """(characters, tags): the sum of the weights of each character's features."""
        scores = np.tile(self._weights[0], (len(text), 1))
        distinct, characters = np.unique(np.fromiter(map(ord, text), int, len(text)), return_inverse=True)
        names = [_CLASSES.get(character, character) for character in map(chr, distinct.tolist())]

        def add(keys: np.ndarray, places: np.ndarray, name: Callable[[int], str], shifts: dict[str, int]) -> None:
            """The feature `prefix + name(key)` belongs to the character at `place + shift`."""
            keys, rows = np.unique(keys, return_inverse=True)
            named = [*map(name, keys.tolist())]
            for prefix, shift in shifts.items():
                found = np.array([self._features.get(prefix + each, 0) for each in named], int)[rows]
                weights, at = self._weights[found[found > 0]], places[found > 0] + shift
                for tag, column in enumerate(weights.T):
                    scores[:, tag] += np.bincount(at, column, len(text))

        def pair_of(parts: Sequence[str], link: str) -> Callable[[int], str]:
            return lambda key: parts[key // len(parts)] + link + parts[key % len(parts)]

        everywhere = np.arange(len(text))
        add(characters, everywhere, names.__getitem__, {"c.": 0, "c-1.": 1, "c-2.": 2, "c1.": -1, "c2.": -2})
        pairs = characters[:-1] * len(names) + characters[1:]
        add(pairs, everywhere[:-1], pair_of(names, "."), {"cc1.": 0, "c-1c.": 1, "c-2c-1.": 2})

        after = np.array(
            [[self._word_numbers.get(text[i : i + n], 0) for i in range(len(text))] for n in _WORD_LENGTHS]
        )
        before = np.array([np.roll(row, length) for row, length in zip(after, _WORD_LENGTHS, strict=True)])
        for words, shifts in ((after, {"w1.": 0}), (before, {"w-1.": -1})):  # the known words on each side of a place
            add(words[words > 0], words.nonzero()[1], self._words.__getitem__, shifts)
        pairs = before[:, None] * len(self._words) + after[None]
        add(pairs[pairs > 0], pairs.nonzero()[2], pair_of(self._words, "*"), {"ww.l.": 0, "ww.r.": -1})
        return scores

    def _best_tags(self, scores: np.ndarray, starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        """The Viterbi algorithm, from the end of each run of characters to its start."""
        best_next, tags = np.zeros(scores.shape, int), np.zeros(len(scores), int)
        steps = [starts[lengths > step + 1] + step for step in range(lengths.max(initial=1) - 1)]
        for places in reversed(steps):
            paths = self._transitions + scores[places + 1, None]
            best_next[places] = paths.argmax(axis=2)
            scores[places] += paths.max(axis=2)
        tags[starts] = scores[starts].argmax(axis=1)
        for places in steps:
            tags[places + 1] = best_next[places, tags[places]]
        return tags
