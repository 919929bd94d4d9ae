"""Find an LTP model, and fetch it on request. Nothing here imports `ltp` or torch."""

import importlib.util
import os
import re
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import count
from pathlib import Path

from segcl_core.errors import SEGCLError
from segcl_core.support.checksums import model_checksum
from segcl_core.support.extras import require_extra
from segcl_core.support.progress import Progress, silent
from segcl_core.translation import N_

SETTING = "SEGCL_MODEL_LTP"
DEFAULT_MODEL = "LTP/small"
CONFIG, WEIGHTS = "config.json", "pytorch_model.bin"
_VOCABULARIES = ("tokenizer.json", "vocab.txt")
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)


def ltp_installed() -> bool:
    return importlib.util.find_spec("ltp") is not None


def ltp_model_name(model: str = "") -> str:
    """The hub name or absolute folder path of `model`. If `model` is empty, the default model is used."""
    name = model or os.environ.get(SETTING) or DEFAULT_MODEL
    folder = os.path.expanduser(name)  # noqa: PTH111 (Path.expanduser raises on an unknown user)
    return str(Path(folder).resolve()) if os.path.isdir(folder) else name  # noqa: PTH112 (Path.is_dir raises on long names)


def ltp_model_present(model: str = "") -> bool:
    """Whether the model can be loaded without the network."""
    return _find(ltp_model_name(model)) is not None


def ltp_checksum(model: str) -> str:
    """Empty if the model is not on this machine."""
    return model_checksum(folder) if (folder := _find(ltp_model_name(model))) else ""


def fetch_ltp_model(progress: Progress = silent, model: str = "") -> Path:
    """The model's folder, after downloading the model into the Hugging Face cache if it is missing."""
    require_extra("ltp", "ltp", N_("The LTP parser, unlike the spacy parser,"))
    name = ltp_model_name(model)
    if found := _find(name):
        return found
    if not _HUB_NAME.fullmatch(name):
        raise SEGCLError(
            N_(
                "There is no LTP model in {name}. Name a folder that holds {config}, {weights} and the tokenizer's "
                "files, or a hub model such as {example}."
            ).format(name=name, config=CONFIG, weights=WEIGHTS, example=DEFAULT_MODEL)
        )
    if not (folder := _find(_download(name, progress))):
        raise SEGCLError(
            N_("{name} on the Hugging Face hub is not a neural LTP model. Use one such as {example}.").format(
                name=name, example=DEFAULT_MODEL
            )
        )
    return folder


def _find(name: str) -> Path | None:
    """The model's folder, if all of the model's files are on this machine."""
    folder = Path(name)
    with suppress(ImportError, OSError, ValueError):  # the hub's client may be missing, and it refuses some names
        if _HUB_NAME.fullmatch(name):
            from huggingface_hub import try_to_load_from_cache

            if not isinstance(config := try_to_load_from_cache(name, CONFIG), str):
                return None
            folder = Path(config).parent
        files = {file.name for file in folder.iterdir()}
        if files >= {CONFIG, WEIGHTS} and not files.isdisjoint(_VOCABULARIES):
            return folder
    return None


def _download(name: str, progress: Progress) -> str:
    """Download with the hub's client. LTP's download function passes an argument that the client no longer accepts."""
    from huggingface_hub import snapshot_download

    worker = ThreadPoolExecutor(max_workers=1)
    download = worker.submit(snapshot_download, name, allow_patterns=["*.json", "*.txt", WEIGHTS])
    worker.shutdown(wait=False)
    for seconds in count():
        progress(N_("Fetching the LTP model {name}").format(name=name), seconds, 0)
        if wait([download], timeout=1).done:
            break
    if error := download.exception():
        raise SEGCLError(
            N_(
                "The LTP model {name} could not be fetched from the Hugging Face hub. Check its name and the network "
                "connection, or copy the model's folder here and set {setting} to it, or choose the spacy parser.\nThe "
                "download ended with: {reason}"
            ).format(name=name, setting=SETTING, reason=first_line(error))
        ) from error
    return str(download.result())


def first_line(error: BaseException) -> str:
    return next(iter(str(error).strip().splitlines()), type(error).__name__)
