"""Read a folder with a text in each file and a sub-folder for each class, as in 20 Newsgroups, THUCNews and Sogou."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePosixPath

from segcl_core.corpus.archives import Files
from segcl_core.corpus.articles import ARTICLE_ENDINGS, article_text
from segcl_core.corpus.names import words_of
from segcl_core.corpus.table import Table
from segcl_core.errors import SEGCLError
from segcl_core.translation import N_ngettext

SPLITS = ("train", "test", "dev", "val", "valid", "validation")
_MOST_LOOSE = 5  # files


def is_text_file(path: PurePosixPath) -> bool:
    """A file without an extension also counts, because the file names of 20 Newsgroups are only numbers."""
    is_documentation = re.fullmatch(r"read_?me|licen[cs]e|classes|classlist", path.stem, re.IGNORECASE)
    return path.suffix.lower() in ("", *ARTICLE_ENDINGS) and not is_documentation


def first_split(names: Iterable[str]) -> str:
    """The first split that one of the names ends with: "20news-bydate-train" gives "train"."""
    return next((word for name in names for word in words_of(name)[-1:] if word in SPLITS), "")


def natural_order(path: PurePosixPath) -> list[list[str]]:
    """A sort key that puts 2.txt before 10.txt, and gives a folder and its zip the same order."""
    return [[re.sub(r"\d+", lambda number: number[0].zfill(20), part.casefold()), part] for part in path.parts]


def without_loose_files(paths: list[PurePosixPath]) -> list[PurePosixPath]:
    """Leave out a key or a note that lies above the folder of the classes' folders, as in Sogou's corpus."""
    usual = Counter(len(path.parts) for path in paths).most_common(1)[0][0]
    deep = [path for path in paths if len(path.parts) >= usual]
    if len({path.parent for path in deep}) < 2 or len(paths) - len(deep) > _MOST_LOOSE:
        return paths
    depth = _shared_depth(path.parent.parts for path in deep)
    return [path for path in paths if len(path.parent.parts) >= depth]


def read_tree(files: Files, name: str, encoding: str = "") -> Table:
    """A row for each file. Its label is the first folder that is not a split and that not all files share."""
    splits = [first_split(reversed(path.parent.parts)) for path in files]
    folders = [[part for part in path.parent.parts if not first_split([part])] for path in files]
    label_depth, id_depth = _shared_depth(folders), _shared_depth(path.parent.parts for path in files)
    if label_depth > 1 and all(len(parts) == label_depth for parts in folders):
        label_depth -= 1  # there is a single class
    ids = ["/".join(path.parts[id_depth:]) for path in files]
    labels = ["".join(parts[label_depth : label_depth + 1]) for parts in folders]
    texts, errors = [], []
    for content, file in zip(files.values(), ids, strict=True):
        try:
            texts.append(article_text(content, file, encoding))
        except SEGCLError as error:
            texts.append("")
            errors.append(error)
    if len(errors) == len(files):
        raise errors[0]
    note = N_ngettext(
        "Empty rows for {count:,} unreadable file. First error: {reason}",
        "Empty rows for {count:,} unreadable files. First error: {reason}",
        len(errors),
    )
    notes = [note.format(count=len(errors), reason=error) for error in errors[:1]]
    columns = {"id": ids, "text": texts, "label": labels} | ({"split": splits} if len(set(splits)) > 1 else {})
    return Table(name, columns).with_notes(notes)


def _shared_depth(paths: Iterable[Iterable[str]]) -> int:
    """How many folders all the paths have in common at their start."""
    return len(PurePosixPath(posixpath.commonpath([*map("/".join, paths)])).parts)
