"""Find the spaCy models, and fetch each on first use."""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout

from segcl_core.errors import SEGCLError
from segcl_core.parsing.languages import Language
from segcl_core.support.checksums import model_checksum
from segcl_core.support.folders import cache_folder
from segcl_core.support.progress import Progress, silent
from segcl_core.translation import N_

Model = Language | Literal["accurate", "vectors"]
"""The fast parser of a language, the accurate parser of English, or the source of the English word vectors."""

MODEL_NAMES: dict[Model, str] = {
    "en": "en_core_web_md",
    "zh": "zh_core_web_md",
    "accurate": "en_core_web_trf",
    "vectors": "en_core_web_lg",
}
MODEL_TITLES: dict[Model, str] = {
    "en": N_("the English parser model"),
    "zh": N_("the Chinese parser model"),
    "accurate": N_("the accurate English parser model"),
    "vectors": N_("the English word vectors"),
}
MODEL_MEGABYTES: dict[Model, int] = {"en": 30, "vectors": 310, "zh": 70, "accurate": 450}
"""The size of each download, in the order in which a new user needs them."""

ACCURATE_LIBRARY = "spacy_curated_transformers"  # it comes with the `accurate` extra
MODEL_VERSION = "3.8.0"
_USUAL_CHECKSUMS = {"en": "1afbcc73", "zh": "bf33dd45"}
_TIMEOUT = 1200  # seconds for one download


def find_model(model: Model) -> Path | None:
    """The model's folder. Look at the environment variable first, then the installed packages, then the cache."""
    variable = _variable(model)
    if chosen := os.environ.get(variable):
        if found := _model_below(Path(chosen).expanduser()):
            return found
        raise SEGCLError(
            N_(
                "{variable} names {chosen}, which holds no spaCy model. Set it to the folder with the model's "
                "config.cfg, or unset it to use {model}."
            ).format(variable=variable, chosen=chosen, model=MODEL_NAMES[model])
        )
    package = importlib.util.find_spec(MODEL_NAMES[model])
    if package and package.origin:
        return _model_below(Path(package.origin).parent)
    return _cached(model) if _cached(model).is_dir() else None


def ensure_model(model: Model, progress: Progress = silent) -> Path:
    """The model's folder, after downloading the model into the user's cache if it is missing."""
    if found := find_model(model):
        return found
    target = _cached(model)
    target.parent.mkdir(parents=True, exist_ok=True)
    lock, scratch, started = FileLock(f"{target}.lock"), Path(f"{target}.part"), time.monotonic()

    def report() -> None:
        progress(N_("Fetching {phrase}").format(phrase=MODEL_TITLES[model]), int(time.monotonic() - started), 0)

    while not lock.is_locked:  # another thread or process may be fetching it
        with suppress(Timeout):
            lock.acquire(timeout=0.25)
        report()
    try:
        if not target.is_dir():
            shutil.rmtree(scratch, ignore_errors=True)  # of a program that was killed
            scratch.mkdir(exist_ok=True)
            _download(model, scratch, report).rename(target)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        lock.release()
    return target


def is_chosen(model: Model) -> bool:
    """Whether the user has named its folder."""
    return bool(os.environ.get(_variable(model)))


def is_usual(folder: Path) -> bool:
    """Whether this is one of the two fast default models, unchanged."""
    return model_checksum(folder) in _USUAL_CHECKSUMS.values()


def describe_spacy(model: Model, folder: Path | None) -> str:
    """Two models that differ have different descriptions. None stands for the model that would be fetched."""
    if folder is None:
        return f"spaCy {MODEL_NAMES[model]} {MODEL_VERSION}"
    meta = json.loads((folder / "meta.json").read_bytes())
    is_large_default = model not in _USUAL_CHECKSUMS and not is_chosen(model)  # too slow to check
    mark = "" if is_large_default or is_usual(folder) else f" ({model_checksum(folder)})"
    return f"spaCy {meta['lang']}_{meta['name']} {meta['version']}{mark}"


def current_spacy(model: Model) -> str:
    """The description of the model that would be used now. Nothing is fetched."""
    return describe_spacy(model, find_model(model))


def _download(model: Model, scratch: Path, report: Callable[[], None]) -> Path:
    name, reasons = MODEL_NAMES[model], []
    for source, command, environment in _sources(name, scratch):
        reason = _run(command, environment, scratch / "log.txt", report)
        if not reason and (found := _model_below(scratch / source)):
            return found
        reasons.append(f"{source}: " + (reason or N_("no message")))
    raise SEGCLError(
        N_(
            "Fetching {phrase} ({name}) failed. With a network connection, run: python -m spacy "
            "download {name}\nWithout a connection, copy the model here from another machine and set {variable} to its "
            "folder.\nThe download ended with: {reason}"
        ).format(phrase=MODEL_TITLES[model], name=name, variable=_variable(model), reason="; ".join(reasons))
    )


def _sources(name: str, scratch: Path) -> Iterator[tuple[str, list[str], dict[str, str]]]:
    """Each way to fetch a model into `scratch / source`: the source, its command, and its environment variables."""
    package = ["--override-channels", "--channel", "conda-forge", f"spacy-model-{name}={MODEL_VERSION}"]
    for client in ("micromamba", "mamba"):
        if program := shutil.which(client):
            yield client, [program, "create", "--yes", "--no-deps", "--prefix", str(scratch / client), *package], {}
    if program := shutil.which("conda"):  # it installs no Python package without Python, so it only unpacks the model
        flags = ["--yes", "--no-deps", "--download-only", "--prefix", str(scratch / "unused")]
        yield "conda", [program, "create", *flags, *package], {"CONDA_PKGS_DIRS": str(scratch / "conda")}
    flags = ["--direct", f"{name}-{MODEL_VERSION}", "--no-deps", "--target", str(scratch / "spacy")]
    yield "spacy", [sys.executable, "-m", "spacy", "download", *flags], {}


def _run(command: list[str], environment: dict[str, str], log: Path, report: Callable[[], None]) -> str:
    """The last line that the command printed if it failed, and "" if it succeeded."""
    with log.open("wb") as output:
        try:
            child = subprocess.Popen(
                command, env=os.environ | environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )
        except OSError as error:
            return str(error)
        started = time.monotonic()
        try:
            while child.poll() is None and time.monotonic() - started < _TIMEOUT:
                report()
                time.sleep(0.25)
        finally:
            child.kill()
    if child.wait() == 0:
        return ""
    return "".join(log.read_text(encoding="utf-8", errors="replace").strip().splitlines()[-1:]) or N_("no message")


def _model_below(folder: Path) -> Path | None:
    """Conda clients and pip each put the model at a different depth."""
    return next((config.parent for config in sorted(folder.rglob("config.cfg"))), None)


def _cached(model: Model) -> Path:
    return cache_folder() / "models" / f"{MODEL_NAMES[model]}-{MODEL_VERSION}"


def _variable(model: Model) -> str:
    return f"SEGCL_MODEL_{model.upper()}"
