"""The methods that a benchmark can run, and their grids. This imports no library, so a page can list them at once."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from segcl_core.errors import SEGCLError
from segcl_core.translation import N_

Settings = dict[str, Any]

USUAL_BERT = {"en": "google-bert/bert-base-uncased", "zh": "google-bert/bert-base-chinese"}
BLENDED = N_("{phrase} + related texts")
REFERENCE = N_("SE-GCL, default")  # of the paired test


@dataclass(frozen=True)
class Entry:
    source: str  # its file in `rivals`, and the function there that gives its `Outcome`
    name: str  # of its row
    grid: tuple[Settings, ...] = ({},)  # the first is used where there are too few texts for a search
    preset: str = ""  # whose graphs it reads; empty if it needs no parse
    sees_labels: bool = False  # while it learns its vectors; otherwise only the final classifier sees them
    sees_test_texts: bool = False
    is_seeded: bool = True
    is_slow: bool = False  # on a CPU it runs only when it is named

    def function(self, name: str = "") -> Callable[..., Any]:
        """The method's own, or another of its file. It takes a `Problem`, a `Config` and the method's settings."""
        file, own = self.source.split(".")
        return getattr(import_module(f"segcl_core.evaluation.rivals.{file}"), name or own)


@dataclass(frozen=True)
class BertOptions:
    model: str = "auto"  # a hub name or a folder
    epochs: int = 3
    pieces: int = 128  # read of each text

    def __post_init__(self) -> None:
        if not self.model.strip() or not 1 <= self.epochs <= 100 or not 8 <= self.pieces <= 8192:
            raise SEGCLError(
                N_(
                    "BERT needs a model, 1 to 100 epochs, and 8 to 8192 word pieces; "
                    "got '{model}', {epochs} and {pieces}."
                ).format(**vars(self))
            )


def _grid(name: str, *values: float) -> tuple[Settings, ...]:
    return tuple({name: value} for value in values)


_GRAPH_RATES = _grid("learning_rate", 0.001, 0.0003, 0.003)
_WORD_GRAPH_RATES = _grid("learning_rate", 0.003, 0.001, 0.01)
_FASTTEXT = tuple({"learning_rate": rate, "ngrams": ngrams} for rate, ngrams in ((1.0, 2), (1.0, 1), (0.3, 1)))

METHODS = {
    "tfidf-lr": Entry("words.tfidf_lr", "TF-IDF + LR", _grid("c", 5, 50, 500), is_seeded=False),
    "tfidf-svm": Entry("words.tfidf_svm", "TF-IDF + SVM", _grid("c", 1, 0.3, 3), is_seeded=False),
    "lsa": Entry("words.lsa", "LSA", _grid("dimensions", 256, 128, 512), is_seeded=False),
    "mean": Entry("segcl.mean_inputs", N_("Mean input vectors"), preset="default", is_seeded=False),
    "segcl-untrained": Entry("segcl.untrained", N_("SE-GCL, default, untrained"), preset="default", is_seeded=False),
    "segcl": Entry("segcl.score", REFERENCE, preset="default"),
    "segcl-tuned": Entry(
        "segcl.score", N_("SE-GCL, default, tuned"), _grid("learning_rate", 0.02, 0.007, 0.06), "default"
    ),
    "dgi": Entry("contrastive.dgi", "DGI", _GRAPH_RATES, "default"),
    "gmi": Entry("gmi.score", "GMI", _GRAPH_RATES, "default"),
    "dropping": Entry("contrastive.graphcl", N_("Node and edge dropping"), _GRAPH_RATES, "default"),
    "grace": Entry("contrastive.grace", "GRACE", _GRAPH_RATES, "default"),
    "bgrl": Entry("contrastive.bgrl", "BGRL", _GRAPH_RATES, "default"),
    "gat": Entry(
        "gat.score", N_("GAT, supervised"), _grid("learning_rate", 0.005, 0.002, 0.015), "default", sees_labels=True
    ),
    "fasttext": Entry("fast_text.score", "fastText", _FASTTEXT, sees_labels=True),
    "cnn": Entry("cnn.score", "CNN", _grid("learning_rate", 0.002, 0.0007, 0.005), sees_labels=True, is_slow=True),
    "bert": Entry("bert.score", "BERT", _grid("learning_rate", 5e-5, 2e-5, 1e-4), sees_labels=True, is_slow=True),
    "textgcn": Entry(
        "textgcn.score",
        "TextGCN",
        _grid("learning_rate", 0.02, 0.01, 0.05),
        sees_labels=True,
        sees_test_texts=True,
        is_slow=True,
    ),
    "texting": Entry("texting.score", "TextING", _WORD_GRAPH_RATES, sees_labels=True, is_slow=True),
    "tgncl": Entry("tgncl.score", "TGNCL", _WORD_GRAPH_RATES, sees_labels=True, is_slow=True),
    "segcl-paper-untrained": Entry("segcl.untrained", N_("SE-GCL, paper, untrained"), preset="paper"),
    "segcl-paper": Entry("segcl.score", N_("SE-GCL, paper"), preset="paper"),
    "encoder": Entry("segcl.sentence_encoder", N_("Frozen sentence encoder"), preset="contextual", is_seeded=False),
    "segcl-contextual": Entry("segcl.score", N_("SE-GCL, contextual"), preset="contextual"),
}
"""By the name that `--methods` takes, in the order of the table."""


QUICK = ("tfidf-svm", "mean", "segcl-untrained", "segcl")
"""The fewest methods that show what training gains."""


def usual_methods(on_cpu: bool, contextual: bool = False) -> list[str]:
    return [
        key
        for key, entry in METHODS.items()
        if not (entry.is_slow and on_cpu) and (contextual or entry.preset != "contextual")
    ]


def chosen_methods(named: Collection[str], on_cpu: bool, contextual: bool) -> list[str]:
    """The methods `named`, or else the usual ones. "quick", "usual" and "all" are names too."""
    groups: dict[str, Iterable[str]] = {key: [key] for key in METHODS}
    groups |= {"quick": QUICK, "usual": usual_methods(on_cpu), "all": usual_methods(on_cpu=False)}
    if unknown := [name for name in named if name not in groups]:
        message = N_("There is no method called '{name}'. The methods are: {names}.")
        raise SEGCLError(message.format(name=unknown[0], names=", ".join(groups)))
    chosen = {key for name in named or ["usual"] for key in groups[name]}
    return [key for key, entry in METHODS.items() if key in chosen or (contextual and entry.preset == "contextual")]


def entry_of(name: str) -> Entry | None:
    """The method of a row, which may be its blended row."""
    return next((own for own in METHODS.values() if name in (own.name, BLENDED.format(phrase=own.name))), None)
