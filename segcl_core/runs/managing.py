"""Rename, delete, pack and unpack runs. Deleted texts are also removed from the cache."""

import io
import re
import zipfile
from collections.abc import Callable, Iterable
from itertools import chain, count
from pathlib import Path, PurePosixPath

from segcl_core.corpus import Document
from segcl_core.corpus.archives import is_clutter, zip_files
from segcl_core.errors import SEGCLError
from segcl_core.runs.checking import check_run
from segcl_core.runs.corpora import KeptCorpus, stored_texts
from segcl_core.runs.folder_names import LONGEST_NAME, check_name, name_from
from segcl_core.runs.named_clusters import names_file
from segcl_core.runs.run import MANIFEST, RUN_FILES, USER_FILES, Run, new_run
from segcl_core.runs.variants import remove_variants
from segcl_core.support.atomic import remove_folder
from segcl_core.support.corpus_cache import clear_results, forget
from segcl_core.translation import N_

_RUN_FILE = re.compile(r"\w[\w-]*\.(json|npy|npz|safetensors|parquet)", re.ASCII)


def rename_run(run: Run, name: str) -> Run:
    check_name(name)
    target = run.folder.with_name(name)
    try:
        if target.exists() and not target.samefile(run.folder):  # some file systems ignore letter case
            raise SEGCLError(N_("There is already a run called '{name}'. Choose another name.").format(name=name))
        remove_variants(_editable_folder(run).resolve())
        return Run(run.folder.rename(target))
    except OSError as error:
        raise SEGCLError(
            N_("Cannot rename {name}: {reason}.").format(name=run.folder.name, reason=error.strerror)
        ) from error


def delete_run(run: Run) -> None:
    """Delete the run's own files, and its folder if nothing else is in it."""
    folder = _editable_folder(run)
    try:
        own = run.own_files
    except SEGCLError:  # a damaged run can be deleted too
        own = RUN_FILES
    texts = _texts(lambda: run.documents) if "texts.json" in own else set()
    remove_variants(folder.resolve())
    try:
        if folder.is_symlink() or all(path.name in own for path in folder.iterdir()):
            remove_folder(folder)
        else:
            for name in own:  # run.json comes first, so no half of a run is ever listed
                (folder / name).unlink(missing_ok=True)
    except OSError as error:
        raise SEGCLError(
            N_("Cannot delete {name}: {reason}.").format(name=run.folder.name, reason=error.strerror)
        ) from error
    forget_texts(texts, folder.parent)


def delete_corpus(kept: KeptCorpus) -> None:
    texts = _texts(lambda: kept.read().documents)
    kept.file.unlink(missing_ok=True)
    forget_texts(texts, kept.file.parents[1])


def forget_texts(texts: set[str] | None, home: Path) -> None:
    """Remove them from the cache, unless another run or corpus in `home` has them. If they are not known, all go."""
    if texts is None:
        clear_results()
    elif texts := texts.difference(chain.from_iterable(stored_texts(home))):
        forget(texts)


def _texts(read: Callable[[], Iterable[Document]]) -> set[str] | None:
    try:
        return {document.text for document in read()}
    except SEGCLError:
        return None


def packed_run(run: Run, home: Path | None = None) -> bytes:
    """With the names and labels that the user of `home` has given."""
    check_run(run)
    files = {path.name: path for path in sorted(run.folder.iterdir()) if _RUN_FILE.fullmatch(path.name)}
    files |= {name: file for name in USER_FILES if (file := names_file(run, name, home)).exists()}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        for name, path in files.items():
            archive.write(path, f"{run.folder.name}/{name}")
    return packed.getvalue()


def import_run(packed: bytes, file_name: str, parent: Path) -> Run:
    """Unpack a run into `parent`, under a name that is still free. A damaged run is refused."""
    files = zip_files(packed, file_name)
    tops = [path.parent for path in files if path.name == MANIFEST]
    tops = [top for top in tops if not is_clutter(top)] or tops  # the run's own name may begin with a full stop
    if len(tops) != 1:
        raise SEGCLError(
            N_("{file_name} must hold one run, and has {count} files called {manifest}.").format(
                file_name=file_name, count=len(tops), manifest=MANIFEST
            )
        )
    folder = parent / _free_name(tops[0], file_name, parent)
    with new_run(folder, overwrite=False) as scratch:
        for path, content in files.items():
            if path.parent == tops[0] and _RUN_FILE.fullmatch(path.name):
                (scratch / path.name).write_bytes(content)
        try:
            check_run(Run(scratch))
        except SEGCLError as error:
            raise SEGCLError(str(error).replace(str(scratch), file_name)) from error
    return Run(folder)


def _free_name(top: PurePosixPath, file_name: str, parent: Path) -> str:
    try:
        check_name(name := top.name)
    except SEGCLError:
        name = name_from(file_name)
    names = (name if number == 1 else f"{name[: LONGEST_NAME - 5]}-{number}" for number in count(1))
    return next(name for name in names if not (parent / name).exists())


def _editable_folder(run: Run) -> Path:
    if run.is_built_in or not (run.folder / MANIFEST).is_file():
        raise SEGCLError(
            N_("{name} is built in or no longer there, so it cannot be changed.").format(name=run.folder.name)
        )
    return run.folder
