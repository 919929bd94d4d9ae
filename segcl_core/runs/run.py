"""Runs on disk. docs/training.md describes the format. Only the weights need torch to be read."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec
import numpy as np
from numpy.typing import NDArray

from segcl_core.config import Config
from segcl_core.corpus import Document
from segcl_core.errors import SEGCLError
from segcl_core.events import RULES_VERSION
from segcl_core.parsing.languages import Language
from segcl_core.parsing.ltp_model import SETTING as LTP_SETTING
from segcl_core.parsing.ltp_model import ltp_model_name, ltp_model_present
from segcl_core.parsing.models import current_spacy
from segcl_core.parsing.parser import spacy_model
from segcl_core.runs.upgrade import upgraded_documents, upgraded_manifest
from segcl_core.skeleton.patterns import PatternLibrary
from segcl_core.skeleton.scripts import SCRIPTS_FILE, Scripts, news_scripts
from segcl_core.support.atomic import clear_leftovers, new_folder, write_json
from segcl_core.support.checksums import file_checksum
from segcl_core.support.folders import STUDIO, runs_folder
from segcl_core.support.memory import memory_advice
from segcl_core.support.records import as_stored, from_stored
from segcl_core.translation import N_

FORMAT = 3
MANIFEST, UMAP_FILE, CLUSTERS_FILE = "run.json", "umap.npz", "named-clusters.json"
SCRIPT_NAMES_FILE, LABELS_FILE = "named-scripts.json", "labels.json"
USER_FILES = (CLUSTERS_FILE, SCRIPT_NAMES_FILE, LABELS_FILE)
ADDED_FILES = (UMAP_FILE, *USER_FILES)  # after training, so they have no checksum
MODEL_FILES = (MANIFEST, "patterns.json", "vocabulary.json", "weights.safetensors", "history.json")
RUN_FILES = (
    *MODEL_FILES,
    *("embeddings.npy", "untrained.npy", "texts.json", "matches.json", "summary.json", "replay.npz"),
    *(SCRIPTS_FILE, *ADDED_FILES),
)
T = TypeVar("T")


@dataclass(frozen=True)
class Manifest:
    config: Config
    parser: str  # the parser's description, for display; `config.parser` is the name that loads it
    device: str
    corpus: str
    created: str  # ISO 8601, UTC
    notes: list[str]  # what a user should know, such as texts that gave no embedding
    rules: int = RULES_VERSION  # the version of the event rules that made the run
    checksums: dict[str, str] = field(default_factory=dict)  # by file name
    method: dict[str, Any] = field(default_factory=dict)  # of a model made of the lab's parts: their names
    options: dict[str, Any] = field(default_factory=dict)  # of the encoder, where they are not the usual ones
    format: int = FORMAT


@dataclass(frozen=True)
class Run:
    """A run's folder. Each part is read when first asked for."""

    folder: Path

    @cached_property
    def manifest(self) -> Manifest:
        if not self.folder.exists():
            clear_leftovers(self.folder.parent, RUN_FILES)  # a writer may have been killed while replacing this run
        if not (self.folder / MANIFEST).is_file():
            raise SEGCLError(
                N_("{folder} is not a run: it has no {manifest}. Give the folder that training wrote.").format(
                    folder=self.folder, manifest=MANIFEST
                )
            )
        return self.read_json(MANIFEST, self._manifest)

    def _manifest(self, stored: dict[str, Any]) -> Manifest:
        if (version := stored["format"]) > FORMAT:
            raise SEGCLError(
                N_(
                    "The run in {folder} has format {version}, and this release reads up to {format}. Upgrade to open "
                    "it."
                ).format(folder=self.folder, version=version, format=FORMAT)
            )
        try:
            manifest = from_stored(upgraded_manifest(stored), Manifest)
        except SEGCLError as error:  # a setting is out of its range
            raise ValueError(error) from error
        if manifest.config.language == "auto":
            raise ValueError(N_("it names no language"))
        datetime.fromisoformat(manifest.created)
        return replace(
            manifest, checksums={name: value for name, value in manifest.checksums.items() if name in RUN_FILES}
        )

    def present(self) -> "Run | None":
        """This run, also if it has been renamed since it was opened. None if it has been deleted or replaced."""
        others = sorted(runs_in(self.folder.parent), key=lambda run: -run.folder.stat().st_ctime_ns)
        for run in (Run(self.folder), *others):
            with suppress(SEGCLError):
                if run.manifest == self.manifest:
                    return run
        return None

    def change_notes(self) -> list[str]:
        """Warnings if the installed parser model or event rules are not those that made this run."""
        return [*self._parser_notes(), *self._rules_notes()]

    def _parser_notes(self) -> list[str]:
        config = self.manifest.config
        if (model := spacy_model(cast(Language, config.language), config.parser)) is None:
            return []
        used, installed = self.manifest.parser, current_spacy(model)
        note = N_(
            "This run was parsed with {used}, and {installed} is installed. A text may now get other events, and so "
            "another embedding. Use the run's model, or train the run again."
        )
        return [] if used == installed else [note.format(used=used, installed=installed)]

    def _rules_notes(self) -> list[str]:
        if self.manifest.rules == RULES_VERSION:
            return []
        return [
            N_(
                "This run was made with version {rules} of the event rules, and version {installed} is installed. "
                "A text may now get slightly different events, and so a slightly different embedding. Train the run "
                "again to use the installed rules throughout."
            ).format(rules=self.manifest.rules, installed=RULES_VERSION)
        ]

    def trusted_parser(self) -> str:
        """The run's parser. An LTP model can run code, so one that the run holds or that is unknown here is refused."""
        name = self.manifest.config.parser
        model = name.partition(":")[2] and ltp_model_name(name.partition(":")[2])
        if model and model != ltp_model_name() and not re.fullmatch(r"LTP/\w+", model):
            is_in_run = Path(model).is_relative_to(self.folder.resolve())
            if is_in_run or not ltp_model_present(model):
                raise SEGCLError(
                    N_(
                        "This run was parsed with the LTP model {model}, which is not installed here. If you have it "
                        "and trust it, set {setting} to that same name."
                    ).format(model=model, setting=LTP_SETTING)
                )
        return name

    @cached_property
    def library(self) -> PatternLibrary:
        """A built-in run, and one that stores no scripts, has those that come with the app."""
        has_own = SCRIPTS_FILE in self.manifest.checksums and not self.is_built_in
        scripts = self.read(SCRIPTS_FILE, Scripts.read) if has_own else news_scripts(self.manifest.config.language)
        return replace(self.read_json("patterns.json", PatternLibrary.from_json), scripts=scripts)

    @cached_property
    def history(self) -> list[dict[str, float]]:
        return self.read_json("history.json", list)

    @property
    def epochs_trained(self) -> float:
        return self.history[-1]["epoch"] if self.history else 0

    @property
    def was_stopped(self) -> bool:
        return self.epochs_trained < self.manifest.config.epochs

    @cached_property
    def documents(self) -> list[Document]:
        documents = self.read_json("texts.json", partial(msgspec.convert, type=list[Document]))
        if self.has_embeddings:
            self.check_rows("texts.json", len(documents))
        return upgraded_documents(documents, "run", self.manifest.format)

    @cached_property
    def _shape(self) -> tuple[int, ...]:
        return self.read("embeddings.npy", lambda path: np.load(path, mmap_mode="r").shape)

    def check_rows(self, name: str, rows: int) -> None:
        """The file `name` must have a row for each embedding."""
        if self._shape[:1] != (rows,):
            raise self.damaged(
                N_("{name} has {rows:,} texts, and embeddings.npy has the shape {shape}").format(
                    name=name, rows=rows, shape=self._shape
                )
            )

    @property
    def own_files(self) -> tuple[str, ...]:
        """The names of the files that this run may have written. `SEGCL.save` writes the model alone."""
        return RUN_FILES if self.manifest.corpus else MODEL_FILES

    @property
    def is_built_in(self) -> bool:
        return self.folder.is_relative_to(STUDIO / "assets")

    @property
    def has_embeddings(self) -> bool:
        return (self.folder / "embeddings.npy").is_file()

    def embeddings(self, trained: bool = True) -> NDArray[np.float32]:
        if not self.has_embeddings:
            raise SEGCLError(
                N_("The run in {folder} holds a model, but no texts. Use 'segcl embed' with it.").format(
                    folder=self.folder
                )
            )
        name = "embeddings.npy" if trained else "untrained.npy"
        array: NDArray[np.float32] = self.read(name, np.load)
        if array.ndim != 2 or array.dtype.kind != "f" or array.shape != (len(self.documents), self._shape[-1]):
            raise self.damaged(N_("it does not have one embedding for each text"))
        return array

    def read_json(self, name: str, convert: Callable[[Any], T]) -> T:
        return self.read(name, lambda path: convert(json.loads(path.read_bytes())))

    def read(self, name: str, reader: Callable[[Path], T]) -> T:
        """What `reader` makes of one of the run's files, if that is as it was written."""
        with self.reading(name):
            with memory_advice():
                result = reader(self.folder / name)
            written = name != MANIFEST and self.manifest.checksums.get(name)
            if written and file_checksum(self.folder / name) != written:
                raise self.damaged(N_("{name} has changed since it was written").format(name=name))
            return result

    @contextmanager
    def reading(self, name: str) -> Iterator[None]:
        """Report any error as damage to the file `name`."""
        try:
            yield
        except SEGCLError:
            raise
        except Exception as error:  # each format's library has its own ways to fail
            raise SEGCLError(
                N_("The run in {folder} is damaged: {name} cannot be read ({reason}).").format(
                    folder=self.folder, name=name, reason=str(error).partition("\n")[0]
                )
            ) from error

    def damaged(self, phrase: str) -> SEGCLError:
        return SEGCLError(N_("The run in {folder} is damaged: {phrase}.").format(folder=self.folder, phrase=phrase))


