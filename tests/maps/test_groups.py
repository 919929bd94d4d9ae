"""The texts' other columns, named clusters, and the sheet of texts."""

import io

import pandas as pd
import pytest
from lawsuits import lawsuits

from segcl_core.corpus import Document, read_corpus
from segcl_core.export.of_run import exports_of
from segcl_core.maps import embedded_texts
from segcl_core.maps.embedded_texts import EmbeddedTexts
from segcl_core.runs.managing import delete_run, import_run, packed_run
from segcl_core.runs.run import Run, built_in_run
from segcl_ui.charts.scatter import class_group, hover_text


@pytest.fixture
def run(segcl, tmp_path):
    assert segcl("train", lawsuits(tmp_path), "--out", tmp_path / "run", "--epochs", 1)[0] == 0
    return Run(tmp_path / "run")


def test_other_columns_stay_with_a_text(run):
    assert run.documents[0].columns == {"date": "2024-01-05", "url": "https://news.example/a", "actor": "=1+1"}
    assert list(read_corpus(run.folder / "texts.json").documents) == run.documents
    for name in ("metadata.tsv", "texts.csv"):
        assert b"https://news.example/e" in exports_of(run)[name].make(run)
    assert pd.read_parquet(io.BytesIO(exports_of(run)["embeddings.parquet"].make(run)))["date"][1] == "2024-02-11"
    assert EmbeddedTexts(run).search("2024-02").tolist() == [1, 2]
    assert "&lt;b&gt;2024" in hover_text(Document(1, "Text", columns={"date": "<b>2024"}), brief=True)


def test_search_finds_whole_words(run):
    search = EmbeddedTexts(run).search
    assert (search("sue").tolist(), search("sued QUILL").tolist(), search("ADA").tolist()) == ([], [0, 1, 2], [])


def test_a_clusters_name_stays_with_its_texts_and_travels_with_the_run(run, tmp_path, monkeypatch):
    first = EmbeddedTexts(run)
    first.name_cluster(3, 1, " Lawsuits ")
    of_row = first.clusters(3).of_row.tolist()
    monkeypatch.setattr(embedded_texts, "find_clusters", lambda *_: pytest.fail("The texts were clustered again."))
    copy = import_run(packed_run(run), "run.zip", tmp_path / "other")
    sheet = pd.read_csv(io.BytesIO(exports_of(copy)["texts.csv"].make(copy)))
    assert (sheet["cluster"] - 1).tolist() == of_row
    assert (sheet["cluster_name"] == "Lawsuits").tolist() == [number == 1 for number in of_row]
    assert sheet["neighbours"][0] == "; ".join(run.documents[row].id for row, _ in first.neighbours(0, True))
    delete_run(copy)
    assert not copy.folder.exists()


def test_names_for_a_run_that_is_not_ones_own_are_kept_at_home(tmp_path):
    embedded = EmbeddedTexts(run := built_in_run("en"))
    before = sorted(run.folder.iterdir())
    embedded.name_cluster(100, 99, "Last", tmp_path / "one")
    assert embedded.first_cluster_count(tmp_path / "one") == 100
    assert embedded.named_clusters(100, tmp_path / "one").names[99] == "Last"
    assert embedded.named_clusters(100, tmp_path / "two").names[99] != "Last"
    assert sorted(run.folder.iterdir()) == before
    assert class_group(99, "Last", None).symbol
