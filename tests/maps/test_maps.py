"""What the map says about a run's texts."""

import numpy as np
import pytest
from maps import made_up_run
from sklearn.metrics.pairwise import cosine_similarity

from segcl_core.config import Config
from segcl_core.errors import SEGCLError
from segcl_core.maps.comparison import differing_settings, same_texts, shared_neighbours
from segcl_core.maps.embedded_texts import EmbeddedTexts
from segcl_core.maps.neighbours import nearest_neighbours
from segcl_core.maps.new_article import embed_article
from segcl_core.maps.projection import (
    UmapSettings,
    coordinates,
    has_umap,
    median_positions,
    prepare_umap_cache,
    store_umap,
    umap_cache,
)
from segcl_core.maps.typical_terms import known_words
from segcl_core.runs.run import built_in_run
from segcl_core.support.progress import silent


@pytest.fixture
def run(tmp_path):
    return made_up_run(tmp_path / "made-up")


def change_embedding(run, row, like=None):
    embeddings = run.embeddings()
    embeddings[row] = 0 if like is None else embeddings[like]
    np.save(run.folder / "embeddings.npy", embeddings)


def test_neighbours_are_those_of_the_embedding_space(run):
    embedded, embeddings = EmbeddedTexts(run), run.embeddings()
    cosines = cosine_similarity(embeddings - embeddings.mean(axis=0)) - 9 * np.eye(60)
    expected = np.argsort(-cosines, axis=1)[:, :10]
    assert np.array_equal(nearest_neighbours(embedded.space(True).points, 10)[1], expected)
    assert embedded.neighbours(5, True) == [(row, pytest.approx(cosines[5, row], abs=1e-5)) for row in expected[5]]


def test_a_mistake_is_a_text_among_another_labels(run):
    change_embedding(run, 0, like=1)
    embedded = EmbeddedTexts(run)
    assert [(label, taken, list(rows)) for label, taken, rows in embedded.confusions(True)] == [("farm", "port", [0])]
    assert embedded.is_mistake(False).sum() > 20


def test_a_text_without_an_embedding_has_no_neighbours_and_is_no_mistake(run):
    change_embedding(run, 1)
    assert EmbeddedTexts(run).neighbours(1, True) == []
    assert not EmbeddedTexts(run).is_mistake(True).any()


def test_the_clusters_of_an_unlabelled_corpus_are_counted_and_named(tmp_path):
    embedded = EmbeddedTexts(made_up_run(tmp_path / "unlabelled", labelled=False))
    assert embedded.default_cluster_count == 3
    clusters = embedded.clusters(3)
    assert [clusters.names[i] for i in clusters.of_row] == ["barley, cow", "crane, ship", "comet, planet"] * 20


def test_typical_words_leave_out_what_all_texts_share(run):
    typical = EmbeddedTexts(run).words.typical(np.array([0, 3, 6, 1]), 5)
    assert [(t.name, t.in_group, t.in_corpus) for t in typical] == [("barley", 0.75, 1 / 3), ("cow", 0.75, 1 / 3)]


def test_words_are_found_without_a_parser():
    vocabulary = {"company", "close", "电池", "电池公司", "收购"}
    assert known_words("Companies closed; 他收购了电池公司", vocabulary) == {"company", "close", "收购", "电池公司"}


def test_a_search_needs_every_word_in_any_case(run):
    assert list(EmbeddedTexts(run).search("SHIPS 58")) == [58]
    assert list(EmbeddedTexts(run).search("ships cows")) == []
    assert list(EmbeddedTexts(run).search(".*")) == []


def test_a_new_text_is_not_placed_between_two_clusters():
    positions = np.array([[0, 0], [0, 1], [1, 0], [100, 0], [100, 1]], dtype=np.float32)
    assert np.linalg.norm(median_positions(np.arange(5)[None], positions)) < 5


def test_a_pasted_article_lands_on_its_own_copy():
    embedded = EmbeddedTexts(built_in_run("en"))
    placed = embed_article(embedded.documents[7].text, embedded, silent)
    assert placed.neighbours[0] == (7, pytest.approx(1, abs=0.02))


@pytest.mark.parametrize(("text", "message"), [(" ", "empty"), ("公司周一发布了新产品。", "is in Chinese")])
def test_an_article_that_cannot_be_placed_says_why(text, message):
    with pytest.raises(SEGCLError, match=message):
        embed_article(text, EmbeddedTexts(built_in_run("en")), silent)


def test_two_runs_are_compared(run, tmp_path):
    other = made_up_run(tmp_path / "other")
    assert shared_neighbours(EmbeddedTexts(run), EmbeddedTexts(other)) == 1
    np.save(other.folder / "embeddings.npy", np.random.default_rng(1).normal(size=(60, 8)).astype(np.float32))
    assert shared_neighbours(EmbeddedTexts(run), EmbeddedTexts(other)) == pytest.approx(10 / 59, abs=0.05)
    assert same_texts(EmbeddedTexts(run), EmbeddedTexts(other))
    assert not same_texts(EmbeddedTexts(run), EmbeddedTexts(built_in_run("en")))
    assert differing_settings(Config(eta=1), Config(eta=0, device="cpu"), ["device"]) == [("eta", 1, 0)]


def test_umap_of_a_sample_places_the_other_texts_and_other_settings_leave_the_run_alone(run, monkeypatch):
    monkeypatch.setattr("segcl_core.maps.projection.MOST_DRAWN", 45)
    settings = UmapSettings(neighbours=5)
    prepare_umap_cache(run, settings)
    store_umap(umap_cache(run, settings), silent)
    assert not has_umap(run)
    for dimensions in (2, 3):
        points = coordinates(umap_cache(run, settings), "UMAP", True, dimensions)
        distances = np.linalg.norm(points[:, None] - points, axis=2) + 999 * np.eye(60)
        assert points.shape == (60, dimensions)
        assert np.array_equal(distances.argmin(axis=1) % 3, np.arange(60) % 3)
