"""Choose the reader for a file or a folder. A file's content is a better guide to its format than its name."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path, PurePosixPath

from segcl_core.corpus import archives
from segcl_core.corpus.archives import Files
from segcl_core.corpus.delimited import read_delimited
from segcl_core.corpus.downloads import is_download, read_articles
from segcl_core.corpus.feeds import FEED_ENDINGS, is_feed, read_feed
from segcl_core.corpus.files import decode, plain_lines, read_bytes
from segcl_core.corpus.json_records import read_json
from segcl_core.corpus.names import roles_in
from segcl_core.corpus.table import SAMPLE, Layout, Table, cell_text, table_of_records, without_clashes
from segcl_core.corpus.trees import first_split, is_text_file, natural_order, read_tree, without_loose_files
from segcl_core.corpus.workbooks import read_workbook
from segcl_core.errors import SEGCLError
from segcl_core.support.wording import listed
from segcl_core.translation import N_, N_ngettext

FORMATS = N_("CSV, TSV, JSON, JSON Lines, Parquet, xlsx, an RSS or Atom feed, or a folder or zip of .txt files")
_JSON = (".json", ".jsonl", ".ndjson", ".jsonlines", ".jl")
_TABLES = (".csv", ".tsv", ".tab", *_JSON, ".parquet", ".xlsx", ".xlsm", ".xls", ".ods", *FEED_ENDINGS)
_PLAIN = ("", ".txt", ".text", ".dat", ".data", ".train", ".test", ".dev")
_DOCUMENT = re.compile(r"\s*(?:%PDF|\{\\rtf|<(?:!doctype|html|\?xml|table))", re.IGNORECASE)
_MOST_CONTROLS = 5  # control characters at the start of a text file
_LOOKS_LIKE_TABLE = re.compile(r'\s*(?:(?:.*\n){0,3}.*\S[\t|]|"?\w+"?[,;]"?\w|"?text"?\n)', re.IGNORECASE)
_LOOKS_LIKE_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')


def read_table(data: bytes, name: str, layout: Layout) -> Table:
    data = archives.decompressed(data, name)
    if archives.is_tar(data):
        return read_files(archives.tar_files(data, name), name, layout)
    if archives.is_zip(data) and _ending(name) not in (*_TABLES, ".docx", ".odt", ".pages", ".numbers"):
        return read_files(archives.zip_files(data, name), name, layout)
    return _single_table(data, name, layout)


def read_folder(folder: Path, layout: Layout) -> Table:
    files: Files = {}
    for file in [*folder.glob("*"), *folder.glob("*/**/*")]:  # unlike "**", "*" follows a link to a class's folder
        path = PurePosixPath("folder", cell_text(file.relative_to(folder).as_posix()))  # as in a zip of the folder
        if file.is_file() and not archives.is_clutter(path):
            files[path] = read_bytes(file) if is_text_file(path) or _is_table(path) else b""
    return read_files(files, folder.resolve().name, layout)


def read_files(files: Files, name: str, layout: Layout) -> Table:
    """Read the text files if there are more of them than tables. Otherwise read the tables and join them."""
    paths = sorted((path for path in files if not archives.is_clutter(path)), key=natural_order)
    texts, tables = [path for path in paths if is_text_file(path)], [path for path in paths if _is_table(path)]
    tables = [path for path in tables if _ending(path.name) not in FEED_ENDINGS or is_feed(files[path])]
    if len(texts) > len(tables) and (rows := [path for path in texts if _holds_many(path, files[path])]):
        texts, tables = ([], rows) if len(texts) - len(rows) <= 1 else (texts, tables)  # the other may be a vocabulary
    if len(texts) > len(tables):
        used = without_loose_files(texts)
        table = read_tree({path: files[path] for path in used}, name, layout.encoding)
    elif tables:
        used, table = tables, _joined([_single_table(files[path], path.name, layout) for path in tables], name)
    else:
        raise SEGCLError(
            N_("{name} holds neither .txt files nor a table. A corpus is {phrase}.").format(name=name, phrase=FORMATS)
        )
    others = [path.name for path in sorted(set(paths).difference(used))]
    note = N_ngettext("Skipped {count:,} other file: {names}.", "Skipped {count:,} other files: {names}.", len(others))
    return table.with_notes([note.format(count=len(others), names=listed(others))] if others else [])


def _single_table(data: bytes, name: str, layout: Layout) -> Table:
    data, ending = archives.decompressed(data, name), _ending(name)
    if data.startswith(b"PAR1"):
        return _read_parquet(data, name)
    if is_feed(data) or ending in FEED_ENDINGS:
        return read_feed(data, name)
    if ending not in (*_TABLES, *_PLAIN):
        raise SEGCLError(
            N_("{name} is not a corpus file that can be read. Give {phrase}.").format(name=name, phrase=FORMATS)
        )
    if archives.is_zip(data) or data.startswith(b"\xd0\xcf\x11\xe0"):
        if archives.is_zip(data):
            archives.open_zip(data, name).close()  # this checks the workbook's unpacked size
        return read_workbook(data, name, layout)
    text = decode(data, name, layout.encoding)
    if _DOCUMENT.match(text) or len(re.findall(r"[\x01-\x08]", text[:1000])) > _MOST_CONTROLS:
        raise SEGCLError(
            N_("{name} holds a web page or a document, not a table. Give {phrase}.").format(name=name, phrase=FORMATS)
        )
    if ending in _JSON or _LOOKS_LIKE_JSON.match(text):
        return read_json(text, name)
    is_plain = ending in _PLAIN
    may_be_prose = is_plain and layout.header_row is None and (is_download(text) or not _LOOKS_LIKE_TABLE.match(text))
    return (may_be_prose and read_articles(text, name)) or read_delimited(text, name, layout.header_row, is_plain)


def _read_parquet(data: bytes, name: str) -> Table:
    import pyarrow
    import pyarrow.parquet

    with archives.opening(name, "Parquet"):
        file = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(data))
        size = sum(file.metadata.row_group(group).total_byte_size for group in range(file.num_row_groups))
        archives.check_unpacked(max(size, 8 * file.metadata.num_rows * file.metadata.num_columns), data, name)
        columns: dict[str, list[object]] = {}
        for batch in file.iter_batches(256):  # Parquet stores a repeated text once, so check the size while reading
            archives.check_unpacked(size := size + batch.nbytes if columns else batch.nbytes, data, name)
            flat = pyarrow.table(batch).flatten()
            for key, cells in without_clashes(zip(flat.column_names, flat.columns, strict=True)).items():
                columns.setdefault(key, []).extend(cells.to_pylist())
    return Table(name, columns)


def _joined(tables: list[Table], name: str) -> Table:
    """Join tables of texts, whatever other columns each has. Names such as train.csv and test.csv give the split."""
    if len(tables) == 1:
        return replace(tables[0], name=name)
    if not _belong_together(tables):
        raise SEGCLError(
            N_("{name} holds tables with different columns ({names}). Give only one.").format(
                name=name, names=listed(t.name for t in tables)
            )
        )
    are_articles = all(table.rows == 1 for table in tables) and len(tables) > 2  # such as train-derails.json
    splits = ["" if are_articles else first_split(re.split(r"[-_.]", table.name)) for table in tables]
    rows = ((table.columns, row) for table in tables for row in zip(*table.columns.values(), strict=True))
    columns = table_of_records([dict(zip(keys, row, strict=True)) for keys, row in rows], name).columns
    row_splits = [split for table, split in zip(tables, splits, strict=True) for _ in range(table.rows)]
    if any(row_splits):
        columns.setdefault("split", row_splits)
    notes = [N_("Read in this order: {names}.").format(names=listed(table.name for table in tables))]
    notes += [N_("{name}: {phrase}").format(name=table.name, phrase=note) for table in tables for note in table.notes]
    return Table(name, columns, tables[0].has_header, tuple(notes))


def _belong_together(tables: list[Table]) -> bool:
    """They have the same columns, or the same column of texts. One article among others may lack even that."""
    names = [frozenset(name.casefold() for name in table.columns) for table in tables]
    counts = Counter(name for own in names for name in own)
    text = max((name for name in counts if roles_in([name]) == {"text"}), key=counts.__getitem__, default=None)
    return len(set(names)) == 1 or all(
        text in own or (text and table.rows == 1 and any(counts[name] > 1 for name in own))
        for table, own in zip(tables, names, strict=True)
    )


def _holds_many(path: PurePosixPath, data: bytes) -> bool:
    is_plain = _ending(path.name) in _PLAIN
    return is_plain and (_has_labelled_lines(path, data) or is_download(plain_lines(data.decode("latin-1"))))


def _has_labelled_lines(path: PurePosixPath, data: bytes) -> bool:
    """Whether each line is a short label, a tab and a text, as in cnews.train.txt. The label may come last."""
    if b"\t" not in data[:100_000]:
        return False
    lines = [line.split(b"\t") for line in data[:1_000_000].splitlines()[:SAMPLE] if line.strip()]
    lines = lines[:-1] if len(data) > 1_000_000 else lines
    is_split = any(first_split([part]) for part in re.split(r"[-_.]", path.name))
    return is_split and all(len(cells) > 1 and 0 < min(len(cells[0]), len(cells[-1])) <= 60 for cells in lines)


def _is_table(path: PurePosixPath) -> bool:
    return _ending(path.name) in _TABLES


def _ending(name: str) -> str:
    return PurePosixPath(name.lower().removesuffix(".gz")).suffix
