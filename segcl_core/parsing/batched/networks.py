"""The two networks of a spaCy pipeline: one gives each token a vector, and one scores a parser's next move."""

from typing import Any

import numpy as np
from spacy.tokens import Doc

_ROWS_AT_ONCE = 512  # few enough to stay in the processor's cache


class TokenEncoder:
    """spaCy's tok2vec: a vector for each word, then residual layers that each see a token and its two neighbours."""

    def __init__(self, model: Any) -> None:
        self._embed = model.get_ref("embed")
        layers = [*model.get_ref("encode").walk(order="dfs_pre")]
        maxouts, norms = ([layer for layer in layers if layer.name == name] for name in ("maxout", "layernorm"))
        self._layers = [
            (
                np.ascontiguousarray(maxout.get_param("W").transpose(1, 0, 2)).reshape(-1, maxout.get_dim("nI")),
                maxout.get_param("b").T.reshape(-1, 1),
                norm.get_param("G")[:, None],
                norm.get_param("b")[:, None],
            )
            for maxout, norm in zip(maxouts, norms, strict=True)
        ]

    def __call__(self, words: Doc, word_of_token: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        """(tokens, width). As in spaCy, texts are joined with a zero vector between them for each layer."""
        reach, inputs = len(self._layers), self._embed.predict([words])[0]
        places = np.arange(len(word_of_token)) + reach * np.repeat(np.arange(len(lengths)), lengths)
        joined = np.zeros((places[-1] + 1 + 2 * reach, inputs.shape[1]), np.float32)
        joined[places + reach] = inputs[word_of_token]
        starts = range(0, places[-1] + 1, _ROWS_AT_ONCE)
        return np.concatenate([self._encode(joined[at : at + _ROWS_AT_ONCE + 2 * reach].T).T for at in starts])[places]

    def _encode(self, x: np.ndarray) -> np.ndarray:
        """`x` is (width, tokens). Each layer leaves out the first and the last token, which lack a neighbour."""
        x = np.ascontiguousarray(x)
        for weights, bias, gain, shift in self._layers:
            pieces = weights @ np.concatenate([x[:, :-2], x[:, 1:-1], x[:, 2:]])
            pieces += bias
            y = pieces.reshape(-1, len(x), pieces.shape[1]).max(axis=0)
            y -= y.mean(axis=0)
            y *= (np.einsum("ij,ij->j", y, y) / len(y) + 1e-8) ** -0.5
            y *= gain
            y += shift
            y += x[:, 1:-1]
            x = y
        return x


class MoveScorer:
    """Scores the moves of spaCy's parser or entity recogniser. A state is described by a few of its tokens."""

    def __init__(self, component: Any) -> None:
        projection, lower, upper = (component.model.get_ref(name) for name in ("tok2vec", "lower", "upper"))
        self._projection = projection.layers[-1]
        weights, missing = lower.get_param("W"), lower.get_param("pad")[0]  # (tokens, units, 2, inputs) and (…, 2)
        joined = np.concatenate([weights, missing[..., None]], axis=3).transpose(0, 3, 2, 1)
        self._weights, self._bias = joined.reshape(-1, 2 * weights.shape[1]), lower.get_param("b").T.ravel()
        self._move_weights, self._move_bias = upper.get_param("W").T.copy(), upper.get_param("b")
        names = [component.moves.get_class_name(move) for move in range(component.moves.n_moves)]
        self.kinds = np.array([name[0] for name in names])
        self.labels = np.array([component.vocab.strings.add(name[2:]) for name in names], np.uint64)

    def inputs(self, vectors: np.ndarray) -> np.ndarray:
        """A row for each token. One more row, with a 1 in a column of its own, stands for "no token" (-1)."""
        rows = np.pad(self._projection.predict(vectors), ((0, 1), (0, 1)))
        rows[-1, -1] = 1
        return rows

    def penalties(self, is_allowed: np.ndarray) -> np.ndarray:
        """What `best` adds to the scores: each move's bias, or minus infinity."""
        return np.where(is_allowed, self._move_bias, np.float32(-np.inf))

    def best(self, inputs: np.ndarray, tokens: np.ndarray, penalties: np.ndarray) -> np.ndarray:
        """The best move of each state. `tokens` and `penalties` have a row for each state."""
        pieces = inputs.take(tokens, axis=0).reshape(len(tokens), -1) @ self._weights + self._bias
        units = len(self._move_weights)
        return (np.maximum(pieces[:, :units], pieces[:, units:]) @ self._move_weights + penalties).argmax(axis=1)
