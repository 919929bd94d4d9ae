"""Save a model in a run's folder, and load it from there."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from safetensors.torch import load_file, save
from torch import Tensor

from segcl_core.features.node_inputs import Inputs
from segcl_core.features.sentence_encoder import check_download
from segcl_core.features.vocabulary import Vocabulary
from segcl_core.learning.encoder import Encoder
from segcl_core.learning.presets import build_encoder
from segcl_core.pipeline.model import Model
from segcl_core.runs.checking import read_vocabulary
from segcl_core.runs.run import ADDED_FILES, MANIFEST, RUN_FILES, Manifest, Run, write_manifest
from segcl_core.runs.upgrade import upgraded_weights
from segcl_core.support.atomic import write_json
from segcl_core.support.checksums import file_checksums
from segcl_core.support.devices import choose_device, describe_device
from segcl_core.support.memory import memory_advice


def save_model(model: Model, folder: Path) -> None:
    write_model(model, folder)
    finish_run(model, folder)


def write_model(model: Model, folder: Path) -> None:
    write_json(folder / "patterns.json", model.library.to_json())
    write_json(folder / "vocabulary.json", model.vocabulary.idf)
    write_json(folder / "history.json", model.history)
    fixed = {f"inputs.{name}": part.half() for name, part in model.encoder.fixed_inputs()._asdict().items()}
    tensors = fixed | model.encoder.state_dict() | {"remembered": model.training_readouts}
    weights = {name: tensor.cpu().contiguous() for name, tensor in tensors.items()}
    (folder / "weights.safetensors").write_bytes(save(weights))


def finish_run(model: Model, folder: Path, corpus: str = "", notes: Sequence[str] = ()) -> None:
    """Call this last: `run.json` records a checksum of each file that is in the folder."""
    device, now = describe_device(model.encoder.inputs.device), datetime.now(UTC).isoformat(timespec="seconds")
    checksums = file_checksums(folder, set(RUN_FILES) - {MANIFEST, *ADDED_FILES})
    manifest = Manifest(model.config, model.parser, device, corpus, now, list(notes))
    write_manifest(folder, replace(manifest, checksums=checksums, method=model.method, options=model.options))


@memory_advice()
def load_model(run: Run, device: str, allow_download: bool = False) -> Model:
    from segcl_core.methods.recipes import Recipe  # it imports PyG, which is slow, and saving does not need it

    config = replace(run.manifest.config, parser=run.trusted_parser(), device=device)
    if config.has_sentence_states and not allow_download:
        check_download(config)

    method, options = run.manifest.method, run.manifest.options

    def read_weights(path: Path) -> tuple[Encoder, Tensor]:
        weights = upgraded_weights(load_file(path), run.manifest.format, options)
        build: Callable[..., Encoder] = Recipe.stored(method).build if method else partial(build_encoder, **options)
        encoder = build(
            Inputs(**{name: weights.pop(key) for name in Inputs._fields if (key := f"inputs.{name}") in weights}),
            config,
        )
        readouts = weights.pop("remembered").view(-1, encoder.width)
        encoder.load_state_dict(weights)
        return encoder, readouts

    encoder, readouts = run.read("weights.safetensors", read_weights)
    encoder.to(choose_device(device))
    vocabulary = Vocabulary(read_vocabulary(run))
    return Model(config, run.manifest.parser, run.library, vocabulary, encoder, run.history, readouts, method, options)
