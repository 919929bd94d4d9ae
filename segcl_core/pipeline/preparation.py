"""Prepare a corpus for training: its graphs, patterns, vocabulary, tensors and inputs. The result is cached."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from safetensors.torch import load_file, save

from segcl_core.config import Config
from segcl_core.errors import SEGCLError
from segcl_core.features import sentence_encoder
from segcl_core.features.batches import GraphStore
from segcl_core.features.node_inputs import Inputs
from segcl_core.features.vocabulary import Vocabulary
from segcl_core.parsing.choice import parser_for
from segcl_core.parsing.parser import Parser
from segcl_core.pipeline.graphs import Graphs, build_graphs, graph_cache
from segcl_core.pipeline.passes import fit_words_and_patterns, write_tensors
from segcl_core.skeleton.patterns import PatternLibrary
from segcl_core.support.atomic import new_folder, remove_folder, write_json
from segcl_core.support.cache import digest, results_folder, scope
from segcl_core.support.checksums import file_checksums
from segcl_core.support.extras import require_extra
from segcl_core.support.garbage import fewer_collections
from segcl_core.support.memory import memory_advice
from segcl_core.support.progress import Progress
from segcl_core.support.translation import N_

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
    *("preset", "model_version", "min_support", "sentence_support", "max_edges", "skeleton_share"),
    *("min_count", "dimensions", "input_dimensions"),
)
_CHECKSUMS = "checksums.json"
_MOST_KEPT = 12  # preparations in the cache


@dataclass(frozen=True)
class Preparation:
    config: Config  # language, parser and any sentence encoder are never "auto" here
    parser: str  # the parser's description, for display
    folder: Path
    library: PatternLibrary
    vocabulary: Vocabulary
    inputs: Inputs
    graphs: GraphStore  # of every text
    training_rows: Sequence[int]

    @property
    def training(self) -> GraphStore:
        return self.graphs.at(list(self.training_rows))


@memory_advice()
def prepare(texts: Sequence[str], training_rows: Sequence[int], config: Config, progress: Progress) -> Preparation:
    """Patterns, vocabulary and inputs are fitted on the training rows only. No label is used."""
    parser = parser_for(texts, config, progress)
    config = replace(config, language=parser.language, parser=parser.name)
    settings = [graph_cache(parser, config, True).scope, *(getattr(config, name) for name in _SETTINGS)]
    if config.parts.sentence_states:
        require_extra("contextual", "transformers", N_("The sentence encoder"))  # now, not after the long parse
        config = replace(config, sentence_encoder=sentence_encoder.encoder_name(config))
        settings.append(sentence_encoder.state_cache(config).scope)
    folder = (
        results_folder()
        / "prepared"
        / scope(PREPARING_CODE, [settings, [*map(digest, texts)], list(training_rows)])[:32]
    )
    try:
        if folder.is_dir() and not _is_whole(folder):
            remove_folder(folder)
        if not folder.is_dir():
            graphs = build_graphs(texts, parser, config, progress, cached=True)
            with suppress(FileExistsError), new_folder(folder) as scratch:  # another process may finish first
                _write(scratch, graphs, training_rows, parser, config, progress)
        folder.touch()
        for stale in sorted(folder.parent.glob("[0-9a-f]" * 32), key=lambda path: -path.stat().st_mtime_ns)[
            _MOST_KEPT:
        ]:
            remove_folder(stale)
        inputs, store = Inputs(**load_file(folder / "inputs.safetensors")), GraphStore.open(folder)
        library = PatternLibrary.from_json(json.loads((folder / "patterns.json").read_bytes()))
        vocabulary = Vocabulary(json.loads((folder / "vocabulary.json").read_bytes()))
    except (OSError, ValueError) as error:
        raise SEGCLError(
            N_(
                "The cache {folder} cannot be used ({reason}). Delete it, or set SEGCL_RESULTS to another folder."
            ).format(folder=folder.parent, reason=getattr(error, "strerror", None) or error)
        ) from error
    return Preparation(config, parser.description, folder, library, vocabulary, inputs, store, training_rows)


@fewer_collections()
def _write(
    folder: Path, graphs: Graphs, training_rows: Sequence[int], parser: Parser, config: Config, progress: Progress
) -> None:
    from segcl_core.features.word_features import fit_inputs  # it imports scikit-learn, which takes over a second

    training = graphs.at(training_rows)
    if (usable := sum(1 for _ in zip(range(2), filter(lambda graph: graph.nodes, training), strict=False))) < 2:
        message = N_("Training contrasts texts with each other, so it needs two that have words; found {count:d}.")
        if not config.parts.wide_graph:
            message = N_(
                "Training contrasts texts with each other, so it needs two that have words; found {count:d}. This "
                "preset keeps only events with a name or a repeated phrase."
            )
        raise SEGCLError(message.format(count=usable))
    vocabulary, library = fit_words_and_patterns(training, config, progress)
    write_tensors(folder, graphs, vocabulary, library, config, progress)
    progress(N_("Fitting word features"), 0, 0)
    inputs = fit_inputs(GraphStore.open(folder).at(list(training_rows)), vocabulary, parser.vectors, config)
    (folder / "inputs.safetensors").write_bytes(save({name: t.contiguous() for name, t in inputs._asdict().items()}))
    write_json(folder / "patterns.json", library.to_json())
    write_json(folder / "vocabulary.json", vocabulary.idf)
    (folder / _CHECKSUMS).write_bytes(_checksums(folder))


def _checksums(folder: Path) -> bytes:
    return json.dumps(file_checksums(folder, {path.name for path in folder.glob("[!.]*")} - {_CHECKSUMS})).encode()


def _is_whole(folder: Path) -> bool:
    return (folder / _CHECKSUMS).is_file() and (folder / _CHECKSUMS).read_bytes() == _checksums(folder)
