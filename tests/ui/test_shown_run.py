"""Each page shows the run, and the corpus, that the visitor means."""

import json
import shutil

import pytest
from streamlit.testing.v1 import AppTest

from segcl_core.config import Config
from segcl_core.corpus import read_corpus
from segcl_core.jobs.job import jobs_of, start_training
from segcl_core.jobs.train_run import train_run
from segcl_core.runs.corpora import keep_corpus, kept_corpora
from segcl_core.runs.run import built_in_run
from segcl_core.support.folders import STUDIO
from segcl_core.support.progress import silent

TRAIN, MAP, PATTERNS, COMPARE, RUNS = (
    f"pages/{name}.py" for name in ("4_train", "5_embeddings", "6_patterns", "7_compare", "9_runs")
)
KEYS = {MAP: "map-run", PATTERNS: "patterns-run", COMPARE: "compare-second", RUNS: "kept-run"}


def visit(page):
    return AppTest.from_file(STUDIO / "app.py", default_timeout=120).run().switch_page(page).run()


def said(*groups):
    return " ".join(element.value for elements in groups for element in elements).replace("\\", "")


def named(elements, label):
    return next(element for element in elements if element.label == label)


@pytest.fixture
def add_run(runs_folder):
    def add(name, second):
        folder = shutil.copytree(built_in_run("en").folder, runs_folder / name)
        manifest = json.loads((folder / "run.json").read_bytes()) | {"created": f"2026-01-01T10:00:0{second}+00:00"}
        (folder / "run.json").write_text(json.dumps(manifest))
        return str(folder)

    return add


@pytest.mark.parametrize("page", KEYS)
def test_a_page_opens_on_a_run_that_was_trained_since_the_last_visit(add_run, page):
    first = add_run("first", 1)
    app = visit(page)
    second = add_run("second", 2)
    assert app.run().session_state[KEYS[page]] == first  # not while the visitor is looking
    assert app.switch_page(TRAIN).run().switch_page(page).run().session_state[KEYS[page]] == second
    assert page != COMPARE or app.session_state["compare-first"] == first


def test_renaming_the_shown_run_keeps_it_shown(add_run, runs_folder):
    older, _ = add_run("older", 1), add_run("newer", 2)
    app = visit(MAP).selectbox(key="map-run").set_value(older).run()
    app.switch_page(RUNS).run().radio(key="kept-run").set_value(older).run()
    named(app.text_input, "New name").set_value("renamed")
    named(app.button, "Save").click().run()
    assert app.switch_page(MAP).run().session_state["map-run"] == str(runs_folder / "renamed")


def test_runs_differ_in_the_first_characters_of_their_names(add_run):
    for second in (1, 2):
        add_run(f"demo_en-20260101-10000{second}-abcd", second)
    assert [option[:8] for option in visit(MAP).selectbox(key="map-run").options[:2]] == ["10:00:02", "10:00:01"]


@pytest.mark.slow
def test_a_stopped_run_says_how_far_it_came(corpus_file, runs_folder):

    corpus, config = read_corpus(corpus_file), Config.from_preset(epochs=8, workers=1)
    train_run(corpus, config, runs_folder / "whole", silent)
    train_run(corpus, config, runs_folder / "stopped", silent, lambda step: step["epoch"] < 3)
    app = visit(COMPARE)
    assert "No setting differs" not in said(app.caption)
    assert [option.split(" · ")[:3] for option in sorted(app.selectbox(key="compare-first").options)[2:]] == [
        ["stopped", "stopped", "epochs 8"],
        ["whole", "epochs 8"],
    ]
    assert sorted(" · stopped · epochs 8 · " in line for line in visit(RUNS).radio[0].proto.captions[:2]) == [0, 1]
    assert "Epochs trained" in "".join(str(element.proto) for element in app.get("html"))

    def page(folder):
        from segcl_core.runs.run import Run
        from segcl_ui.training.run_view import show_run

        show_run(Run(folder))

    app = AppTest.from_function(page, args=[runs_folder / "stopped"], default_timeout=60).run()
    assert app.subheader[0].value == "Training was stopped"
    assert "3 of 8 epochs" in said(app.caption)


def reloaded(app, page):
    again = AppTest.from_file(STUDIO / "app.py", default_timeout=120).switch_page(page)
    again.query_params.update(app.query_params)
    return again.run()


@pytest.mark.parametrize("page", [MAP, PATTERNS, COMPARE])
def test_a_reload_keeps_the_run(add_run, page):
    older, _ = add_run("007", 1), add_run("newer", 2)
    app = visit(page).selectbox(key=KEYS[page]).set_value(older).run()
    if page == COMPARE:
        app.selectbox(key="compare-first").set_value(str(built_in_run("zh").folder)).run()
    again = reloaded(app, page)
    assert again.session_state[KEYS[page]] == older
    assert page != COMPARE or again.session_state["compare-first"] == str(built_in_run("zh").folder)


