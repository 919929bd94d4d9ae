"""The `segcl doctor` command."""

import os
import platform
import re
import shutil
from argparse import Namespace
from collections.abc import Callable
from importlib import metadata
from pathlib import Path

from segcl_core import __version__
from segcl_core.parsing.languages import LANGUAGE_NAMES
from segcl_core.parsing.models import Model, describe_spacy, find_model
from segcl_core.support.folders import STUDIO, cache_folder, results_folder, runs_folder
from segcl_core.support.progress import Progress

_PACKAGES = (
    *("torch", "torch-geometric", "spacy", "thinc", "numpy", "scipy", "scikit-learn", "umap-learn", "numba"),
    *("pandas", "pyarrow", "joblib", "streamlit", "plotly", "transformers", "ltp", "fasttext", "distributed"),
)


def doctor(options: Namespace, progress: Progress) -> None:
    """Print the versions, models, device and folders, for a bug report. Nothing is downloaded or changed."""
    _show("SE-GCL Studio", lambda: __version__)
    _show("Python", lambda: f"{platform.python_version()} on {platform.platform()}")
    _show("Computer", _computer)
    _show("Device", _device)
    print("\nPackages")
    for package in _PACKAGES:
        _show(f"  {package}", _version, package)
    print("\nModels")
    for model, title in (*LANGUAGE_NAMES.items(), ("accurate", "Accurate English"), ("vectors", "English vectors")):
        _show(f"  {title}", _model, model)
    _show("  LTP", _ltp)
    print("\nFolders")
    for title, folder in (("Program", STUDIO), ("Runs", runs_folder()), ("Downloads", cache_folder())):
        _show(f"  {title}", _folder, folder)
    _show("  Cache", _folder, results_folder())
    for name in sorted(name for name in os.environ if name.startswith("SEGCL_")):
        print(f"{name}={re.sub('//[^/]*@', '//', os.environ[name])}")  # an address may hold a password


def _show(title: str, find: Callable[..., str], *arguments: object) -> None:
    try:
        found = find(*arguments)
    except Exception as error:  # a broken installation is what the report is for
        found = f"FAILED: {type(error).__name__}: {error}"
    print(f"{title:20}{found}")


def _computer() -> str:
    import psutil

    memory = psutil.virtual_memory()
    return f"{os.cpu_count()} cores, {memory.available / 1e9:.1f} of {memory.total / 1e9:.1f} GB of memory free"


def _device() -> str:
    from segcl_core.support.devices import choose_device, describe_device, why_the_cpu

    return f"{describe_device(choose_device('auto'))}. {why_the_cpu('auto') or 'It is the fastest one that works.'}"


def _version(package: str) -> str:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return "not installed"


def _model(model: Model) -> str:
    command = "segcl models" + " --language en --parser accurate" * (model == "accurate")
    folder = find_model(model)
    return f"{describe_spacy(model, folder)}, in {folder}" if folder else f"not fetched yet; run: {command}"


def _ltp() -> str:
    from segcl_core.parsing.ltp_model import ltp_installed, ltp_model_name, ltp_model_present

    if not ltp_installed():
        return "not installed, so Chinese is parsed by spaCy"
    return f"{ltp_model_name()}: {'present' if ltp_model_present() else 'not fetched, so Chinese is parsed by spaCy'}"


def _folder(folder: Path) -> str:
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    state = "writable" if nearest.is_dir() and os.access(nearest, os.W_OK) else "not writable"
    return f"{folder} ({state}, {shutil.disk_usage(nearest).free / 1e9:.0f} GB free)"
