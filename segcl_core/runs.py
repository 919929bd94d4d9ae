"""Runs on disk. docs/runs.md describes the format. Reading all but the weights needs no torch."""

import json
import re
import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from segcl_core.config import Config
from segcl_core.corpus import Document
from segcl_core.errors import SEGCLError
from segcl_core.folders import STUDIO, runs_folder
from segcl_core.parsing.document import Language
from segcl_core.parsing.ltp_model import SETTING as LTP_SETTING
from segcl_core.parsing.ltp_model import ltp_model_name, ltp_model_present
from segcl_core.skeleton.codes import Step
from segcl_core.skeleton.patterns import PatternLibrary

FORMAT = 1
MANIFEST = "run.json"
T = TypeVar("T")


@dataclass(frozen=True)
class Manifest:
    config: Config
    parser: str  # its description, for showing; `config.parser` is what loads it
    device: str
    corpus: str
    created: str  # ISO 8601, UTC
    notes: list[str]  # what a user should know, such as texts that gave no embedding


@dataclass(frozen=True)
class Run:
    """A run's folder. Each part is read when first asked for."""

    folder: Path

    @cached_property
    def manifest(self) -> Manifest:
        if not (self.folder / MANIFEST).is_file():
            raise SEGCLError(f"{self.folder} is not a run: it has no {MANIFEST}. Give the folder that training wrote.")
        return self.read_json(MANIFEST, _manifest)

    def trusted_parser(self) -> str:
        """The parser to go on using. An LTP model can run code, so a run may neither bring nor fetch a stranger's."""
        name = self.manifest.config.parser
        model = name.partition(":")[2] and ltp_model_name(name.partition(":")[2])
        if model and model != ltp_model_name() and not re.fullmatch(r"LTP/\w+", model):
            is_brought = Path(model).is_relative_to(self.folder.resolve())
            if is_brought or not ltp_model_present(model):
                raise SEGCLError(
                    f"This run was parsed with the LTP model {model}, which is not installed here. "
                    f"If you have it and trust it, set {LTP_SETTING} to that same name."
                )
        return name

    @cached_property
    def library(self) -> PatternLibrary:
        return self.read_json("patterns.json", _library)

    @cached_property
    def history(self) -> list[dict[str, float]]:
        return self.read_json("history.json", list)

    @cached_property
    def documents(self) -> list[Document]:
        return self.read_json("texts.json", lambda rows: [Document(**row) for row in rows])

    @property
    def is_built_in(self) -> bool:
        return self.folder.is_relative_to(STUDIO / "assets")

    @property
    def has_embeddings(self) -> bool:
        return (self.folder / "embeddings.npy").is_file()

    def embeddings(self, trained: bool = True) -> NDArray[np.float32]:
        return self.read("embeddings.npy" if trained else "untrained.npy", np.load)

    def read_json(self, name: str, convert: Callable[[Any], T]) -> T:
        return self.read(name, lambda path: convert(json.loads(path.read_bytes())))

    def read(self, name: str, reader: Callable[[Path], T]) -> T:
        try:
            return reader(self.folder / name)
        except SEGCLError:
            raise
        except Exception as error:  # each format's library has its own ways to fail
            raise SEGCLError(f"The run in {self.folder} is damaged: {name} cannot be read ({error}).") from error


def built_in_run(language: Language) -> Run:
    return Run(STUDIO / "assets" / "runs" / f"demo-{language}")


def list_runs() -> tuple[list[Run], list[str]]:
    """The user's runs, newest first, then the built-in ones; and what is wrong with any that do not open."""
    dated, problems = [], []
    for manifest in sorted(runs_folder().glob(f"[!.]*/{MANIFEST}")):
        run = Run(manifest.parent)
        try:
            dated.append((run.manifest.created, run))
        except SEGCLError as error:
            problems.append(str(error))
    dated.sort(key=lambda pair: pair[0], reverse=True)
    return [*(run for _, run in dated), built_in_run("en"), built_in_run("zh")], problems


def check_destination(folder: Path, overwrite: bool) -> None:
    """Nothing is ever replaced but a run, and that only on request."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return
    if not (folder / MANIFEST).is_file():
        raise SEGCLError(f"{folder} exists and is not a run. Choose a new or empty folder.")
    if not overwrite:
        raise SEGCLError(f"{folder} already holds a run. Choose another folder, or replace it with --overwrite.")


@contextmanager
def new_run(folder: Path, overwrite: bool) -> Iterator[Path]:
    """A scratch folder that becomes `folder` when the block ends well, so that a run is whole or absent."""
    folder = folder.resolve()
    check_destination(folder, overwrite)
    scratch, earlier = (folder.with_name(f".{folder.name}.{uuid.uuid4().hex[:8]}.{end}") for end in ("new", "old"))
    try:
        scratch.mkdir(parents=True)
        yield scratch
        check_destination(folder, overwrite)
        if folder.exists():
            folder.rename(earlier)
        scratch.rename(folder)
        shutil.rmtree(earlier, ignore_errors=True)
    except OSError as error:
        raise SEGCLError(f"Cannot write the run to {folder}: {error.strerror or error}.") from error
    finally:
        if earlier.exists() and not folder.exists():
            earlier.rename(folder)
        shutil.rmtree(scratch, ignore_errors=True)


def write_json(path: Path, value: Any) -> None:
    """Readers see the old content or the new, never a part."""
    scratch = path.with_name(f".{path.name}.new")
    # A lone surrogate, which JSON input may hold, is written as the JSON escape that it came from.
    scratch.write_text(json.dumps(value, ensure_ascii=False), encoding="utf-8", errors="backslashreplace")
    scratch.replace(path)


def write_manifest(folder: Path, manifest: Manifest) -> None:
    write_json(folder / MANIFEST, {"format": FORMAT, **asdict(manifest)})


def write_library(folder: Path, library: PatternLibrary) -> None:
    write_json(folder / "patterns.json", vars(library) | {"supports": list(library.supports.items())})


def _manifest(stored: dict[str, Any]) -> Manifest:
    if (version := stored.pop("format")) > FORMAT:
        raise SEGCLError(f"This run has format {version}, and this release reads up to {FORMAT}. Upgrade to open it.")
    return Manifest(Config(**stored.pop("config")), **stored)


def _library(stored: dict[str, Any]) -> PatternLibrary:
    supports = {tuple(Step(*step) for step in code): support for code, support in stored.pop("supports")}
    return PatternLibrary(supports, **stored)
