"""The Benchmark page: its address, and which results it shows."""

import json
from dataclasses import replace

import pytest
from streamlit.testing.v1 import AppTest

from segcl_core.config import Config
from segcl_core.corpus.samples import demo_corpus
from segcl_core.evaluation.results import EXPERIMENTS, RESULTS_FILE, stored_reports
from segcl_core.jobs import benchmarks
from segcl_core.jobs.job import Job, Status, latest
from segcl_core.support.folders import STUDIO

PLAN = {"experiments": ["methods"], "seeds": 1, "contextual": False, "methods": ["tfidf-svm"], "bert": {"epochs": 1}}


def opened(**query):
    app = AppTest.from_file(STUDIO / "app.py", default_timeout=300).switch_page("pages/8_benchmark.py")
    app.query_params.update(query)
    assert not app.run().exception
    return app


def query_of(app):
    return {name: value[0] if isinstance(value, list) else value for name, value in app.query_params.items()}


def charts(app):
    return len(app.get("plotly_chart"))


def test_the_page_opens_on_stored_results():
    app = opened()
    for title in stored_reports():
        assert charts(app.selectbox(key="stored-corpus").set_value(title).run()) == 1
    app.selectbox(key="stored-corpus").set_value("AG News").run()
    for experiment in EXPERIMENTS:
        app.selectbox(key="stored-experiment").set_value(experiment).run()
        assert "5,320 training" in app.caption[-1].value.replace("\\", "")


def test_the_choices_among_stored_results_survive_in_the_address():
    app = opened()
    app.selectbox(key="stored-corpus").set_value("DuEE, event kinds").run()
    app.selectbox(key="stored-experiment").set_value("ablations").run()
    app.segmented_control(key="stored-measure").set_value("nmi").run()
    assert query_of(app) == {"tab": "results", "corpus": "duee_kinds", "experiment": "ablations", "measure": "nmi"}
    again = opened(**query_of(app))
    assert again.get("plotly_chart")[0].proto.spec == app.get("plotly_chart")[0].proto.spec


def test_the_choices_of_a_new_benchmark_survive_in_the_address():
    app = opened(tab="run")
    assert not app.checkbox(key="method-bert").value
    app.selectbox(key="corpus").set_value("Chinese demo").run()
    app.multiselect(key="benchmark-experiments").set_value(["time", "methods"]).run()
    app.number_input(key="benchmark-seeds").set_value(7).run()
    app.checkbox(key="method-bert").check().run().checkbox(key="method-dgi").uncheck().run()
    app.text_input(key="benchmark-bert").set_value("my/model").run()

    again = opened(**query_of(app))
    assert (again.selectbox(key="corpus").value, again.multiselect[0].value) == ("Chinese demo", ["time", "methods"])
    assert (again.number_input(key="benchmark-seeds").value, again.text_input[0].value) == (7, "my/model")
    assert [again.checkbox(key=f"method-{key}").value for key in ("bert", "dgi", "gmi")] == [True, False, True]


@pytest.mark.slow
def test_few_methods_or_none_are_one_click_away_and_their_times_another(finished):
    def click(label):
        return next(button for button in app.button if button.label == label).click().run()

    app = opened(tab="run")
    assert sum(box.value for box in click("Quick").checkbox) == 4
    assert not any(box.value for box in click("None").checkbox)
    app.checkbox(key="method-tfidf-svm").check().run()
    click("Estimate")
    assert finished(latest("estimate")).state == "done"
    assert [box.key for box in app.run().checkbox if ":gray[" in box.label] == ["method-tfidf-svm"]


def test_a_link_with_an_unknown_method_says_so():
    app = opened(tab="run", methods="cnn,gpt")
    assert [box.key for box in app.checkbox if box.value] == ["method-cnn"]
    assert "gpt" in app.toast[0].value


@pytest.mark.slow
def test_a_finished_benchmark_stays_while_another_runs_but_not_beside_another_corpus(
    runs_folder, finished, monkeypatch
):
    first = benchmarks.start(demo_corpus("en"), Config(), PLAN, runs_folder)
    assert finished(first).state == "done"
    app = opened(tab="run")
    assert charts(app) == 1
    assert charts(app.selectbox(key="corpus").set_value("Chinese demo").run()) == 0
    assert charts(app.selectbox(key="corpus").set_value("Your own file").run()) == 0
    app.selectbox(key="corpus").set_value("English demo").run()

    second = Job(first.folder.with_name("second.benchmark"))  # it has begun, and has no result yet
    second.folder.mkdir()
    (second.folder / "request.json").write_text(json.dumps(first.request))
    (second.folder / "process.json").write_text("0")
    monkeypatch.setattr(Job, "status", lambda job: Status("running" if job == second else "done"))
    assert (charts(app.run()), len(app.get("progress"))) == (1, 1)
    (second.folder / RESULTS_FILE).write_bytes((first.folder / RESULTS_FILE).read_bytes())
    assert charts(app.run()) == 2

    edited = replace(demo_corpus("en"), documents=demo_corpus("en").documents[1:])  # under the same name
    assert benchmarks.of_corpus([first], edited) == []
