"""The pages' logic, without a browser."""

import json
from dataclasses import replace
from itertools import combinations

import pytest
from saved_files import parse_corpus
from streamlit.testing.v1 import AppTest

from segcl_core.config import Config
from segcl_core.corpus.samples import sample_articles
from segcl_core.errors import SEGCLError
from segcl_core.export.article_view.content import explorer_content
from segcl_core.export.article_view.layout import place_labels
from segcl_core.export.article_view.view import View
from segcl_core.jobs.job import start_training
from segcl_core.pipeline.article import inspect
from segcl_core.runs.run import built_in_run
from segcl_core.support.folders import STUDIO
from segcl_ui.common.messages import literal


@pytest.fixture
def app():
    return AppTest.from_file(STUDIO / "app.py", default_timeout=120).run()


def said(elements):
    return " ".join(element.value for element in elements).replace("\\", "")


@pytest.mark.parametrize(
    ("text", "kind", "message"),
    [
        (" \n", "error", "The text is empty"),
        ("12345 !!!", "error", "no words"),
        ("Le gouvernement a annoncé une nouvelle réforme des retraites.", "error", "only English and Chinese"),
        ("Apples, oranges and pears.", "info", "No event was found"),
        ("a " * 100_001, "error", "the limit is 200,000"),
    ],
    ids=["empty", "no words", "French", "no event", "too long"],
)
def test_unusable_text_gets_a_message(app, text, kind, message):
    app.text_area(key="article").set_value(text).run()
    assert not app.exception
    assert message in said(getattr(app, kind))
    assert app.text_area(key="article").value == text


def test_moving_a_control_parses_nothing_again(app, monkeypatch):
    monkeypatch.setattr("segcl_ui.article.input.read_article", lambda *_: pytest.fail("parsed again"))
    for slider in (*app.slider, *app.select_slider):
        last = slider.max if slider.type == "slider" else slider.options[-1]
        slider.set_value(float(str(last).replace("%", "e-2")) if isinstance(last, str) else last).run()
        assert not app.exception
        assert not app.error


def test_a_missing_model_is_explained(app, monkeypatch, tmp_path):
    monkeypatch.setenv("SEGCL_MODEL_ZH", str(tmp_path))
    app.text_area(key="article").set_value("公司发布了新产品。").run()
    assert "holds no spaCy model" in said(app.error)


def test_ltp_is_offered_for_chinese_and_a_failed_download_is_explained(app, monkeypatch):
    def refuse(progress):
        raise SEGCLError("could not be fetched")

    monkeypatch.setattr("segcl_ui.common.controls.ltp_installed", lambda: True)
    monkeypatch.setattr("segcl_ui.common.controls.ltp_model_present", lambda: False)
    monkeypatch.setattr("segcl_ui.common.controls.fetch_ltp_model", refuse)
    app.text_area(key="article").set_value("公司发布了新产品。").run()
    assert app.selectbox(key="inspect-parser").options == ["Automatic", "Fast", "Accurate"]
    app.button(key="ltp-download").click().run()
    assert "could not be fetched" in said(app.error)


@pytest.mark.slow
def test_a_failed_job_shows_why(app, finished):
    finished(start_training(parse_corpus("text\nThe council approved the plan.", "one.csv"), Config()))
    app.switch_page("pages/4_train.py").run()
    assert "needs two that have words" in said(app.error)


def test_a_damaged_run_is_named_and_the_others_still_open(app, runs_folder):
    (runs_folder / "broken").mkdir(parents=True)
    (runs_folder / "broken" / "run.json").write_text(json.dumps({"format": 1}))
    app.switch_page("pages/5_embeddings.py").run()
    assert "broken is damaged" in said(app.warning)
    assert "After training · UMAP" in said(app.markdown)


def test_the_longest_sample_is_drawn_readably_and_y_moves_nothing(extraction_of):
    text = max(sample_articles().values(), key=len)
    run, extraction = built_in_run("en"), extraction_of(text)
    loose, strict = (
        explorer_content(View(inspect(extraction, run.library, replace(run.manifest.config, y=y)))) for y in (0.5, 0.95)
    )
    assert "".join(piece[0] for piece in loose["pieces"]) == text
    assert len(loose["network"]["edges"]) > len(strict["network"]["edges"])
    assert loose["network"]["layouts"][-1] == strict["network"]["layouts"][-1]
    assert max(len(node["label"]) for node in loose["network"]["nodes"]) <= 36


def test_labels_do_not_overlap():
    widths = tuple(30.0 + 17 * (i % 6) for i in range(200))
    points = place_labels(widths, tuple((i, i // 9) for i in range(1, 150)))
    for (a, (ax, ay)), (b, (bx, by)) in combinations(zip(widths, points, strict=True), 2):
        assert abs(ax - bx) >= (a + b) / 2 or abs(ay - by) >= 22


def test_messages_quote_markdown_literally():
    assert literal("![x](y) $a$ *b*") == r"\!\[x\]\(y\) \$a\$ \*b\*"
