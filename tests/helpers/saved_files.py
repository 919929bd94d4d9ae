"""The same few texts, as people and their tools save them."""

import csv
import gzip
import io
import json
import tarfile
import zipfile
from pathlib import Path

import openpyxl
import pandas

from segcl_core.corpus.columns import corpus_of
from segcl_core.corpus.formats import read_table
from segcl_core.corpus.table import GUESS

ENGLISH = [
    ("a1", "Café Müller hired José, who said “it’s fine” – and paid £5.", "trade"),
    ("a2", 'The council approved the plan; critics called it "absurd".\nThe mayor resigned.', "politics"),
    ("a3", '"We won," the coach said. Fans filled the square.', "NA"),
    ("a4", "Prices rose 1,200 euros in Zürich.", "trade"),
]
CHINESE = [
    ("a1", "华岳集团周一收购了一家电池公司，并将在合肥建设工厂。", "财经"),
    ("a2", "台风袭击了沿海城市。\n政府疏散了三万名居民。", "社会"),
    ("a3", "教练说：“我们赢得了决赛。”", "体育"),
]
HEADER = ("id", "text", "label")


def as_csv(rows, header=HEADER, above=(), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([*above, *([header] if header else []), *rows])
    return text.getvalue()


def as_jsonl(rows, keys=HEADER, between="\n", **options):
    return between.join(json.dumps(dict(zip(keys, row, strict=True)), ensure_ascii=False, **options) for row in rows)


def as_xlsx(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for number, rows in enumerate(sheets, start=1):
        sheet = book.create_sheet(f"Sheet {number}")
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def as_zip(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def as_tar(files):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w:gz") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return file.getvalue()


def _frame(rows):
    return pandas.DataFrame(rows, columns=HEADER)


def _spaced(rows, blank):
    return [each for row in rows for each in (row, blank)]


def _legacy(rows):
    return "gbk" if rows is CHINESE else "cp1252"


def _mac_zip(rows):
    return as_zip({"c.csv": as_csv(rows), "__MACOSX/._c.csv": b"\0\5\26\7", ".DS_Store": b"\0\0\0\1Bud1"})


def _unsplit(rows):
    """A spreadsheet that expects semicolons has opened the file, and saved it again."""
    return as_csv([[as_csv([row], None).rstrip("\r\n")] for row in [HEADER, *rows]], None, quoting=csv.QUOTE_ALL)


WAYS = {
    "clean.csv": as_csv,
    "UPPER.CSV": lambda rows: as_csv(rows, ("ID", " Text ", "LABEL")),
    "bom.csv": lambda rows: as_csv(rows).encode("utf-8-sig"),
    "windows.csv": lambda rows: as_csv(rows).encode(_legacy(rows)),
    "utf16.csv": lambda rows: as_csv(rows).encode("utf-16"),
    "utf16-big-end.csv": lambda rows: f"\ufeff{as_csv(rows)}".encode("utf-16-be"),
    "utf16-no-bom.csv": lambda rows: as_csv(rows).encode("utf-16-le"),
    "excel-unicode.txt": lambda rows: as_csv(rows, delimiter="\t").encode("utf-16"),
    "semicolons.csv": lambda rows: as_csv(rows, delimiter=";").encode(_legacy(rows)),
    "sep-line.csv": lambda rows: "sep=;\r\n" + as_csv(rows, delimiter=";"),
    "pipes.csv": lambda rows: as_csv(rows, delimiter="|"),
    "tabs.csv": lambda rows: as_csv(rows, delimiter="\t"),
    "tabs.tsv": lambda rows: as_csv(rows, delimiter="\t"),
    "all-quoted.csv": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "old-mac.csv": lambda rows: as_csv(rows).replace("\r\n", "\n").replace("\n", "\r"),
    "doubled-returns.csv": lambda rows: as_csv(rows).replace("\n", "\r\n"),
    "blank-rows.csv": lambda rows: as_csv(_spaced(rows, ()), above=[()]),
    "blank-cells.csv": lambda rows: as_csv(_spaced(rows, ("", "", ""))),
    "spare-columns.csv": lambda rows: as_csv([(*row, "", "") for row in rows], (*HEADER, "", "")),
    "title.csv": lambda rows: as_csv(rows, above=[("News, March",), ()]),
    "padded-title.csv": lambda rows: as_csv(rows, above=[("Text export", "", ""), ("", "", "")], delimiter=";"),
    "powershell.csv": lambda rows: "#TYPE System.Object\r\n" + as_csv(rows, quoting=csv.QUOTE_ALL),
    "other-names.csv": lambda rows: as_csv(rows, ("Article ID", "Body", "Category")),
    "chinese-names.csv": lambda rows: as_csv(rows, ("编号", "正文", "类别")),
    "unknown-names.csv": lambda rows: as_csv(rows, ("Nummer", "Inhalt", "Ressort")),
    "other-order.csv": lambda rows: as_csv([row[::-1] for row in rows], HEADER[::-1]),
    "no-header.csv": lambda rows: as_csv(rows, None),
    "joined.csv": lambda rows: as_csv(rows[:2]).encode("utf-8-sig") + as_csv(rows[2:]).encode("utf-8-sig"),
    "pandas-index.csv": lambda rows: _frame(rows).to_csv(),
    "unsplit.csv": _unsplit,
    "packed.csv.gz": lambda rows: gzip.compress(as_csv(rows).encode()),
    "from-a-mac.zip": _mac_zip,
    "renamed.csv.txt": as_csv,
    "clean.jsonl": as_jsonl,
    "bom.jsonl": lambda rows: as_jsonl(rows, between="\r\n\r\n").encode("utf-8-sig"),
    "utf16.jsonl": lambda rows: as_jsonl(rows, between="\r\n").encode("utf-16"),
    "windows.jsonl": lambda rows: as_jsonl(rows).encode(_legacy(rows)),
    "mixed-case.jsonl": lambda rows: f"{as_jsonl(rows[:1], ('ID', 'Text', 'Label'))}\n{as_jsonl(rows[1:])}",
    "indented.jsonl": lambda rows: as_jsonl(rows, indent=2),
    "lines.json": as_jsonl,
    "renamed.jsonl.txt": as_jsonl,
    "list.json": lambda rows: f"[{as_jsonl(rows, between=',')}]",
    "wrapped.json": lambda rows: f'{{"version": 1, "data": [{as_jsonl(rows, between=",")}]}}',
    "columns.json": lambda rows: json.dumps(_frame(rows).to_dict("list")),
    **{
        f"pandas-{shape}.json": lambda rows, shape=shape: _frame(rows).to_json(orient=shape)
        for shape in ("columns", "index", "split", "values")
    },
    "clean.parquet": lambda rows: _frame(rows).to_parquet(),
    "clean.xlsx": lambda rows: as_xlsx([HEADER, *rows]),
    "title.xlsx": lambda rows: as_xlsx([("News", None, "March"), (), ("ID", "Text", "Label"), *_spaced(rows, ())]),
    "offset.xlsx": lambda rows: as_xlsx([(), *((None, *row) for row in [HEADER, *rows])]),
    "second-sheet.xlsx": lambda rows: as_xlsx([], [("About this file",)], [HEADER, *rows]),
    "no-header.xlsx": lambda rows: as_xlsx(rows),
    "workbook.csv": lambda rows: as_xlsx([HEADER, *rows]),
}


def parse_corpus(content, name):
    """Read the content as the Train page reads an uploaded file of that name."""
    return corpus_of(read_table(content.encode() if isinstance(content, str) else content, name, GUESS), GUESS)


def save(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


CASES = Path(__file__).parents[1] / "cases"
"""Small model-written files, each of a kind that has been misread."""
