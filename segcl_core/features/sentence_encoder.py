"""A frozen sentence encoder's vector of each text, for the `contextual` preset."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from segcl_core.config import Config
from segcl_core.errors import DownloadNeededError, SEGCLError
from segcl_core.graph.structure import Graph
from segcl_core.support.cache import Cache, digest
from segcl_core.support.devices import choose_device
from segcl_core.support.extras import require_extra
from segcl_core.support.memory import memory_advice
from segcl_core.translation import N_

USUAL_ENCODERS = {
    "en": "intfloat/e5-small-v2",
    "zh": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}
_TRUSTED = (*USUAL_ENCODERS.values(), "sentence-transformers/all-MiniLM-L6-v2")  # runs of formats 1 and 2 have that
_PREFIXES = {r"\be5-(?:small|base|large)": "query: ", "nomic-embed-text": "classification: "}  # as they were trained
_WINDOW = 128  # word pieces, the length that these models were trained on
_WINDOWS_AT_ONCE = 8
_TEXTS_AT_ONCE = 32
_LOCK = Lock()  # the app's visitors share one tokeniser


def encoder_name(config: Config) -> str:
    """A hub name, or a folder's whole path."""
    if config.sentence_encoder == "auto":
        return USUAL_ENCODERS[config.language]
    folder = Path(config.sentence_encoder).expanduser()
    return str(folder.resolve()) if folder.is_dir() else config.sentence_encoder


def check_download(config: Config) -> None:
    """A run from someone else may name any model on the hub. Only the usual ones are downloaded without asking."""
    name = encoder_name(config)
    if name in _TRUSTED or Path(name).is_dir():
        return
    require_extra("contextual", "transformers", N_("The sentence encoder"))
    from huggingface_hub import try_to_load_from_cache

    with suppress(ValueError):  # not a hub name, which `_load` reports
        if not isinstance(try_to_load_from_cache(name, "config.json"), str):
            raise DownloadNeededError(
                N_("This run needs the sentence encoder {name}, which is not on this computer.").format(name=name)
            )


def state_cache(config: Config) -> Cache:
    name = encoder_name(config)
    files = [(path.name, path.stat().st_mtime_ns) for path in sorted(Path(name).glob("*"))]
    return Cache(["features/sentence_encoder"], [name, files], on_disk=True)


def prefix_of(name: str) -> str:
    return next((prefix for model, prefix in _PREFIXES.items() if re.search(model, Path(name).name.lower())), "")


def encode(
    graphs: Sequence[Graph], config: Config, cached: bool = False, by_node: bool = False
) -> Iterator[tuple[Graph, Tensor]]:
    """Each graph with one row in half precision: the mean state of the whole text, at length 1.

    `by_node` is for runs of formats 1 and 2. It gives that mean as it is, and then the mean state of each node.
    """
    name, state_store = encoder_name(config), state_cache(config)
    for start in range(0, len(graphs), _TEXTS_AT_ONCE):
        some = list(graphs[start : start + _TEXTS_AT_ONCE])
        keys = [digest(repr((g.text, by_node and (g.word_offsets, [len(n.words) for n in g.nodes])))) for g in some]
        found = dict(zip(keys, state_store.get(keys), strict=True)) if cached else {}
        if missing := {key: graph for key, graph in zip(keys, some, strict=True) if not found.get(key)}:
            pieces = _piece_states(
                [prefix_of(name) * (not by_node) + g.text for g in missing.values()], name, config.device
            )
            pooled = map(_pooled if by_node else _whole, missing.values(), *zip(*pieces, strict=True))
            fresh = {key: rows.tobytes() for key, rows in zip(missing, pooled, strict=True)}
            found |= fresh
            if cached:
                state_store.put(fresh.items(), {key: graph.text for key, graph in missing.items()}.__getitem__)
        for key, graph in zip(keys, some, strict=True):
            states = torch.frombuffer(bytearray(found[key] or b""), dtype=torch.half)
            yield graph, states.view(1 + by_node * len(graph.nodes), -1)


