"""What a benchmark will run: a trial for each row of its tables."""

from collections.abc import Collection, Iterator
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from segcl_core.config import PRESETS, SETTINGS, Config
from segcl_core.corpus import Corpus
from segcl_core.errors import SEGCLError
from segcl_core.evaluation.registry import METHODS, USUAL_BERT, BertOptions, Settings, chosen_methods
from segcl_core.evaluation.results import EXPERIMENTS
from segcl_core.parsing.choice import language_of
from segcl_core.parsing.parser import resolve_parser
from segcl_core.support.devices import choose_device
from segcl_core.translation import N_

_ABLATIONS: dict[str, dict[str, Any]] = {
    "SE-GCL": {},
    N_("Without structure"): {"w_structure": 0},
    N_("Without event"): {"w_event": 0},
    N_("Without upper bound"): {"w_upper": 0},
    N_("Random nodes for the skeleton"): {"skeleton": "random"},
    N_("Random edges"): {"edges": "random"},
    N_("Without related texts"): {"related_texts": 1},
    N_("Without fixed part"): {"input_dimensions": 0},
}
_WEIGHTS = (0.001, 0.1, 1, 10, 1000)
SWEEPS: dict[str, dict[str, tuple[Any, ...]]] = {
    "margins": {"eta": (0.1, 0.5, 0.9, 1.3, 1.7), "theta": (0, 0.1, 0.5, 0.9)},
    "weights": {"w_event": _WEIGHTS, "w_structure": _WEIGHTS},
}
_HELD_MARGINS: dict[str, Any] = {"eta": 0.9, "theta": 0.9}  # while the other is varied, as in section 4.6
_MOST_SEEDS = 100
_TIMED = ("segcl-paper", "cnn", "dgi", "gat", "gmi", "bert")


@dataclass(frozen=True)
class Trial:
    experiment: str
    name: str
    method: str  # its key in `METHODS`
    config: Config
    value: float | None = None
    given: Settings = field(default_factory=dict)  # the settings that are not searched


def plan_of(
    corpus: Corpus,
    config: Config,
    experiments: Collection[str],
    seeds: int,
    contextual: bool,
    methods: Collection[str],
    bert: BertOptions | None,
) -> tuple[Config, list[Trial]]:
    """The configuration with its language and parser, and the trials."""
    if not 1 <= seeds <= _MOST_SEEDS:
        raise SEGCLError(N_("seeds must be from 1 to {most}; got {seeds}.").format(most=_MOST_SEEDS, seeds=seeds))
    config.check_trainable()
    on_cpu = choose_device(config.device).type == "cpu"
    methods = chosen_methods(methods, on_cpu, contextual or (config.has_sentence_states and not methods))
    language = language_of(corpus.texts, config.language)
    config = replace(config, language=language, parser=resolve_parser(language, config.parser))
    bert = bert or BertOptions()
    bert = replace(bert, model=USUAL_BERT[language]) if bert.model == "auto" else bert
    return config, [trial for e in EXPERIMENTS if e in experiments for trial in _trials(e, config, methods, bert)]


def _trials(experiment: str, config: Config, methods: Collection[str], bert: BertOptions) -> Iterator[Trial]:
    def row(key: str, preset: str) -> Trial:
        given = asdict(bert) if key == "bert" else {}
        return Trial(experiment, METHODS[key].name, key, _with_preset(preset, config), given=given)

    if experiment == "methods":
        yield from (row(key, METHODS[key].preset or "default") for key in methods)
    elif experiment == "time":
        yield from (row(key, "paper") for key in _TIMED if key != "bert" or key in methods)
    elif experiment == "ablations":
        yield from (Trial(experiment, name, "segcl", replace(config, **own)) for name, own in _ABLATIONS.items())
    else:
        held = _HELD_MARGINS if experiment == "margins" else {}
        for name, values in SWEEPS[experiment].items():
            symbol = SETTINGS[name].title.split()[-1]
            yield from (Trial(experiment, symbol, "segcl", replace(config, **held | {name: v}), v) for v in values)


def _with_preset(preset: str, config: Config) -> Config:
    """`config` with another preset, and with that preset's values for the settings in which presets differ."""
    if preset == config.preset:
        return config
    usual = Config.from_preset(preset)
    return replace(
        config, preset=preset, **{name: getattr(usual, name) for changed in PRESETS.values() for name in changed}
    )
