"""Prepare a corpus for training: its graphs, patterns, vocabulary, tensors and inputs. The result is cached."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from threading import Lock

import cachetools
from safetensors.torch import load_file, save

from segcl_core.config import Config
from segcl_core.errors import SEGCLError
from segcl_core.features import sentence_encoder
from segcl_core.features.batches import GraphStore
from segcl_core.features.node_inputs import Inputs
from segcl_core.features.vocabulary import Vocabulary
from segcl_core.parsing.choice import parser_for
from segcl_core.parsing.models import ensure_model, is_usual
from segcl_core.parsing.parser import Parser
from segcl_core.parsing.vectors import vector_model
from segcl_core.pipeline.graphs import build_graphs, graph_results
from segcl_core.pipeline.passes import fit_words_and_patterns, tensor_shards, write_tensors
from segcl_core.skeleton.patterns import PatternLibrary
from segcl_core.support.atomic import write_json
from segcl_core.support.cache import cache_errors, digest, scope
from segcl_core.support.corpus_cache import corpus_folder, filled
from segcl_core.support.extras import require_extra
from segcl_core.support.memory import memory_advice
from segcl_core.support.progress import Progress
from segcl_core.translation import N_

PREPARING_CODE = (
    "pipeline/preparation",
    "pipeline/passes",
    "pipeline/matches",
    "pipeline/quotes",
    "pipeline/event_roles",
    "skeleton",
    "features",
)
_SETTINGS = (
    *("preset", "min_support", "sentence_support", "max_edges", "skeleton_share"),
    *("min_count", "dimensions", "input_dimensions"),
)
_IN_MEMORY = 2**30  # bytes of preparations that are not on disk; a search of the settings uses each fold's again


@dataclass(frozen=True)
class Preparation:
    config: Config  # language, parser and any sentence encoder are never "auto" here
    parser: str  # the parser's description, for display
    folder: Path  # in the cache; it does not exist if the preparation is in memory
    library: PatternLibrary
    vocabulary: Vocabulary
    inputs: Inputs
    graphs: GraphStore  # of every text
    training_rows: Sequence[int]

    @property
    def training(self) -> GraphStore:
        return self.graphs.at(list(self.training_rows))


@memory_advice()
def prepare(
    texts: Sequence[str], training_rows: Sequence[int], config: Config, progress: Progress, cached: bool = True
) -> Preparation:
    """Patterns, vocabulary and inputs are fitted on the training rows only. Only `cached` writes to disk."""
    parser = parser_for(texts, config, progress)
    is_merged = vector_model(parser.language, config.vectors) == "en" and is_usual(ensure_model("en"))
    vectors = "parser" if is_merged else config.vectors  # a run records what it really had
    config = replace(config, language=parser.language, parser=parser.name, vectors=vectors)
    settings = [graph_results(parser, config, cached).scope, *(getattr(config, name) for name in _SETTINGS)]
    if config.has_sentence_states:
        require_extra("contextual", "transformers", N_("The sentence encoder"))  # now, not after the long parse
        config = replace(config, sentence_encoder=sentence_encoder.encoder_name(config))
        settings.append(sentence_encoder.state_cache(config).scope)
    folder = corpus_folder(scope(PREPARING_CODE, [settings, [*map(digest, texts)], list(training_rows)]))
    fit = partial(_fit, texts, training_rows, parser, config, progress)
    parts = _read(filled(folder, texts, partial(_write, fit))) if cached else _remembered(folder.name, fit)
    return Preparation(config, parser.description, folder, *parts, training_rows)


_Parts = tuple[PatternLibrary, Vocabulary, Inputs, GraphStore]
_Fit = Callable[[Path | None], _Parts]


def _size(parts: _Parts) -> int:
    return sum(table.nbytes for table in parts[2]) + parts[3].nbytes


@cachetools.cached(cachetools.LRUCache(_IN_MEMORY, _size), key=lambda name, fit: name, lock=Lock())
def _remembered(name: str, fit: _Fit) -> _Parts:
    return fit(None)


def _write(fit: _Fit, folder: Path) -> None:
    library, vocabulary, inputs, _store = fit(folder)
    (folder / "inputs.safetensors").write_bytes(save(inputs._asdict()))
    write_json(folder / "patterns.json", library.to_json())
    write_json(folder / "vocabulary.json", vocabulary.idf)


def _read(folder: Path) -> _Parts:
    with cache_errors(folder.parent):
        library = PatternLibrary.from_json(json.loads((folder / "patterns.json").read_bytes()))
        vocabulary = Vocabulary(json.loads((folder / "vocabulary.json").read_bytes()))
        return library, vocabulary, Inputs(**load_file(folder / "inputs.safetensors")), GraphStore.open(folder)


def _fit(
    texts: Sequence[str], rows: Sequence[int], parser: Parser, config: Config, progress: Progress, folder: Path | None
) -> _Parts:
    """With a `folder`, the tensors are written there as they are made."""
    from segcl_core.features.word_features import fit_inputs  # it imports scikit-learn, which takes over a second

    graphs = build_graphs(texts, parser, config, progress, cached=bool(folder))
    training = graphs.at(rows)
    if (usable := sum(1 for _ in zip(range(2), filter(lambda graph: graph.nodes, training), strict=False))) < 2:
        message = N_("Training contrasts texts with each other, so it needs two that have words; found {count:d}.")
        if config.is_paper:
            message = N_(
                "Training contrasts texts with each other, so it needs two that have words; found {count:d}. This "
                "preset keeps only events with a name or a repeated phrase."
            )
        raise SEGCLError(message.format(count=usable))
    vocabulary, library = fit_words_and_patterns(training, config, progress)
    shards = tensor_shards(graphs, vocabulary, library, config, progress, cached=bool(folder))
    store = write_tensors(folder, shards) if folder else GraphStore.join([part for part, _matches in shards])
    progress(N_("Fitting word features"), 0, 0)
    inputs = fit_inputs(store.at(list(rows)), vocabulary, parser.vectors, config)
    return library, vocabulary, Inputs(*(table.contiguous() for table in inputs)), store
