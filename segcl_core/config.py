"""The settings of the method. The sliders, the command-line flags and the saved runs are all made from `Config`."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any, Self

from segcl_core.errors import SEGCLError
from segcl_core.translation import N_


@dataclass(frozen=True)
class Setting:
    """How a field of `Config` is shown and checked."""

    title: str
    help: str
    low: float = 0
    high: float = 0
    choices: tuple[str, ...] = ()


def _setting(default: Any, *description: Any, **more: Any) -> Any:
    return field(default=default, metadata={"setting": Setting(*description, **more)})


PRESETS: dict[str, dict[str, Any]] = {
    "default": {},
    "contextual": {},
    "paper": {"eta": 0.9, "w_structure": 1.0, "dropout": 0.4, "learning_rate": 0.005, "epochs": 10},
}
"""For each preset, the settings that differ from the defaults of `Config`."""


@dataclass(frozen=True)
class Config:
    preset: str = _setting(
        "default",
        N_("Preset"),
        N_(
            "'default' is tuned to score well; 'contextual' adds a sentence encoder's vector; 'paper' keeps to the "
            "paper."
        ),
        choices=tuple(PRESETS),
    )
    language: str = _setting("auto", N_("Language"), N_("The language of the texts."), choices=("auto", "en", "zh"))
    parser: str = _setting(
        "auto",
        N_("Parser"),
        N_(
            "'spacy' is fast. 'accurate' is slower: a transformer for English, and LTP for Chinese. 'auto' takes the "
            "accurate one, where it is installed, for Chinese and for a single article."
        ),
    )
    vectors: str = _setting(
        "full",
        N_("Word vectors"),
        N_("With 'full', each word has its own. 'parser' takes the fast parser's, which many English words share."),
        choices=("full", "parser"),
    )
    sentence_encoder: str = _setting(
        "auto",
        N_("Sentence encoder"),
        N_("A hub name or folder, for the contextual preset. 'auto' takes E5 for English, and MiniLM for Chinese."),
    )

    y: float = _setting(
        0.8, N_("Similarity threshold y"), N_("Event elements more similar than this are linked."), 0, 1
    )
    min_support: float = _setting(
        0.01,
        N_("Minimum support"),
        N_("The share of training texts that must contain a pattern. At least two texts are always needed."),
        0,
        1,
    )
    sentence_support: int = _setting(
        2, N_("Sentence support"), N_("How many of a text's own sentences must hold a pattern for it to count."), 2, 100
    )
    max_edges: int = _setting(3, N_("Largest pattern"), N_("The most edges that a mined pattern may have."), 1, 6)
    skeleton_share: float = _setting(
        0.3,
        N_("Skeleton size"),
        N_("Matched events are taken, best first, until they hold this share of the event nodes."),
        0,
        1,
    )
    min_count: int = _setting(
        0, N_("Minimum word count"), N_("Rarer words give no features. 0 chooses by the size of the corpus."), 0, 1000
    )

    eta: float = _setting(
        1.5, N_("Margin η"), N_("How much further from the anchor a negative should lie than a positive."), 0, 4
    )
    theta: float = _setting(
        0.9, N_("Upper bound θ"), N_("How far beyond the margin a negative may lie before it is pulled back."), 0, 4
    )
    w_event: float = _setting(1.0, N_("Event weight Wₑ"), N_("The weight of the event loss ζₑ."), 0, 1000)
    w_structure: float = _setting(0.1, N_("Structure weight Wₛ"), N_("The weight of the structure loss ζₛ."), 0, 1000)
    w_upper: float = _setting(
        1.0, N_("Bound weight Wᵤ"), N_("The weight of the upper bound ζᵤ. 0 turns it off."), 0, 1000
    )
    skeleton: str = _setting(
        "mined",
        N_("Skeleton"),
        N_("What the event positive is made of: gSpan's skeleton, as many random nodes, or all nodes."),
        choices=("mined", "random", "all"),
    )
    edges: str = _setting(
        "extracted", N_("Edges"), N_("The graph's own edges, or as many random ones."), choices=("extracted", "random")
    )
    rho: float = _setting(
        2.0, N_("Skeleton weight ρ"), N_("How much more a skeleton node counts in its neighbours."), 0.1, 10
    )
    related_texts: int = _setting(
        25,
        N_("Related texts"),
        N_("How many nearest texts join in an event positive and in the readout. The paper preset has none."),
        1,
        100,
    )
    negatives: int = _setting(4, N_("Negatives k"), N_("Shuffles drawn for each anchor."), 1, 64)

    dimensions: int = _setting(
        128, N_("Dimensions"), N_("The length of an anchor: the learned part of an embedding."), 2, 1024
    )
    input_dimensions: int = _setting(
        768,
        N_("Input dimensions"),
        N_("The length of the fixed part that follows it. The paper preset has none."),
        0,
        2048,
    )
    epochs: int = _setting(
        6, N_("Epochs"), N_("Passes over the training texts. 0 gives the untrained encoder."), 0, 1000
    )
    batch_size: int = _setting(64, N_("Batch size"), N_("Texts in a mini-batch."), 2, 4096)
    learning_rate: float = _setting(0.02, N_("Learning rate"), N_("Adam's step size."), 0, 1)
    dropout: float = _setting(0.2, N_("Dropout"), N_("The share of inputs hidden at each training step."), 0, 0.9)
    seed: int = _setting(0, N_("Seed"), N_("On a CPU, the same seed gives the same embeddings."), 0, 2**32 - 1)
    workers: int = _setting(
        0, N_("Workers"), N_("Processes that parse. 0 chooses by the cores, memory and corpus."), 0, 256
    )
    device: str = _setting(
        "auto",
        N_("Device"),
        N_("'auto' takes CUDA, then Apple's MPS, then the CPU."),
        choices=("auto", "cpu", "cuda", "mps"),
    )

    def __post_init__(self) -> None:
        for name, setting in SETTINGS.items():
            value, kind = getattr(self, name), type(getattr(Config, name))
            is_number = isinstance(value, Integral if kind is int else Real)
            if kind is str:
                if not isinstance(value, str) or (setting.choices and value not in setting.choices):
                    raise SEGCLError(
                        N_("{name} must be one of {choices}; got {value}.").format(
                            name=name, choices=", ".join(setting.choices), value=repr(value)
                        )
                    )
            elif not is_number or not setting.low <= value <= setting.high:
                whole = N_("{name} must be a whole number from {low} to {high}; got {value}.")
                message = whole if kind is int else N_("{name} must be a number from {low} to {high}; got {value}.")
                raise SEGCLError(message.format(name=name, low=setting.low, high=setting.high, value=repr(value)))
            object.__setattr__(self, name, kind(value))  # NumPy's numbers cannot be saved as JSON

    @classmethod
    def from_preset(cls, preset: str = "default", **settings: Any) -> Self:
        check_names(settings)
        return cls(preset=preset, **PRESETS.get(preset, {}) | settings)

    def check_trainable(self) -> None:
        """Refuse settings with which the epochs would pass, and nothing would be learned."""
        if self.epochs and not (self.w_event or self.w_structure or self.w_upper):
            raise SEGCLError(
                N_("All three losses are off, so there is nothing to learn. Turn one on, or set the epochs to 0.")
            )
        if self.epochs and not self.learning_rate:
            raise SEGCLError(N_("The learning rate is 0, so nothing can be learned. Raise it, or set the epochs to 0."))

    @property
    def is_paper(self) -> bool:
        """Whether the graphs, the inputs and the encoder keep to the paper."""
        return self.preset == "paper"

    @property
    def has_sentence_states(self) -> bool:
        return self.preset == "contextual"


SETTINGS: dict[str, Setting] = {entry.name: entry.metadata["setting"] for entry in fields(Config)}


def check_names(names: Iterable[str]) -> None:
    if unknown := sorted(set(names) - SETTINGS.keys()):
        message = N_("There is no setting called {unknown}. The settings are: {choices}.")
        raise SEGCLError(message.format(unknown=unknown[0], choices=", ".join(SETTINGS)))
