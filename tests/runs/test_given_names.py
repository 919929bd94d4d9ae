"""The names that a user types, for entities and for clusters, stay where they belong."""

import io
import json
import shutil
import zipfile

import pandas as pd
import pytest
from lawsuits import ROWS
from saved_files import CASES, as_csv, save

from segcl_core.errors import SEGCLError
from segcl_core.maps.embedded_texts import EmbeddedTexts
from segcl_core.runs.managing import delete_run, rename_run
from segcl_core.runs.run import Run, built_in_run
from segcl_core.support.cache import digest

TEXTS = [row[-1] for row in ROWS]
NEW = ["Tessary hired a cook.", "Tessary lost a ship."]


def corpus(folder, texts):
    return save(folder, f"{len(texts)}.csv", as_csv([[text] for text in texts], ["text"]))


def names_file(runs_folder, names):
    """As the Events page stores it, in format 1."""
    key = digest("".join(sorted(map(digest, TEXTS))))[:32]
    return save(runs_folder, f".events/{key}.names.json", json.dumps({"format": 1, "names": names}))


def actors(segcl, folder, texts):
    return {json.loads(line)["actor"] for line in segcl("search", corpus(folder, texts))[1].splitlines()}


def test_corrections_follow_a_corpus_that_grows_or_shrinks_and_no_other(segcl, tmp_path, runs_folder):
    names_file(runs_folder, {"Tessary": "Tessary Group"})
    for texts in (TEXTS, [*TEXTS, NEW[0]], [*NEW, *TEXTS[1:]], TEXTS[2:4]):
        assert "Tessary Group" in actors(segcl, tmp_path, texts)
    assert actors(segcl, tmp_path, NEW) == {"Tessary"}


def test_corrections_of_a_stored_corpus_reach_a_grown_one_at_once(segcl, tmp_path, runs_folder):
    names_file(runs_folder, {"Tessary": "Tessary Group"})
    stored = {"format": 1, "name": "news", "documents": [{"id": i, "text": text} for i, text in enumerate(TEXTS)]}
    save(runs_folder, ".events/news.0123abcd.corpus.json", json.dumps(stored))
    assert "Tessary Group" in actors(segcl, tmp_path, [*TEXTS, NEW[0]])


def test_a_grown_corpus_can_add_to_its_corrections_and_reset_them(runs_folder):
    from segcl_core.runs.corrections import Corrections, Identity

    first, grown, more = (Corrections(Identity.of([*TEXTS, *NEW[:count]]), runs_folder) for count in range(3))
    first.split({}, "A")
    grown.split({}, "B")
    assert [[*each.read()] for each in (first, grown, more)] == [["A"], ["A", "B"], ["A", "B"]]
    grown.reset()
    assert [[*each.read()] for each in (first, grown, more)] == [["A"], [], []]


def test_half_a_surrogate_pair_in_a_name_is_replaced(segcl, tmp_path, runs_folder):
    names_file(runs_folder, {"Tessary": "Half \ud83d"})
    assert "Half \ufffd" in actors(segcl, tmp_path, TEXTS)


def test_names_of_a_built_in_runs_clusters_are_exported(segcl, tmp_path, runs_folder):
    EmbeddedTexts(run := built_in_run("zh")).name_cluster(3, 0, "Mine", runs_folder)
    segcl("export", run.folder, "texts.csv", "run.zip", "--out", tmp_path)
    assert "Mine" in set(pd.read_csv(tmp_path / "texts.csv")["cluster_name"])
    with zipfile.ZipFile(io.BytesIO((tmp_path / "run.zip").read_bytes())) as packed:
        assert b"Mine" in packed.read("demo-zh/named-clusters.json")


def test_a_name_follows_a_run_that_another_tab_has_renamed(runs_folder):
    run = Run(shutil.copytree(built_in_run("zh").folder, runs_folder / "first"))
    (tab := EmbeddedTexts(run)).clusters(3)
    renamed = rename_run(Run(run.folder), "second")
    tab.name_cluster(3, 0, "Mine", runs_folder)
    assert EmbeddedTexts(renamed).named_clusters(3, runs_folder).names[0] == "Mine"
    delete_run(rename_run(renamed, "first"))
    with pytest.raises(SEGCLError, match="has been deleted"):
        tab.name_cluster(3, 0, "Late", runs_folder)
    assert not run.folder.exists()


def test_a_text_without_an_embedding_is_in_no_cluster_and_nobodys_neighbour(segcl, tmp_path):
    file = save(tmp_path, "c.csv", (CASES / "dates-ambiguous.csv").read_text() + ',""\n2024,""\n2024,!!!\n')
    segcl("train", file, "--out", tmp_path / "run", "--epochs", 1)
    embedded = EmbeddedTexts(Run(tmp_path / "run"))
    embedded.name_cluster(2, 0, "Mine")
    segcl("export", tmp_path / "run", "texts.csv", "--out", tmp_path)
    sheet = pd.read_csv(tmp_path / "texts.csv")
    assert sheet["cluster"].isna().tolist() == sheet["cluster_name"].isna().tolist() == [False] * 6 + [True] * 2
    assert set(sheet["neighbours"][0].split("; ")) == set("12345")
    assert {row for row, _cosine in embedded.neighbours(0, True)} == {1, 2, 3, 4, 5}
