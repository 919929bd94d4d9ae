"""Run an LTP model on Chinese text."""

import io
import json
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from threading import Lock
from typing import Any

from segcl_core.errors import SEGCLError
from segcl_core.parsing.document import Sentence
from segcl_core.parsing.ltp_model import CONFIG, DEFAULT_MODEL, WEIGHTS, first_line
from segcl_core.parsing.ltp_output import Analysis, to_sentence
from segcl_core.parsing.segments import Segment
from segcl_core.support.checksums import model_checksum
from segcl_core.translation import N_

TASKS = ["cws", "pos", "ner", "srl", "dep"]
LONGEST_SENTENCE = 160  # characters; LTP reads 510 word pieces, and a character makes at most three
BATCH_CHARACTERS = 480  # including padding; the memory for semantic roles grows with the square of the length
_BREAKS = ("；;", "，,：:", "、 ")  # where to split a long sentence, best marks first
_LOADING = Lock()


class LtpBackend:
    def __init__(self, name: str, folder: Path) -> None:
        try:
            self._model = _load(folder)
            self._analyse(["模型已经载入。"])
        except Exception as error:  # torch, transformers and ltp raise many kinds of error
            raise SEGCLError(
                N_(
                    "The LTP model in {folder} cannot be used: {reason}\n"
                    "Replace it with a complete neural model such as {example}, check that LTP is the version "
                    'that pip install ".[ltp]" gives, or choose the spacy parser.'
                ).format(folder=folder, reason=first_line(error), example=DEFAULT_MODEL)
            ) from error
        self._lock = Lock()  # the app's visitors share one model
        self.description = f"LTP {version('ltp')} ({folder.name if Path(name).is_absolute() else name})"

    def parse(self, segments: Sequence[Segment]) -> list[list[Sentence]]:
        """The sentences of each segment."""
        pieces = [list(split_long(segment)) for segment in segments]
        texts = {piece.as_chinese() for group in pieces for piece in group}
        analyses: dict[str, Analysis] = {}
        with self._lock:
            # LTP crashes if its tokenizer finds no token in a text.
            for batch in batches([text for text in texts if self._model.tokenizer.tokenize(text)]):
                analyses.update(zip(batch, self._analyse(batch), strict=True))
        return [
            [sentence for piece in group if (sentence := to_sentence(piece, analyses.get(piece.as_chinese())))]
            for group in pieces
        ]

    def _analyse(self, texts: list[str]) -> list[Analysis]:
        output = self._model.pipeline(texts, tasks=TASKS)
        return [Analysis(*columns) for columns in zip(*(output[task] for task in TASKS), strict=True)]


@lru_cache(maxsize=2)
def _cached_backend(name: str, folder: Path, checksum: str) -> LtpBackend:
    return LtpBackend(name, folder)


def load_ltp(name: str, folder: Path) -> LtpBackend:
    with _LOADING:
        return _cached_backend(name, folder, model_checksum(folder))


def split_long(segment: Segment) -> Iterator[Segment]:
    """Split a segment that is too long for LTP, at the best punctuation mark that does not leave a very short piece."""
    while len(segment.text) > LONGEST_SENTENCE:
        window = segment.text[:LONGEST_SENTENCE]
        stops = (max(map(window.rfind, marks)) + 1 for marks in _BREAKS)
        stop = next((stop for stop in stops if stop > LONGEST_SENTENCE // 4), LONGEST_SENTENCE)
        yield segment.cut(0, stop)
        segment = segment.cut(stop, len(segment.text))
    yield segment


def batches(texts: Sequence[str]) -> Iterator[list[str]]:
    """Small batches of texts of similar length, because LTP pads each text to the longest in its batch."""
    batch: list[str] = []
    for text in sorted(texts, key=lambda text: (len(text), text)):
        if batch and (len(batch) + 1) * len(text) > BATCH_CHARACTERS:
            yield batch
            batch = []
        batch.append(text)
    if batch:
        yield batch


def _load(folder: Path) -> Any:
    from ltp.nerual import LTP  # LTP spells it this way

    config = json.loads((folder / CONFIG).read_text(encoding="utf-8"))
    if not config.get("nerual"):
        raise ValueError(N_("it is not a neural LTP model, so it gives no dependencies or semantic roles"))
    # ltp.LTP() would read an "@" in the path as the start of a revision.
    download_options = dict.fromkeys(["revision", "cache_dir", "force_download", "proxies", "use_auth_token"])
    with redirect_stdout(io.StringIO()):
        model = LTP._from_pretrained(str(folder), local_files_only=True, config=config, **download_options)
    if not hasattr(model.tokenizer, "batch_encode_plus"):  # transformers 5 no longer has this method
        model.tokenizer.batch_encode_plus = model.tokenizer.__call__
    _check_weights(model, folder / WEIGHTS)
    return model


def _check_weights(model: Any, file: Path) -> None:
    """If the file has no weights for a layer, LTP gives no warning and keeps the layer's random weights."""
    import torch

    saved = torch.load(file, map_location="meta", weights_only=True).keys()
    for part in ["backbone", *(f"task_heads.{task}" for task in TASKS)]:
        wanted = {name for name, _ in model.model.named_parameters() if name.startswith(f"{part}.")}
        if len(wanted & saved) <= len(wanted) / 2:
            raise ValueError(N_("{name} has no weights for {part}").format(name=file.name, part=part))
