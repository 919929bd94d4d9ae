"""`SEGCL`, the model as a scikit-learn transformer."""

import warnings
from dataclasses import asdict, fields
from inspect import Parameter, Signature
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.exceptions import NotFittedError
from sklearn.utils import Tags, TransformerTags

from segcl_core.config import PRESETS, SETTINGS, Config, check_names
from segcl_core.corpus import Corpus, Document
from segcl_core.corpus.checks import other_language_notes, unreadable_notes
from segcl_core.corpus.given import Texts, as_texts
from segcl_core.errors import DownloadNeededError, SEGCLError
from segcl_core.features.batches import GraphStore
from segcl_core.jobs.train_run import zero_rows_note
from segcl_core.methods.recipes import LEARNING_RATE, OWN, Recipe
from segcl_core.pipeline.model import Model
from segcl_core.pipeline.preparation import prepare
from segcl_core.runs.run import Run, new_run
from segcl_core.runs.saving import load_model, save_model
from segcl_core.support.devices import choose_device
from segcl_core.support.progress_bars import showing_progress

_PARTS = tuple(part.name for part in fields(Recipe))
_PARAMETERS = (*SETTINGS, *_PARTS, "verbose", "cache")


class _NotFittedError(SEGCLError, NotFittedError):
    pass


class SEGCL(TransformerMixin, BaseEstimator):
    """Learn text embeddings without labels, by contrast within each text's graph of events.

    >>> model = SEGCL(eta=0.5, epochs=10).fit(training_texts)
    >>> model.transform(["Acme bought Beta."]).shape

    `preset` is "default", "contextual" or "paper". The other keywords are the settings in docs/reference.md, `verbose`,
    `cache`, and the lab's parts in docs/python.md: `views`, `objective`, `encoder` and `level`.
    """

    _model: Model | None = None

    def __init__(self, preset: str = "default", **settings: Any) -> None:
        self.set_params(preset=preset, **settings)

    def __getattr__(self, name: str) -> Any:
        """Only the given parameters are stored, so that the others follow a change of the preset."""
        if name not in _PARAMETERS:
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return self.get_params()[name]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Every parameter, with the value that `fit` will use."""
        return _usual(self._given) | self._given

    def set_params(self, **parameters: Any) -> Self:
        """The values are checked by `fit`, so that a search can go on after a bad one."""
        check_names(parameters.keys() - set(_PARAMETERS))
        self.__dict__.update(parameters)
        return self

    def fit(self, X: Texts, y: Any = None) -> Self:
        """Mine the patterns, fit the vocabulary and train the encoder, all on these texts alone. `y` is not used."""
        self._fit(as_texts(X))
        return self

    def transform(self, X: Texts) -> NDArray[np.float32]:
        """A row for each text, in order. A text without a known word gets zeros, and a warning."""
        model, texts = self._fitted(), as_texts(X)
        _warn(*_language_notes(texts, model.config))
        with showing_progress(self.verbose) as progress:
            return _with_warnings(model.transform(texts, progress, cached=bool(self.cache)), texts)

    def fit_transform(self, X: Texts, y: Any = None) -> NDArray[np.float32]:
        """`fit`, then `transform`, reading the texts only once."""
        graphs = self._fit(texts := as_texts(X))
        return _with_warnings(self._fitted().embed(graphs), texts)

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        return np.array([f"segcl{i}" for i in range(self._fitted().encoder.width)], dtype=object)

    @property
    def history_(self) -> list[dict[str, float]]:
        """For each training step: `epoch`; the losses `event`, `structure`, `upper` and `total`; and `active`.

        With the lab's parts, only `epoch` and `total`.
        """
        return self._fitted().history

    def save(self, folder: str | PathLike[str], *, overwrite: bool = False) -> None:
        """Write a run, which `load` and `segcl embed` read. An earlier run is replaced only with `overwrite`."""
        if self._fitted().method.get("encoder") == OWN:
            raise SEGCLError("A run holds no code, so it cannot hold an encoder of your own. Pickle the model instead.")
        with new_run(Path(folder), overwrite) as scratch:
            save_model(self._fitted(), scratch)

    @classmethod
    def load(cls, folder: str | PathLike[str], *, device: str = "auto", allow_download: bool = False) -> Self:
        """Open a run from `save`, `segcl train` or the app, wherever it was trained.

        A sentence encoder other than the usual ones is downloaded only with `allow_download`.
        """
        run = Run(Path(folder))
        try:
            model = load_model(run, device, allow_download)
        except DownloadNeededError as error:
            raise SEGCLError(f"{error} To download it from the Hugging Face hub, pass allow_download=True.") from error
        _warn(*run.change_notes())
        parts = vars(Recipe.stored(model.method)) if model.method else {}
        usual = _usual({"preset": model.config.preset, **parts})
        changed = {name: value for name, value in asdict(model.config).items() if value != usual[name]}
        estimator = cls(**changed, **parts)
        estimator._model = model
        return estimator

    def __repr__(self, N_CHAR_MAX: int = 700) -> str:
        given = {name: value for name, value in self._given.items() if value not in (None, "default")}
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in given.items())})"

    def __sklearn_clone__(self) -> Self:
        clone = object.__new__(type(self))
        clone.__dict__.update({name: value for name, value in vars(self).items() if name != "_model"})
        if output := vars(self).get("_sklearn_output_config"):
            clone._sklearn_output_config = dict(output)
        return clone

    def __sklearn_is_fitted__(self) -> bool:
        return self._model is not None

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        tags.transformer_tags = TransformerTags(preserves_dtype=["float32"])
        return tags

    @property
    def _given(self) -> dict[str, Any]:
        return {name: vars(self)[name] for name in _PARAMETERS if name in vars(self)}

    def _fit(self, texts: list[str]) -> GraphStore:
        config, recipe = _checked(self.get_params())
        choose_device(config.device)
        with showing_progress(self.verbose) as progress:
            prepared = prepare(texts, range(len(texts)), config, progress, cached=bool(self.cache))
            _warn(*_language_notes(texts, prepared.config))
            model = Model.untrained(prepared, recipe)
            model.train(prepared.graphs, progress)
        self._model = model
        return prepared.graphs

    def _fitted(self) -> Model:
        if self._model is None:
            raise _NotFittedError("This model has not been fitted. Call fit(texts), or SEGCL.load(folder).")
        return self._model


def _usual(given: dict[str, Any]) -> dict[str, Any]:
    """The value of each parameter that is not given."""
    usual = asdict(Config()) | PRESETS.get(str(given["preset"]), {}) | dict.fromkeys((*_PARTS, "verbose", "cache"))
    return usual | ({"learning_rate": LEARNING_RATE} if any(given.get(name) is not None for name in _PARTS) else {})


def _checked(parameters: dict[str, Any]) -> tuple[Config, Recipe | None]:
    config = Config(**{name: parameters[name] for name in SETTINGS})
    if parts := {name: parameters[name] for name in _PARTS if parameters[name] is not None}:
        return config, Recipe(**parts)
    config.check_trainable()
    return config, None


def _language_notes(texts: list[str], config: Config) -> list[str]:
    return [*other_language_notes(_numbered(texts), config.language), *unreadable_notes(_numbered(texts))]


def _numbered(texts: list[str]) -> tuple[Document, ...]:
    return tuple(Document(*row) for row in enumerate(texts))


def _with_warnings(embeddings: NDArray[np.float32], texts: list[str]) -> NDArray[np.float32]:
    if not texts:
        _warn("No text was given, so the result has no rows.")
    if empty_rows := np.flatnonzero(~embeddings.any(axis=1)).tolist():
        _warn(zero_rows_note(Corpus("", _numbered(texts)), empty_rows))
    return embeddings


def _warn(*notes: str) -> None:
    for note in notes:
        warnings.warn(note[:], stacklevel=3)  # a plain str, which any tool can pass on


# help() shows the signature, and a pipeline leaves its defaults out when it prints itself.
SEGCL.__init__.__signature__ = Signature(  # type: ignore[attr-defined]
    [
        Parameter("self", Parameter.POSITIONAL_ONLY),
        Parameter("preset", Parameter.POSITIONAL_OR_KEYWORD, default="default"),
        *(Parameter(name, Parameter.KEYWORD_ONLY, default=getattr(Config, name, None)) for name in _PARAMETERS[1:]),
    ]
)
