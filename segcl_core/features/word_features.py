"""The input vector of each word. Whatever is fitted here is fitted on the training texts only."""

import math

import numpy as np
import torch
from scipy.sparse import csr_array, vstack
from sklearn.preprocessing import normalize
from torch import Tensor

from segcl_core.config import Config
from segcl_core.features.batches import GraphStore, batches
from segcl_core.features.importance import Table, fit_importance, term_matrix
from segcl_core.features.node_inputs import Inputs
from segcl_core.features.vocabulary import PIECE, UNKNOWN, Vocabulary
from segcl_core.graph.similarity import Vectors

_PRETRAINED_WEIGHT = 0.45  # against 1 for LSA
_WHITENING = 0.25  # 0 keeps the principal axes' spreads, 1 makes them equal
_INPUT_LENGTH = 4.0  # of a typical word's row, which sets how far a step of the optimiser moves it
_TEXTS_FOR_CONTEXT = 1000  # in a small corpus, a word is in too few texts for their mean to hold on new ones
_MOST_TEXTS = 20_000  # a larger corpus is sampled


def fit_inputs(training: GraphStore, vocabulary: Vocabulary, vectors: Vectors, config: Config) -> Inputs:
    pretrained = normalize(
        vectors.lookup(["" if term.startswith((PIECE, UNKNOWN)) else term for term in vocabulary.idf])
    )
    training = training.usable().sample(_MOST_TEXTS)
    if config.is_paper:
        inputs = paper_inputs(pretrained, np.array([*vocabulary.idf.values()], np.float32), training)
    else:
        inputs = weighted_inputs(pretrained, training, config)
    inputs = inputs._replace(text_centre=_mean_state(training))
    if buckets := len(vocabulary.buckets):  # each gets a random direction, since its words have nothing in common
        directions = normalize(np.random.default_rng(0).standard_normal((buckets, inputs.words.shape[1])))
        inputs.words[-buckets:] = torch.from_numpy(_INPUT_LENGTH * directions)
    return inputs


def paper_inputs(pretrained: Table, idf: Table, training: GraphStore) -> Inputs:
    """Each word's pretrained vector. A large corpus scales it by its IDF, and adds the mean of the word's texts."""
    texts = _text_means(training, len(pretrained))
    frequencies = texts.mean(axis=0)

    def centred(table: Table) -> Table:
        """Minus the mean word, which would be most of what the sigmoids see. A typical row has length 1."""
        table = (table - frequencies @ table) * table.any(axis=1, keepdims=True)
        return table / (math.sqrt(frequencies @ np.square(table).sum(axis=1)) or 1)

    words = centred(pretrained)
    if len(training) >= _TEXTS_FOR_CONTEXT:
        own = centred(pretrained * idf[:, None])
        words = centred(own + centred(normalize(texts.T, norm="l1") @ normalize(texts @ own)))
    return Inputs.of_words(torch.from_numpy(words * math.sqrt(words.shape[1])))  # a typical entry is 1


def joined_inputs(pretrained: Table, training: GraphStore, config: Config) -> Inputs:
    """Join each word's pretrained vector and its LSA vector, and rotate them by PCA.

    Each source is centred and scaled first. All of this is linear, so it also holds for a mean of words.
    """
    texts = _text_means(training, len(pretrained))
    width, frequencies = max(config.dimensions, config.input_dimensions), texts.mean(axis=0)
    texts = normalize(texts)  # so that long texts count as much as short ones
    tables = [pretrained, _lsa(texts, width)]
    views = []
    for table, weight in zip(tables, (_PRETRAINED_WEIGHT, 1), strict=True):
        table -= frequencies @ table
        view = texts @ table
        table *= (scale := weight / _spread(view))
        views.append(view * scale)
    pretrained_axes, lsa_axes = np.split(_principal_axes(np.hstack(views), width), [pretrained.shape[1]])
    words = tables[0] @ pretrained_axes + tables[1] @ lsa_axes
    length = _INPUT_LENGTH / (math.sqrt(frequencies @ np.square(words[:, : config.dimensions]).sum(axis=1)) or 1)
    return Inputs.of_words(torch.from_numpy(words * length))


def weighted_inputs(pretrained: Table, training: GraphStore, config: Config) -> Inputs:
    """The joined inputs, with each word's row scaled by its importance, and with the weights of the roles."""
    role_weights, factors = fit_importance(training, pretrained)
    inputs = joined_inputs(pretrained, training, config)
    words = inputs.words * torch.from_numpy(factors)[:, None]
    return inputs._replace(words=words.half(), role_weights=role_weights.half())


def _text_means(store: GraphStore, terms: int) -> csr_array:
    """For each text, its terms' shares of its weight."""
    shares = [term_matrix(batch, batch.weight, terms) for batch in batches(store, 256, torch.device("cpu"))]
    return normalize(vstack(shares), norm="l1")


def _mean_state(store: GraphStore) -> Tensor:
    """Each node of a text holds the text's state, so its first node is enough."""
    return torch.from_numpy(store.columns["states"][store.starts[:, 0].numpy()]).float().mean(dim=0).half()


def _lsa(texts: csr_array, width: int) -> Table:
    """A row for each term, by a randomised SVD. It orthogonalises only on the texts' side, which is the shorter one.

    That makes it over twice as fast as scikit-learn's `randomized_svd`.
    """
    basis = np.random.default_rng(0).standard_normal((texts.shape[0], min(width + 32, *texts.shape)), np.float32)
    for _ in range(3):
        basis = torch.linalg.qr(torch.from_numpy(texts @ (texts.T @ basis)))[0].contiguous().numpy()
    terms = texts.T @ basis
    return terms @ _principal_axes(terms, min(width, terms.shape[1]), whitening=1)


def _principal_axes(rows: Table, width: int, whitening: float = _WHITENING) -> Table:
    """`width` columns, the most important first. A tiny corpus has few axes, and the rest are zero."""
    variances, axes = (part[..., ::-1] for part in np.linalg.eigh(rows.T @ rows))
    kept = min(width, int((variances > max(1e-5 * variances[0], 1e-9)).sum()))
    return np.pad(axes[:, :kept] / variances[:kept] ** (whitening / 2), ((0, 0), (0, width - kept)))


def _spread(rows: Table) -> float:
    spread = math.sqrt(rows.var(axis=0).sum())
    return spread if spread > 1e-5 else 1
