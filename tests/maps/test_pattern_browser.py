"""What the Patterns page says of a run's patterns."""

import json
import re
from dataclasses import replace
from math import comb

import pytest
from streamlit.testing.v1 import AppTest

from segcl_core.config import Config
from segcl_core.corpus import Corpus, Document
from segcl_core.export.pattern_shape import pattern_shape
from segcl_core.jobs.train_run import train_run
from segcl_core.maps.pattern_statistics import has_quotes, search_terms, select, summarise
from segcl_core.runs.matches import Matches
from segcl_core.runs.run import Run, write_manifest
from segcl_core.support.folders import STUDIO
from segcl_core.support.progress import silent

TEXTS = {"sport": "Rain fell. The team won the cup.", "business": "Rain fell. The bank raised rates."}


def summaries_of(folder, documents):
    run = train_run(Corpus("written", tuple(documents)), Config(epochs=0, language="en"), folder, silent)
    return summarise(run.library, Matches(run), run.documents)


@pytest.fixture(scope="module")
def summaries(tmp_path_factory):
    labels = ["sport"] * 5 + ["business"] * 7
    documents = (Document(i, f"{TEXTS[label]} Item {i}.", label) for i, label in enumerate(labels))
    return summaries_of(tmp_path_factory.mktemp("patterns") / "run", documents)


def test_a_pattern_has_its_support_its_class_and_its_sentence(summaries):
    won = next(summary for summary in summaries if summary.text == "team → win → cup")
    assert won.support == 5
    assert won.favoured(None) == ("sport", 5, 1, pytest.approx(5 / 12), pytest.approx(1 / comb(12, 5)))
    assert set(won.examples) == {
        ((("The ", False), ("team won", True), (" the ", False), ("cup", True), (".", False)), "sport")
    }


def test_a_pattern_of_every_text_favours_no_class_and_has_examples_of_each(summaries):
    (fell,) = select(summaries, "support", search_terms("RAIN", "en"))
    assert fell.favoured(None) is None
    assert {example.label for example in fell.examples[:2]} == set(TEXTS)


def test_filters_and_orders(summaries):
    assert [each.text for each in select(summaries, "class", label="business", fewest_edges=2)] == [
        "bank → raise → rate"
    ]
    assert select(summaries, "support")[0].text == select(summaries, "class")[-1].text == "rain → fall"
    assert select(summaries, "information")[0].text == "team → win → cup"
    assert select(summaries, "support", search_terms("team rate", "en")) == []


@pytest.mark.parametrize(
    ("query", "found"),
    [("won cups", ["team → win → cup"]), ("Banks raising rates", ["bank → raise → rate"]), ("ain", []), ("ra", [])],
)
def test_search_takes_whole_words_in_any_form(summaries, query, found):
    assert [each.text for each in select(summaries, "support", search_terms(query, "en"), fewest_edges=2)] == found
    assert bool(select(summaries, "support", search_terms(query, "en"))) == bool(found)


def test_search_splits_chinese_into_words():
    assert {"公司", "收购"} in search_terms("公司收购了", "zh")[0]


def test_a_quote_has_every_sentence_of_its_match_and_the_name_behind_a_pronoun(tmp_path):
    text = "Anna Berg resigned. She thanked the voters. Rain fell. Berg urged calm."
    found = {
        each.text: each for each in summaries_of(tmp_path / "run", (Document(i, f"{text} Item {i}.") for i in range(3)))
    }

    def quote(*words):
        (summary,) = (each for name, each in found.items() if set(re.findall(r"\w+", name)) == {"PERSON", *words})
        return "".join(f"[{piece}]" if is_marked else piece for piece, is_marked in summary.examples[0].pieces)

    assert quote("resign", "urge") == "[Anna Berg resigned]. … [Berg urged] calm."
    assert quote("thank") == "[Anna Berg] resigned. She [thanked] the voters."


def test_a_run_stored_without_quotes_still_shows_a_sentence(tmp_path):
    documents = tuple(Document(i, f"{TEXTS['sport']} Item {i}.") for i in range(3))
    assert has_quotes(summaries_of(tmp_path / "run", documents))
    file = tmp_path / "run" / "matches.json"
    file.write_text(json.dumps([[*text[:2], None, None, None] for text in json.loads(file.read_bytes())]))
    write_manifest(file.parent, replace(Run(file.parent).manifest, checksums={}))
    run = Run(tmp_path / "run")
    old = summarise(run.library, Matches(run), run.documents)
    assert not has_quotes(old)
    assert select(old, "information")[0].examples[0].pieces == (("The team won the cup.", False),)


def test_a_pattern_is_drawn_from_subject_to_object(summaries):
    code = next(summary.code for summary in summaries if summary.text == "team → win → cup")
    shape = pattern_shape(code, ["argument", "predicate", "argument"])
    labels = [node["label"] for node in shape["nodes"]]
    assert [node["label"] for node in sorted(shape["nodes"], key=lambda node: node["x"])] == ["team", "win", "cup"]
    assert {(labels[e["source"]], labels[e["target"]]) for e in shape["edges"]} == {("team", "win"), ("win", "cup")}


def page():
    app = AppTest.from_file(STUDIO / "app.py", default_timeout=120).switch_page("pages/6_patterns.py")
    app.query_params["view"] = "patterns"
    app.run()
    assert not app.exception
    return app


def test_an_unlabelled_run_is_browsed_without_classes(runs_folder):
    summaries_of(runs_folder / "plain", (Document(i, f"{TEXTS['sport']} Item {i}.") for i in range(3)))
    boxes = {box.label: box for box in page().selectbox}
    assert boxes["Favouring"].disabled
    assert boxes["Order"].options == ["Most informative", "Most frequent"]


def test_a_run_without_patterns_gets_a_next_step(runs_folder):
    assert (
        summaries_of(runs_folder / "bare", [Document(0, "Snow melted."), Document(1, "The bank raised rates.")]) == []
    )
    assert "train on more texts" in page().info[0].value