def test_a_corpus_that_was_added_once_is_offered_on_every_page(corpus_file, runs_folder):
    corpus = read_corpus(corpus_file)
    kept = keep_corpus(corpus, runs_folder)
    for name in ("one", "two"):
        train_run(corpus.sample(10), Config.from_preset(epochs=1, workers=1), runs_folder / name, silent)
    app = visit(TRAIN)
    assert sum(option.startswith("Texts of the run") for option in app.selectbox(key="corpus").options) == 1
    app = reloaded(app.selectbox(key="corpus").set_value(kept.key).run(), TRAIN)
    assert app.session_state["wanted"][::2] == (corpus.name, hash(corpus.documents))
    assert not app.warning

    app.query_params = {"tab": "run", "corpus": kept.key}
    assert "stories.jsonl: 12 texts" in said(reloaded(app, "pages/8_benchmark.py").caption)
    kept.file.unlink()
    assert not app.run().exception


def test_an_upload_on_the_train_page_is_offered_on_the_events_page(corpus_file, runs_folder):
    app = visit(TRAIN).selectbox(key="corpus").set_value("Your own file").run()
    app.file_uploader(key="corpus-file").set_value(("stories.jsonl", corpus_file.read_bytes(), "text/plain")).run()
    app.query_params = {}
    box = app.switch_page("pages/6_events.py").run().selectbox(key="events-corpus")
    assert box.options[0] == "stories.jsonl (uploaded)"
    assert not kept_corpora(runs_folder)
    assert box.set_value("/upload").run().session_state["events-corpus"] == kept_corpora(runs_folder)[0].key
    for job in jobs_of("events"):
        job.delete()


def test_a_search_can_be_repeated_after_clear():
    app = visit(MAP).text_input(key="map-search").set_value("council").run()
    assert named(app.button, "Clear").click().run().text_input(key="map-search").value == ""


@pytest.mark.slow
def test_the_train_page_keeps_to_an_uploaded_corpus(corpus_file, finished):
    app = visit(TRAIN)
    named(app.number_input, "Epochs").set_value(2).run()
    app.selectbox(key="corpus").set_value("Your own file").run()
    assert named(app.number_input, "Epochs").value == 2

    job = start_training(read_corpus(corpus_file), app.session_state["wanted"][1])
    app = visit(TRAIN)  # a reload
    assert app.selectbox(key="corpus").value == "Your own file"
    assert "Running on stories.jsonl" in said(app.caption)
    finished(job)
    named(app.number_input, "Epochs").set_value(2).run()
    assert "Outdated" not in said(app.markdown)

    for content, is_outdated in (
        (corpus_file.read_bytes(), False),
        (corpus_file.read_bytes().replace(b" the ", b" a "), True),
    ):
        app.file_uploader(key="corpus-file").set_value(("stories.jsonl", content, "application/json")).run()
        assert ("the contents of stories.jsonl" in said(app.markdown)) == is_outdated
    assert "stories.jsonl is still loaded" in said(app.switch_page(RUNS).run().switch_page(TRAIN).run().markdown)
    assert named(named(app.button, "Remove").click().run().button, "Start").disabled


def test_an_encoding_can_be_chosen_for_a_corpus_and_for_an_article():
    text = "Mr Dvořák met the mayor of the town, and they opened a new school."
    app = visit(TRAIN).selectbox(key="corpus").set_value("Your own file").run()
    app.file_uploader(key="corpus-file").set_value(("c.csv", f"text\n{text}".encode("utf-16"), "text/csv")).run()
    assert not app.error
    assert "c.csv is not text in utf-8" in said(named(app.selectbox, "Encoding").set_value("utf-8").run().error)

    app.switch_page("pages/1_inspect.py").run()
    app.file_uploader(key="article-file").set_value(("a.txt", text.encode(), "text/plain")).run()
    assert app.selectbox(key="article-encoding").set_value("cp1252").run().text_area(key="article").value == (
        text.encode().decode("cp1252")
    )


def test_a_change_right_after_a_link_has_opened_is_not_undone_by_the_link():
    """The browser sends the link's query until it has received the fuller one that the page writes."""
    app = AppTest.from_file(STUDIO / "app.py", default_timeout=120).run().switch_page(PATTERNS)
    app.query_params = {"run": "demo-en", "from": "a mail"}
    app.run()
    app.query_params = {"run": "demo-en", "from": "a mail"}
    other = str(built_in_run("zh").folder)
    assert app.selectbox(key=KEYS[PATTERNS]).set_value(other).run().session_state[KEYS[PATTERNS]] == other