@memory_advice()
@torch.inference_mode()
def _piece_states(texts: list[str], name: str, device: str) -> list[tuple[NDArray[Any], NDArray[Any]]]:
    """Each text's word pieces: their states, and their offsets. A long text is read window by window, all of it."""
    with _LOCK:
        tokeniser, model = _load(name)
        model.to(choose_device(device))
        windows = tokeniser(
            [text.encode(errors="replace").decode() for text in texts],  # a lone surrogate becomes "?"
            max_length=min(_WINDOW, tokeniser.model_max_length),
            truncation=True,
            return_overflowing_tokens=True,
            return_offsets_mapping=True,
        )
        ids, states = windows["input_ids"], {}
        by_length = sorted(range(len(ids)), key=lambda i: len(ids[i]))
        for start in range(0, len(ids), _WINDOWS_AT_ONCE):
            chosen = by_length[start : start + _WINDOWS_AT_ONCE]
            batch = tokeniser.pad({"input_ids": [ids[i] for i in chosen]}, padding_side="right", return_tensors="pt")
            with torch.autocast("cuda", enabled=model.device.type == "cuda"):
                hidden = model(**batch.to(model.device)).last_hidden_state
            for i, rows in zip(chosen, hidden.float().cpu(), strict=True):
                states[i] = rows[: len(ids[i])].numpy()
    owners = np.array(windows["overflow_to_sample_mapping"])
    return [
        (np.concatenate([states[i] for i in own]), np.concatenate([windows["offset_mapping"][i] for i in own]))
        for own in (np.flatnonzero(owners == text).tolist() for text in range(len(texts)))
    ]


def _whole(graph: Graph, states: NDArray[Any], offsets: NDArray[Any]) -> NDArray[np.float16]:
    mean = states.mean(axis=0)
    return (mean / np.linalg.norm(mean)).astype(np.float16)


def _pooled(graph: Graph, states: NDArray[Any], offsets: NDArray[Any]) -> NDArray[np.float16]:
    """A node's state is the mean of the pieces that overlap its words."""
    whole = states.mean(axis=0)
    is_written = offsets[:, 1] > offsets[:, 0]  # not a marker, such as [CLS]
    starts, ends = np.array(graph.word_offsets, dtype=int).reshape(-1, 2).T
    first = np.searchsorted(offsets[is_written, 1], starts, side="right")
    stop = np.searchsorted(offsets[is_written, 0], ends)
    running = np.cumsum(np.vstack([0 * whole, states[is_written]]), axis=0, dtype=np.float64)
    node = np.repeat(np.arange(len(graph.nodes)), [len(node.words) for node in graph.nodes]).astype(int)
    totals = np.zeros((len(graph.nodes), len(whole)))
    np.add.at(totals, node, running[stop] - running[first])
    pieces = np.bincount(node, stop - first, len(graph.nodes))[:, None]
    return np.vstack([whole, np.where(pieces > 0, totals / pieces.clip(min=1), whole)]).astype(np.float16)


@cache
def _load(name: str) -> tuple[Any, Any]:
    """A run may name any model, so neither code nor pickled weights are ever loaded from one."""
    require_extra("contextual", "transformers", N_("The sentence encoder"))
    from transformers import AutoModel, AutoTokenizer

    try:
        tokeniser = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        model = AutoModel.from_pretrained(name, trust_remote_code=False, use_safetensors=True).float().eval()
        model = model.get_encoder() if model.config.is_encoder_decoder else model  # such as T5
        model(**tokeniser.pad({"input_ids": tokeniser(["test"])["input_ids"]}, return_tensors="pt"))
    except (OSError, ValueError, TypeError, AttributeError) as error:  # the last two if the model is not for texts
        raise SEGCLError(
            N_(
                "The sentence encoder {name} cannot be loaded: {value} Check the name and the connection, or set "
                "sentence_encoder to a folder with the model's safetensors."
            ).format(name=name, value=str(error).partition(chr(10))[0])
        ) from error
    if torch.backends.mkldnn.is_available():
        _use_onednn(model)
    return tokeniser, model


def _use_onednn(model: nn.Module) -> None:
    """On AMD processors, oneDNN multiplies matrices about three times as fast as PyTorch's usual library."""
    for layer in model.modules():
        if isinstance(layer, nn.Linear):
            layer.register_forward_pre_hook(lambda _, given: given[0].to_mkldnn() if given[0].is_cpu else None)
            layer.register_forward_hook(lambda _, given, result: result.to_dense())