def built_in_run(language: Language) -> Run:
    return Run(STUDIO / "assets" / "runs" / f"demo-{language}")


def runs_in(parent: Path) -> list[Run]:
    """All runs in a folder, damaged ones too."""
    clear_leftovers(parent, RUN_FILES)
    return [Run(manifest.parent) for manifest in sorted(parent.glob(f"[!.]*/{MANIFEST}"))]


def list_runs(*folders: Path) -> tuple[list[Run], list[str]]:
    """The runs in each folder, newest first, then the built-in runs. Also an error message for each damaged run."""
    runs, problems = [], []
    for parent in folders or [runs_folder()]:
        dated = []
        for run in runs_in(parent):
            try:
                dated.append((run.manifest.created, run))
            except SEGCLError as error:
                problems.append(str(error))
        runs += [run for _, run in sorted(dated, key=lambda pair: pair[0], reverse=True)]
    return [*runs, built_in_run("en"), built_in_run("zh")], problems


def check_destination(folder: Path, overwrite: bool) -> None:
    """Allow a new or empty folder. With `overwrite`, also allow a folder that holds a run."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return
    try:
        own = Run(folder).own_files
    except SEGCLError as error:
        raise SEGCLError(
            N_("{folder} exists and is not a run that opens. Choose a new or empty folder.").format(folder=folder)
        ) from error
    if not overwrite:
        raise SEGCLError(
            N_("{folder} already holds a run. Choose another folder, or replace it with --overwrite.").format(
                folder=folder
            )
        )
    for path in (folder / name for name in RUN_FILES):
        if path.exists() and not (path.name in own and path.is_file()):
            raise SEGCLError(
                N_("The run did not write {path}, and a new run needs that name. Move it away first.").format(path=path)
            )


def check_output(path: Path, *inputs: Path) -> None:
    """Refuse an output file that would replace a file of any run, an input, or a file in an input folder."""
    for target in (path, path.resolve()):
        if target.name.casefold() in RUN_FILES and (target.parent / MANIFEST).exists():
            raise SEGCLError(N_("{path} belongs to a run. Choose another --out.").format(path=path))
    if path.is_file():
        for source in filter(Path.exists, inputs):
            if any(map(source.samefile, (path, *path.resolve().parents))):
                raise SEGCLError(N_("{path} is an input of this command. Choose another --out.").format(path=path))


@contextmanager
def new_run(folder: Path, overwrite: bool) -> Iterator[Path]:
    """A scratch folder that becomes `folder` when the block ends without an error, so that a run is whole or absent."""
    folder = folder.resolve()
    check_destination(folder, overwrite)
    try:
        with new_folder(folder, RUN_FILES, overwrite) as scratch:
            yield scratch
            check_destination(folder, overwrite)
    except OSError as error:
        raise SEGCLError(
            N_("Cannot write the run to {folder}: {reason}.").format(folder=folder, reason=error.strerror or error)
        ) from error


def write_manifest(folder: Path, manifest: Manifest) -> None:
    write_json(folder / MANIFEST, {"format": manifest.format} | as_stored(manifest))
