"""An export loses nothing: neither a file of the user's nor a part of a cell."""

import csv
import io
import json
import subprocess
import sys
import tempfile

import openpyxl
import pandas as pd
import pytest
from saved_files import CASES, save

from segcl_core.runs.run import built_in_run
from segcl_core.support.folders import STUDIO

DEMO = built_in_run("en").folder
ARTICLE = next((STUDIO / "sample_texts" / "en").glob("01-*.txt"))


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("texts.csv", ("export", DEMO, "map.csv", "texts.csv", "--out", ".")),
        ("events.csv", ("inspect", ARTICLE, "--export", "events.csv")),
        ("mine.csv", ("search", CASES / "long_ids.jsonl", "--out", "mine.csv")),
        ("mine.csv", ("embed", DEMO, CASES / "long_ids.jsonl", "--out", "mine.csv")),
    ],
)
def test_only_its_own_file_is_replaced_unasked(segcl, tmp_path, monkeypatch, name, command):
    file = save(tmp_path / "work", name, "My own texts.")
    monkeypatch.chdir(file.parent)
    status, _, err = segcl(*command)
    assert (status, [*file.parent.iterdir()], file.read_text()) == (1, [file], "My own texts.")
    assert "--overwrite" in err
    assert [segcl(*command, "--overwrite")[0], segcl(*command)[0]] == [0, 0]
    file.write_bytes(edited := file.read_bytes() + b"My note.")
    assert (segcl(*command)[0], file.read_bytes()) == (1, edited)


def test_an_export_replaces_that_of_another_run(segcl, tmp_path):
    for language in ("en", "zh"):
        assert segcl("export", built_in_run(language).folder, "patterns.csv", "--out", tmp_path)[0] == 0


def test_the_next_export_deletes_what_a_killed_one_left(segcl, tmp_path):
    arguments = ["export", str(DEMO), "map.csv", "--out", str(out := tmp_path / "out")]
    kill = "import os, pathlib; pathlib.Path.replace = lambda *_: os._exit(9)"
    subprocess.run([sys.executable, "-c", f"{kill}; from segcl_core.cli import main; main({arguments})"], cwd=STUDIO)
    assert [path.suffix for path in out.iterdir()] == [".part"]
    save(out, ".film.99999999.part", "Another program's.")
    segcl("export", DEMO, "patterns.csv", "--out", out)
    assert sorted(path.name for path in out.iterdir()) == [".film.99999999.part", "patterns.csv"]


def xlsx_row(segcl, corpus, tmp_path):
    assert segcl("search", corpus, "--out", tmp_path / "x.xlsx")[0] == 0
    header, first, *_ = openpyxl.load_workbook(tmp_path / "x.xlsx").active.values
    return dict(zip(header, first, strict=True))


def test_long_ids_keep_every_digit(segcl, tmp_path):
    assert xlsx_row(segcl, CASES / "long_ids.jsonl", tmp_path)["id"] == "1790000000000000001"
    assert segcl("search", CASES / "bigid.jsonl", "--out", tmp_path / "x.parquet")[0] == 0
    assert pd.read_parquet(tmp_path / "x.parquet")["id"][0] == "18446744073709551616"


@pytest.mark.parametrize("note", ["0123456789" * 7000, "😀" * 20_000], ids=["digits", "emoji"])
def test_a_cell_that_is_too_long_for_excel_goes_on_in_more_columns(segcl, tmp_path, note):
    row = xlsx_row(segcl, save(tmp_path, "c.json", json.dumps({"text": "Acme sued Beta.", "note": note})), tmp_path)
    parts = [cell for name, cell in row.items() if name.startswith("note")]
    assert "".join(parts) == note
    assert all(len(part.encode("utf-16-le")) <= 2 * 32_767 for part in parts)


def test_xlsx_needs_no_temp_folder(segcl, tmp_path, monkeypatch):
    segcl("search", CASES / "long_ids.jsonl")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "unusable"))
    assert xlsx_row(segcl, CASES / "long_ids.jsonl", tmp_path)["lemma"] == "open"


def test_a_heading_is_quoted_like_a_cell(segcl, tmp_path):
    segcl("search", CASES / "header-formula.jsonl", "--out", tmp_path / "x.csv")
    text = (tmp_path / "x.csv").read_text(encoding="utf-8-sig")
    assert ',"a;=1+1;b"' in text
    assert next(csv.reader(io.StringIO(text)))[-1] == "a;=1+1;b"
